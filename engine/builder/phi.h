/* Phis of any type: an illegal one becomes one phi for each legal part. */
#ifndef LATHE_ENGINE_BUILDER_PHI_H
#define LATHE_ENGINE_BUILDER_PHI_H

#include "engine/builder/builder.h"

/* `like` gives the input count and the origin: a source phi, or a region's node. Without
 * `inputs`, set_phi_input gives them later. */
Node *create_phi(Builder *builder, const Node *like, Type *type, Node *const *inputs);

bool set_phi_input(Graph *graph, Node *phi, uint32_t i, Node *input);

#endif
