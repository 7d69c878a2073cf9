/* Vectors of any type, from their lanes, and their fragments. */
#ifndef LATHE_ENGINE_BUILDER_VECTOR_H
#define LATHE_ENGINE_BUILDER_VECTOR_H

#include "engine/builder/builder.h"

/* The slow path of get_fragment. */
Node *extract_fragment(Builder *builder, Node *node, uint64_t i, uint32_t lanes);

/* Keeps `lanes`, which must be in the graph's arena. */
Node *create_vector(Builder *builder, Type *type, Node **lanes);

/* Returns fragment `i` of `lanes` lanes, which is a scalar if that is 1. */
static inline Node *get_fragment(Builder *builder, Node *node, uint64_t i, uint32_t lanes) {
  const Type *type = node->type;
  bool is_part =
      type->action == KIND_SPLIT && type->part_lanes == lanes && i < type->parts && node->parts;
  return is_part ? node->parts[i] : extract_fragment(builder, node, i, lanes);
}

#endif
