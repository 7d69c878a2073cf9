#include "engine/builder/phi.h"

#include "engine/builder/view.h"
#include "engine/ir/constant.h"

static Node *create_legal_phi(Graph *graph, const Node *like, Type *type, Node *const *inputs) {
  if (!consume_node_budget(graph->context, like->count / OPERANDS_PER_OPERATION))
    return nullptr;
  Node *phi = create_node(graph, NODE_PHI, OP_NONE, type, like->count);
  bool all_same = inputs && like->count;
  for (uint32_t i = 0; i < like->count; i++) {
    if (!(phi->args[i] =
              inputs ? get_merged_value(graph, inputs[i]) : get_poison(graph->context, type)))
      return nullptr;
    all_same &= phi->args[i] == phi->args[0];
  }
  if (all_same)
    return phi->args[0];
  phi->flags = like->flags;
  phi->source_instruction = like->source_instruction;
  phi->result = like->result;
  if (!append_node(graph, phi))
    return nullptr;
  phi->insert_point = like->insert_point;
  return phi;
}

/* An extension that every input has for free holds for the phi too. */
static void inherit_views(Builder *builder, Node *phi, Node *const *inputs, uint32_t count) {
  uint32_t first = 0;
  while (first < count && inputs[first]->kind == NODE_CONSTANT)
    first++;
  for (const CachedView *view = first < count ? inputs[first]->views : nullptr; view;
       view = view->next) {
    bool shared = view->id;
    for (uint32_t i = 0; shared && i < count; i++)
      shared = is_view_known(builder->graph, inputs[i], view->id) &&
               get_view(builder, inputs[i], view->id) == inputs[i]->parts[0];
    if (shared)
      cache_view(builder->graph, phi, view->id, phi->parts[0]);
  }
}

Node *create_phi(Builder *builder, const Node *like, Type *type, Node *const *inputs) {
  Graph *graph = builder->graph;
  if (!type->action)
    return create_legal_phi(graph, like, type, inputs);
  if (type->action == TYPE_ACTION_UNSUPPORTED)
    return report_illegal_type(builder->context, type);
  Node **parts = NEW(&graph->arena, Node *, type->parts);
  Node **column = inputs ? NEW(&graph->arena, Node *, like->count) : nullptr;
  for (uint64_t p = 0; p < type->parts; p++) {
    for (uint32_t i = 0; inputs && i < like->count; i++) {
      Node **input = get_parts(graph, inputs[i]);
      if (!input)
        return nullptr;
      column[i] = input[p];
    }
    if (!(parts[p] = create_phi(builder, like, get_part_type(type, p), column)))
      return nullptr;
  }
  Node *phi = create_from_parts(graph, type, parts);
  phi->insert_point = like->insert_point;
  if (inputs && type->action == KIND_PROMOTE)
    inherit_views(builder, phi, inputs, like->count);
  return phi;
}

bool set_phi_input(Graph *graph, Node *phi, uint32_t i, Node *input) {
  if (phi->kind == NODE_PHI) {
    input = get_merged_value(graph, input);
    phi->args[i] = input ? input : phi->args[i];
    return input;
  }
  Node **parts = get_parts(graph, input);
  for (uint64_t p = 0; parts && p < phi->type->parts; p++)
    if (!set_phi_input(graph, phi->parts[p], i, parts[p]))
      return false;
  return parts;
}
