#include "engine/builder/vector.h"

#include "engine/builder/build_vector.h"
#include "engine/builder/lane.h"
#include "engine/ir/constant.h"

Node *extract_fragment(Builder *builder, Node *node, uint64_t i, uint32_t lanes) {
  ModuleContext *context = builder->context;
  Type *type = node->type;
  if (type->kind != TYPE_VECTOR)
    return node;
  if (i >= type->lanes || i * lanes >= type->lanes)
    return report_rule_error(context, "%s has no piece %zu of %u lanes", format_type(context, type),
                             (size_t)i, lanes);
  if (type->action == KIND_SPLIT && type->part_lanes == lanes) {
    Node **parts = get_parts(builder->graph, node);
    return parts ? parts[i] : nullptr;
  }
  if (lanes == 1 || lanes == type->lanes)
    return lanes == 1 ? get_lane(builder, node, (uint32_t)i) : node;
  Node **chosen = NEW(&builder->graph->arena, Node *, lanes);
  for (uint32_t k = 0, from = (uint32_t)i * lanes; k < lanes; k++, from++)
    if (!(chosen[k] =
              from < type->lanes ? get_lane(builder, node, from) : get_poison(context, type->lane)))
      return nullptr;
  return create_vector(builder, get_vector_type(context, lanes, type->lane), chosen);
}

static Node *create_promoted_vector(Builder *builder, Type *type, Node **lanes) {
  Graph *graph = builder->graph;
  Type *wide = type->part->lane;
  bool same_container = type->lane->action == KIND_PROMOTE && type->lane->part == wide;
  Node **widened = NEW(&graph->arena, Node *, type->lanes);
  for (uint32_t k = 0; k < type->lanes; k++) {
    Node **parts = same_container ? get_parts(graph, lanes[k]) : nullptr;
    if (!(widened[k] = parts ? parts[0] : emit_node(builder, OP(graph, OP_ZEXT, wide, lanes[k]))))
      return nullptr;
  }
  return create_from_container(graph, type, create_vector(builder, type->part, widened));
}

Node *create_vector(Builder *builder, Type *type, Node **lanes) {
  ModuleContext *context = builder->context;
  Graph *graph = builder->graph;
  Node *constant = get_constant_vector(context, type, lanes);
  if (constant || !type->action)
    return constant ? constant : build_vector(builder, type, lanes);
  if (type->action != KIND_SPLIT)
    return type->action == KIND_PROMOTE ? create_promoted_vector(builder, type, lanes)
                                        : report_illegal_type(context, type);
  if (type->part->kind != TYPE_VECTOR)
    return create_from_parts(graph, type, lanes);
  Node **parts = NEW(&graph->arena, Node *, type->parts);
  for (uint32_t i = 0, from = 0; i < type->parts; i++) {
    Node **chosen = NEW(&graph->arena, Node *, type->part_lanes);
    for (uint32_t k = 0; k < type->part_lanes; k++, from++)
      chosen[k] = from < type->lanes ? lanes[from] : get_poison(context, type->lane);
    if (!(parts[i] = create_vector(builder, type->part, chosen)))
      return nullptr;
  }
  return create_from_parts(graph, type, parts);
}
