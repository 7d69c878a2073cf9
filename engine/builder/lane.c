#include "engine/builder/lane.h"

#include "engine/ir/constant.h"
#include "engine/ir/import.h"

/* Looking through a real two-source shuffle would make its users draw on ever more sources. A
 * combine rule may all the same, where the shuffle then dies. */
static bool can_look_through_shuffle(Graph *graph, Node *shuffle) {
  if (graph->root)
    return shuffle == graph->root || shuffle->kind != NODE_EXTERNAL || has_one_use(shuffle);
  bool joins = true;
  for (uint32_t k = 0; k < shuffle->type->lanes; k++)
    joins &= shuffle->mask[k] < 0 || shuffle->mask[k] == (int)k;
  return joins || shuffle->args[1]->kind == NODE_CONSTANT;
}

/* Follows lane *k of the legal *vector to its source. Returns the inserted scalar, or nullptr if
 * the lane must be extracted. The search is bounded, since unreachable code can have cycles. */
static Node *find_scalar_element(Graph *graph, Node **vector, uint32_t *k) {
  ModuleContext *context = graph->context;
  for (uint64_t steps = 2 * (uint64_t)(*vector)->type->lanes + 32; steps; steps--) {
    Node *node = *vector;
    if (node->kind == NODE_CONSTANT)
      return import_constant(context, LLVMGetAggregateElement(node->ref, *k));
    unsigned op = get_node_opcode(graph, node);
    if ((op != OP_INSERTELEMENT && op != OP_SHUFFLEVECTOR) ||
        import_operands(graph, node)->args[0]->type->action)
      return nullptr;
    uint32_t lanes = node->args[0]->type->lanes;
    if (op == OP_SHUFFLEVECTOR) {
      if (!can_look_through_shuffle(graph, node))
        return nullptr;
      if (node->mask[*k] < 0)
        return get_poison(context, node->type->lane);
      *vector = node->args[(uint32_t)node->mask[*k] / lanes];
      *k = (uint32_t)node->mask[*k] % lanes;
      continue;
    }
    int64_t index = get_constant_index(node->args[2]);
    if (!(node->args[2]->state & NODE_IS_INT))
      return nullptr;
    if (index < 0 || index >= lanes)
      return get_poison(context, node->type->lane);
    if (index == *k)
      return node->args[1];
    *vector = node->args[0];
  }
  return nullptr;
}

bool find_lane_source(Graph *graph, Node **lane, Node **vector, uint32_t *index) {
  for (unsigned steps = 0; steps < MAX_DEPTH && get_node_opcode(graph, *lane) == OP_EXTRACTELEMENT;
       steps++) {
    Node **args = import_operands(graph, *lane)->args;
    int64_t k = get_constant_index(args[1]);
    *vector = args[0];
    if (!(args[1]->state & NODE_IS_INT) || args[0]->type->action ||
        args[0]->type->kind != TYPE_VECTOR)
      return false;
    *index = (uint32_t)k;
    Node *scalar = k >= 0 && k < args[0]->type->lanes ? find_scalar_element(graph, vector, index)
                                                      : get_poison(graph->context, (*lane)->type);
    if (!scalar)
      return true;
    *lane = scalar;
  }
  return false;
}

static Node *extract_lane(Builder *builder, Node *vector, uint32_t k) {
  Graph *graph = builder->graph;
  Node *lane = find_scalar_element(graph, &vector, &k);
  if (lane || (vector->parts && vector->parts[k]))
    return lane ? lane : vector->parts[k];
  InsertPoint *def_point = get_insert_point_after_def(graph, vector);
  InsertPoint *insert_point = push_insert_point(graph, def_point);
  lane = emit_node(builder, OP(graph, OP_EXTRACTELEMENT, vector->type->lane, vector,
                               get_constant(builder->context, builder->context->types.i32, k)));
  pop_insert_point(graph, insert_point);
  if (def_point && !vector->parts)
    vector->parts = ZEROED(&graph->arena, Node *, vector->type->lanes);
  if (def_point)
    vector->parts[k] = lane;
  return lane;
}

Node *get_lane(Builder *builder, Node *node, uint32_t k) {
  Graph *graph = builder->graph;
  Type *type = node->type;
  if (type->kind != TYPE_VECTOR)
    return node;
  if (!type->action || node->kind == NODE_CONSTANT)
    return extract_lane(builder, node, k);
  Node **parts = get_parts(graph, node);
  if (!parts)
    return nullptr;
  if (type->action == KIND_SPLIT)
    return type->part_lanes == 1
               ? parts[k]
               : get_lane(builder, parts[k / type->part_lanes], k % type->part_lanes);
  Node *wide = get_lane(builder, parts[0], k);
  if (type->lane->action == KIND_PROMOTE && type->lane->part == type->part->lane)
    return create_from_container(graph, type->lane, wide);
  return emit_node(builder, OP(graph, OP_TRUNC, type->lane, wide));
}
