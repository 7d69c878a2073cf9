#include "engine/commit/liveness.h"

static inline void mark_operand(Materializer *materializer, Node *node, bool follows) {
  if (follows && node->kind >= NODE_OPERATION && !(node->state & NODE_IS_LIVE))
    APPEND(materializer->worklist, node);
  mark_live(node);
}

static inline void mark_operands(Materializer *materializer, const Node *node, bool follows) {
  for (uint32_t i = 0; i < node->count; i++)
    mark_operand(materializer, node->args[i], follows);
  if (node->kind == NODE_PHI && node->result)
    mark_operand(materializer, node->result, true);
  if (node->insert_point && node->insert_point->region) {
    mark_operand(materializer, node->insert_point->region, true);
    node->insert_point->region->region->else_used |= node->insert_point->arm;
  }
}

void compute_liveness(Materializer *materializer) {
  Graph *graph = materializer->graph;
  const NodeVector *nodes = &graph->nodes;
  for (size_t i = 0; i < graph->roots.count; i++)
    mark_live(graph->roots.items[i]);
  for (size_t i = nodes->count; i-- > 0;) {
    const Node *node = nodes->items[i];
    prefetch_node(nodes, i - FETCH_AHEAD);
    if (node->state & NODE_IS_LIVE)
      mark_operands(materializer, node, node->kind == NODE_PHI || node->kind == NODE_REGION);
    while (materializer->worklist.count)
      mark_operands(materializer, materializer->worklist.items[--materializer->worklist.count],
                    true);
  }
}
