/* What a memory access in a rule's body inherits from the matched one: alignment, metadata,
 * volatility and atomic ordering. */
#ifndef LATHE_ENGINE_RUNTIME_ACCESS_H
#define LATHE_ENGINE_RUNTIME_ACCESS_H

#include "engine/builder/builder.h"

/* What an emitted instruction states besides its operands. */
typedef struct {
  unsigned op, flags, predicate;
  bool has_predicate, has_offset;
  Node *source_instruction; /* the matched operation that it repeats */
  Type *accessed, *to;
  int64_t offset, alignment;
} InstructionSpec;

bool inherit_access(Builder *builder, Node *op, const Node *root, const InstructionSpec *spec);

#endif
