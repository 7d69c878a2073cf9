/* Which accesses can move down to the instruction being combined. Each query scans a bounded
 * number of earlier instructions in its block. */
#ifndef LATHE_ENGINE_RUNTIME_MEMORY_DEPENDENCE_H
#define LATHE_ENGINE_RUNTIME_MEMORY_DEPENDENCE_H

#include "engine/runtime/runtime.h"

/* Whether `node` would give the same result at the matched instruction. */
bool is_safe_to_sink(Runtime *runtime, Node *node);

/* Whether the list holds only stores, or only loads with one use each, of consecutive addresses,
 * all of which could move down to the instruction being combined. */
RuleValue are_adjacent_accesses(Runtime *runtime, RuleValue list);

/* The latest store of each lane of `vector`, or an empty list if some lane has none. */
RuleValue find_lane_stores(Graph *graph, Node *vector);

RuleValue erase_stores(Runtime *runtime, RuleValue list);

#endif
