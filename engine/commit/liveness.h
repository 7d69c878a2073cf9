/* Marks the nodes that the function's remaining instructions need. */
#ifndef LATHE_ENGINE_COMMIT_LIVENESS_H
#define LATHE_ENGINE_COMMIT_LIVENESS_H

#include "engine/commit/materializer.h"

enum { FETCH_AHEAD = 16, INSTRUCTION_BYTES = 128 };

/* Marks all that the roots and the live nodes use, in one backward pass. Only a phi or a loop
 * can use a later node, and those are followed at once. */
void compute_liveness(Materializer *materializer);

/* A large graph is not in the cache, so a traversal requests its nodes ahead. */
static inline void prefetch_node(const NodeVector *nodes, size_t i) {
  if (i < nodes->count) {
    __builtin_prefetch(nodes->items[i], 1);
    __builtin_prefetch((const char *)(nodes->items[i] + 1), 1);
  }
}

#endif
