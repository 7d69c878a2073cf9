/* Common subexpression elimination within a block.
 *
 * Each node is listed on its latest operand, which usually has few users, and only the most
 * recent of those are compared. This needs no hash table, and does not depend on addresses. */
#ifndef LATHE_ENGINE_IR_CSE_H
#define LATHE_ENGINE_IR_CSE_H

#include "engine/ir/graph.h"

/* Returns an equal node that is available, or else appends `node`. */
Node *find_or_append_node(Graph *graph, Node *node);

#endif
