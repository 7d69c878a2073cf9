#include "engine/builder/region.h"

static InsertPoint *clone_insert_point(Graph *graph, const InsertPoint *source_instruction) {
  return memcpy(NEW(&graph->arena, InsertPoint, 1), source_instruction, sizeof(InsertPoint));
}

Node *create_region(Graph *graph, bool is_loop, Node *condition) {
  ModuleContext *context = graph->context;
  if (context->types.rule_depth || graph->insert_point->kind != INSERT_BEFORE ||
      graph->insert_point_depth)
    return report_unsupported(context,
                              "'when' and 'loop' cannot be emitted at this insertion point");
  Node *node = create_node(graph, NODE_REGION, OP_NONE, context->types.void_type, 1);
  node->args[0] = condition;
  Region *region = node->region = ZEROED(&graph->arena, Region, 1);
  *region = (Region){.before = graph->insert_point,
                     .after = clone_insert_point(graph, graph->insert_point),
                     .is_loop = is_loop};
  for (uint8_t arm = 0; arm < 2; arm++) {
    InsertPoint *insert_point = region->arms[arm] = clone_insert_point(graph, graph->insert_point);
    insert_point->region = node;
    insert_point->arm = arm;
    insert_point->scope = ++graph->scopes;
  }
  graph->has_other_opcode = true;
  APPEND(graph->regions, node);
  return append_node(graph, node);
}
