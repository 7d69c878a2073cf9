/* Builds a legal vector from a list of lanes.
 *
 * Lanes that come from other vectors are shuffled in, with one shuffle for each source after the
 * first; constants count as one more source. The remaining scalars are inserted. For example,
 * [b[1], a[0], x, 0] is insertelement(shuffle(shuffle(b, a), <_, _, _, 0>), x, 2). */
#ifndef LATHE_ENGINE_BUILDER_BUILD_VECTOR_H
#define LATHE_ENGINE_BUILDER_BUILD_VECTOR_H

#include "engine/builder/builder.h"

Node *build_vector(Builder *builder, Type *type, Node **lanes);

#endif
