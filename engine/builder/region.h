/* The regions of `when` and `loop`. A region ends the current insertion point, and creates new
 * ones for its branches and for what follows. */
#ifndef LATHE_ENGINE_BUILDER_REGION_H
#define LATHE_ENGINE_BUILDER_REGION_H

#include "engine/ir/graph.h"

Node *create_region(Graph *graph, bool is_loop, Node *condition);

#endif
