#include "engine/builder/view.h"

bool is_view_known(Graph *graph, Node *node, unsigned view) {
  if (node->kind == NODE_CONSTANT)
    return true;
  Node **parts = node->type->action == KIND_PROMOTE ? get_parts(graph, node) : nullptr;
  return parts && find_cached_view(node, view) == parts[0];
}

Node *get_view(Builder *builder, Node *node, unsigned view) {
  Graph *graph = builder->graph;
  if (node->type->action == KIND_PROMOTE && !get_parts(graph, node))
    return nullptr;
  Node *result = find_cached_view(node, view);
  if (result)
    return result;
  InsertPoint *def_point = get_insert_point_after_def(graph, node);
  InsertPoint *insert_point = push_insert_point(graph, def_point);
  result = builder->hooks->compute_view(builder->hook_data,
                                        OP(graph, view, builder->context->types.void_type, node));
  pop_insert_point(graph, insert_point);
  if (!result)
    return has_failed(builder->context) ? nullptr : node;
  if (def_point && !graph->root)
    cache_view(graph, node, view, result);
  return result;
}
