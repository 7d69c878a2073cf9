/* Views of a value, such as `.zext`. Rules define them. Each is computed once, at the value's
 * definition, unless a rule's `is` clause supplies it. */
#ifndef LATHE_ENGINE_BUILDER_VIEW_H
#define LATHE_ENGINE_BUILDER_VIEW_H

#include "engine/builder/builder.h"

/* Whether the view needs no new node. */
bool is_view_known(Graph *graph, Node *node, unsigned view);

/* A view that no rule defines for this value is the value itself. */
Node *get_view(Builder *builder, Node *node, unsigned view);

#endif
