#include "engine/runtime/list.h"

#include <inttypes.h>

#include "engine/builder/lane.h"
#include "engine/runtime/bigint.h"

static RuleValue allocate_list(ModuleContext *context, uint64_t count, uint64_t inline_storage) {
  if (!consume_fuel(context, inline_storage))
    return make_failure();
  RuleValue *items = NEW(&context->scratch, RuleValue, inline_storage + 1);
  items[0] = (RuleValue){.size = (uint32_t)count, .number = (int64_t)inline_storage};
  return (RuleValue){.tag = VALUE_LIST, .size = (uint32_t)count, .items = items + 1};
}

RuleValue create_list(ModuleContext *context, uint64_t count) {
  return allocate_list(context, count, count);
}

RuleValue create_node_list(ModuleContext *context, Node *const *values, uint64_t count) {
  RuleValue list = values ? create_list(context, count) : make_failure();
  for (uint32_t i = 0; i < list.size; i++)
    list.items[i] = make_node_value(values[i]);
  return list;
}

RuleValue pop_list(Runtime *runtime, size_t base) {
  RuleValue list = create_list(runtime->context, runtime->stack.count - base);
  for (uint32_t i = 0; i < list.size; i++)
    list.items[i] = runtime->stack.items[base + i];
  runtime->stack.count = base;
  return list;
}

RuleValue set_list_item(Graph *graph, RuleValue list, int64_t i, RuleValue item) {
  ModuleContext *context = graph->context;
  list = list.tag == VALUE_UNSET ? create_list(context, 0) : get_part_list(graph, list);
  if (list.tag == VALUE_FAILED)
    return list;
  if (i < 0 || i > list.size)
    return make_type(
        report_rule_error(context, "item %" PRId64 " of a list of %u cannot be set", i, list.size));
  RuleValue *header = list.items - 1;
  bool appends = i == list.size;
  if (appends && header->size == list.size && i < header->number) {
    header->size = ++list.size;
  } else {
    RuleValue copy =
        allocate_list(context, list.size + appends, appends ? 2 * list.size + 4 : list.size);
    if (copy.tag == VALUE_FAILED)
      return copy;
    memcpy(copy.items, list.items, list.size * sizeof(RuleValue));
    list = copy;
  }
  list.items[i] = item;
  return list;
}

RuleValue get_part_list(Graph *graph, RuleValue item) {
  ModuleContext *context = graph->context;
  if (item.tag == VALUE_LIST || item.tag == VALUE_FAILED)
    return item;
  if (item.tag != VALUE_NODE)
    return make_type(report_rule_error(context, "expected a list or a value, found %s",
                                       describe_value(context, item)));
  Type *type = item.value->type;
  if (!type->action && !is_aggregate(type))
    return create_node_list(context, &item.value, 1);
  return create_node_list(context, get_parts(graph, item.value), type->parts);
}

RuleValue get_lane_list(Builder *builder, Node *node) {
  RuleValue list = create_list(builder->context, node->type->lanes);
  for (uint32_t k = 0; k < list.size; k++)
    if ((list.items[k] = make_node_value(get_lane(builder, node, k))).tag == VALUE_FAILED)
      return make_failure();
  return list;
}

bool are_equal_values(ModuleContext *context, RuleValue a, RuleValue b) {
  if (is_number(a) && is_number(b))
    return are_equal_numbers(context, a, b);
  if (a.tag != b.tag || (a.size != b.size && (a.tag == VALUE_LIST || a.tag == VALUE_OPCODE)))
    return false;
  for (uint32_t i = 0; a.tag == VALUE_LIST && i < a.size; i++)
    if (!consume_fuel(context, 1) || !are_equal_values(context, a.items[i], b.items[i]))
      return false;
  return a.tag == VALUE_LIST || a.tag == VALUE_OPCODE || a.number == b.number;
}
