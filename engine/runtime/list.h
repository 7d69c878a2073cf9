/* The lists of rules. They are immutable, but appending is cheap: a header before the first item
 * holds the capacity and the used length, and the longest list may grow in place. */
#ifndef LATHE_ENGINE_RUNTIME_LIST_H
#define LATHE_ENGINE_RUNTIME_LIST_H

#include "engine/runtime/runtime.h"

RuleValue create_list(ModuleContext *context, uint64_t count);
RuleValue create_node_list(ModuleContext *context, Node *const *values, uint64_t count);

/* Returns the items of the runtime's stack from index `base` up. */
RuleValue pop_list(Runtime *runtime, size_t base);

RuleValue set_list_item(Graph *graph, RuleValue list, int64_t i, RuleValue item);

/* Returns a list as it is, or the parts of a node. */
RuleValue get_part_list(Graph *graph, RuleValue item);

RuleValue get_lane_list(Builder *builder, Node *node);
bool are_equal_values(ModuleContext *context, RuleValue a, RuleValue b);

#endif
