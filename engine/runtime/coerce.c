#include "engine/runtime/coerce.h"

#include "engine/builder/lane.h"
#include "engine/builder/vector.h"
#include "engine/runtime/list.h"
#include "engine/runtime/literal.h"

static Node *report_type_mismatch(ModuleContext *context, RuleValue item, Type *type) {
  return report_rule_error(context, "expected a value of type %s, found %s",
                           format_type(context, type), describe_value(context, item));
}

static Node *coerce_parts(Builder *builder, RuleValue list, Type *type) {
  Node **parts = NEW(&builder->graph->arena, Node *, list.size);
  for (uint32_t i = 0; i < list.size; i++) {
    RuleValue item = list.items[i];
    Type *part = get_part_type(type, i);
    parts[i] = item.tag == VALUE_NODE && item.value->type == part
                   ? item.value
                   : coerce_value(builder, item, part);
    if (!parts[i])
      return nullptr;
  }
  return create_from_parts(builder->graph, type, parts);
}

static bool are_all_of_type(RuleValue list, const Type *type) {
  for (uint32_t i = 0; i < list.size; i++)
    if (list.items[i].tag != VALUE_NODE || list.items[i].value->type != type)
      return false;
  return true;
}

/* Vectors in the list give all their lanes; only the last may have some to spare. */
static Node *coerce_fragments(Builder *builder, RuleValue list, Type *type) {
  if (type->action == KIND_SPLIT && list.size == type->parts && are_all_of_type(list, type->part))
    return coerce_parts(builder, list, type);
  if (list.size == 1 && are_all_of_type(list, type))
    return list.items[0].value;
  Node **lanes = NEW(&builder->graph->arena, Node *, type->lanes);
  uint32_t filled = 0;
  uint32_t i = 0;
  for (; i < list.size && filled < type->lanes; i++) {
    RuleValue item = list.items[i];
    Node *fragment = item.tag == VALUE_NODE && item.value->type->lane == type->lane
                         ? item.value
                         : coerce_value(builder, item, type->lane);
    for (uint32_t k = 0; fragment && k < fragment->type->lanes && filled < type->lanes; k++)
      lanes[filled++] = get_lane(builder, fragment, k);
    if (has_failed(builder->context))
      return nullptr;
  }
  return i == list.size && filled == type->lanes
             ? create_vector(builder, type, lanes)
             : report_type_mismatch(builder->context, list, type);
}

/* Builds a struct of vectors from one struct for each fragment. */
static Node *coerce_struct_fragments(Builder *builder, RuleValue list, Type *type) {
  Graph *graph = builder->graph;
  Node **members = NEW(&graph->arena, Node *, type->parts);
  for (uint64_t m = 0; m < type->parts; m++) {
    RuleValue fragments = create_list(builder->context, list.size);
    for (uint32_t i = 0; i < fragments.size; i++) {
      RuleValue item = list.items[i];
      if (item.tag != VALUE_NODE || !item.value->type->members ||
          item.value->type->parts != type->parts)
        return report_type_mismatch(builder->context, list, type);
      Node **parts = get_parts(graph, item.value);
      if (!parts)
        return nullptr;
      fragments.items[i] = make_node_value(parts[m]);
    }
    if (!(members[m] = coerce_value(builder, fragments, type->members[m])))
      return nullptr;
  }
  return create_from_parts(graph, type, members);
}

static Node *coerce_list(Builder *builder, RuleValue list, Type *type) {
  if (type->action == TYPE_ACTION_UNSUPPORTED)
    return report_illegal_type(builder->context, type);
  if (type->kind == TYPE_VECTOR)
    return coerce_fragments(builder, list, type);
  if (type->kind == TYPE_STRUCT && type->parts && type->members[0]->kind == TYPE_VECTOR &&
      list.size && list.items[0].tag == VALUE_NODE &&
      list.items[0].value->type->kind == TYPE_STRUCT)
    return coerce_struct_fragments(builder, list, type);
  if (list.size == 1 && !is_aggregate(type))
    return coerce_value(builder, list.items[0], type);
  return list.size == type->parts ? coerce_parts(builder, list, type)
                                  : report_type_mismatch(builder->context, list, type);
}

Node *coerce_value(Builder *builder, RuleValue item, Type *type) {
  ModuleContext *context = builder->context;
  switch (item.tag) {
  case VALUE_FAILED: return nullptr;
  case VALUE_NODE:
    if (item.value->type == type)
      return item.value;
    if (type->action & (KIND_PROMOTE | KIND_SOFTEN) && item.value->type == type->part)
      return create_from_container(builder->graph, type, item.value);
    return report_type_mismatch(context, item, type);
  case VALUE_NUMBER:
  case VALUE_BIGINT:
  case VALUE_FLOAT:
  case VALUE_POISON: return get_literal_constant(context, item, type);
  case VALUE_LIST: return coerce_list(builder, item, type);
  default: return report_type_mismatch(context, item, type);
  }
}
