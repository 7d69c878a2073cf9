/* Reads the lanes of a vector of any type. It looks through the inserts and shuffles that only
 * moved a lane, so regrouping a value and splitting it again creates no node. */
#ifndef LATHE_ENGINE_BUILDER_LANE_H
#define LATHE_ENGINE_BUILDER_LANE_H

#include "engine/builder/builder.h"

/* Whether *lane is lane *index of the legal *vector. If not, *lane may become a simpler scalar. */
bool find_lane_source(Graph *graph, Node **lane, Node **vector, uint32_t *index);

/* A scalar is each of its own lanes. */
Node *get_lane(Builder *builder, Node *node, uint32_t k);

#endif
