#include "engine/runtime/builtins.h"

#include <inttypes.h>

#include "engine/ir/import.h"
#include "engine/ir/memory_type.h"
#include "engine/ir/operation.h"
#include "engine/llvm/opcode.h"
#include "engine/runtime/bigint.h"
#include "engine/runtime/coerce.h"
#include "engine/runtime/list.h"
#include "engine/runtime/literal.h"
#include "engine/runtime/memory_dependence.h"

static const struct {
  const char *name, *sorts;
} builtins[] = {
#define X(id, name, sorts, result) {name, sorts},
    BUILTINS(X)
#undef X
};

static bool has_rule_type(RuleValue item, char sort) {
  static const uint16_t tags[] = {['n'] = 1 << VALUE_NUMBER | 1 << VALUE_BIGINT,
                                  ['t'] = 1 << VALUE_TYPE | 1 << VALUE_NODE,
                                  ['v'] = 1 << VALUE_NODE,
                                  ['l'] = 1 << VALUE_LIST,
                                  ['o'] = 1 << VALUE_OPCODE,
                                  ['p'] = 1 << VALUE_PREDICATE};
  return tags[(int)sort] >> item.tag & 1;
}

static Type *get_value_type(RuleValue item) {
  return item.tag == VALUE_TYPE ? item.type : item.value->type;
}

/* A number too large for any use saturates, so that the use refuses it. */
static int64_t saturate_number(RuleValue number) {
  return number.tag == VALUE_BIGINT ? INT64_MAX : number.number;
}

static RuleValue create_range(ModuleContext *context, int64_t from, int64_t to) {
  RuleValue list = create_list(context, to > from ? (uint64_t)to - (uint64_t)from : 0);
  for (uint32_t i = 0; i < list.size; i++)
    list.items[i] = make_number(from + i);
  return list;
}

static RuleValue call_number_builtin(ModuleContext *context, unsigned builtin, const RuleValue *a) {
  switch (builtin) {
  case BUILTIN_MIN: return a[apply_operator(context, OPERATOR_GT, a[0], a[1]).number];
  case BUILTIN_MAX: return a[apply_operator(context, OPERATOR_LT, a[0], a[1]).number];
  case BUILTIN_ONES:
    return apply_operator(context, OPERATOR_SUB,
                          apply_operator(context, OPERATOR_SHL, make_number(1), a[0]),
                          make_number(1));
  case BUILTIN_SIGNED: return get_signed_number(context, a[0]);
  case BUILTIN_RANGE: return create_range(context, saturate_number(a[0]), saturate_number(a[1]));
  case BUILTIN_INT: return make_type(get_integer_type(context, saturate_number(a[0])));
  case BUILTIN_VEC:
    return make_type(get_fragment_type(context, saturate_number(a[0]), get_value_type(a[1])));
  default: return count_bits(context, builtin, a[0]);
  }
}

static RuleValue call_predicate_builtin(unsigned builtin, RuleValue item) {
  int64_t p = item.number;
  if (builtin == BUILTIN_SWAPPED)
    item.number = swap_predicate(p);
  else if (builtin == BUILTIN_UNSIGNED)
    item.number = p >= LLVMIntSGT && p < RMW_BASE ? p - (LLVMIntSGT - LLVMIntUGT) : p;
  else if (p < ICMP_BASE)
    item.number = p ^ LLVMRealPredicateTrue;
  else if (p < RMW_BASE)
    item.number = p < LLVMIntUGT ? p ^ 1 : ((p - LLVMIntUGT) ^ 3) + LLVMIntUGT;
  return item;
}

static RuleValue call_member_builtin(ModuleContext *context, unsigned builtin, Type *type,
                                     int64_t i) {
  if (!is_aggregate(type) || i < 0 || (uint64_t)i >= type->parts || !LLVMTypeIsSized(type->ref))
    return make_type(
        report_rule_error(context, "%s has no member %" PRId64, format_type(context, type), i));
  return builtin == BUILTIN_MEMBER
             ? make_type(get_part_type(type, (uint64_t)i))
             : make_number((int64_t)get_member_offset(context, type, (uint64_t)i));
}

static RuleValue call_action_builtin(ModuleContext *context, unsigned builtin, Type *type) {
  resolve_type_action(context, type);
  switch (builtin) {
  case BUILTIN_CONTAINER:
    return make_type(type->action & (KIND_PROMOTE | KIND_SOFTEN) ? type->part : type);
  case BUILTIN_PART: return make_type(type->part);
  case BUILTIN_PARTS: return make_number((int64_t)type->parts);
  case BUILTIN_PROMOTED: return make_bool(type->action == KIND_PROMOTE);
  default: return make_bool(type->action == KIND_SOFTEN);
  }
}

static RuleValue call_type_builtin(Graph *graph, unsigned builtin, Type *type, const RuleValue *a) {
  ModuleContext *context = graph->context;
  static const uint8_t mantissas[] = {
#define X(id, name, width, mantissa) mantissa,
      FLOAT_FORMATS(X)
#undef X
  };
  const Type *lane = type->lane;
  switch (builtin) {
  case BUILTIN_TYPE: return make_type(type);
  case BUILTIN_LANE: return make_type(type->lane);
  case BUILTIN_LIKE:
    return make_type(get_type_with_lanes_of(context, type, get_value_type(a[1])->lane));
  case BUILTIN_STRUCT:
    return make_type(get_struct_type(context, (Type *[]){type, get_value_type(a[1])}, 2));
  case BUILTIN_MEMBER:
  case BUILTIN_OFFSET: return call_member_builtin(context, builtin, type, saturate_number(a[1]));
  case BUILTIN_WIDTH: return make_number(type->width);
  case BUILTIN_LANES: return make_number(type->lanes);
  case BUILTIN_BITS: return make_number((int64_t)get_bit_count(type));
  case BUILTIN_LEGAL: return make_bool(is_legal_type(context, type));
  case BUILTIN_IS_INT: return make_bool(lane->kind == TYPE_INT);
  case BUILTIN_IS_FP: return make_bool(lane->kind == TYPE_FP);
  case BUILTIN_IS_IEEE: return make_bool(is_ieee(type));
  case BUILTIN_IS_PTR: return make_bool(lane->kind == TYPE_PTR);
  case BUILTIN_IS_VECTOR: return make_bool(type->kind == TYPE_VECTOR);
  case BUILTIN_IS_AGGREGATE: return make_bool(is_aggregate(type));
  case BUILTIN_MANTISSA:
    if (is_ieee(type)) /* a rule that decomposes another format in the same way would be wrong */
      return make_number(mantissas[lane->format]);
    break;
  case BUILTIN_DENORMAL_MODE:
    if (lane->kind == TYPE_FP && !context->types.rule_depth)
      return make_number(
          graph->may_flush_denormals ? llvm_get_denormal_mode(graph->environment, lane->ref) : 0);
    break;
  case BUILTIN_INDEX_TYPE:
    if (lane->kind == TYPE_PTR)
      return make_type(get_index_type(context, lane));
    break;
  case BUILTIN_SIZE:
    if (type->kind < TYPE_VOID && LLVMTypeIsSized(type->ref))
      return make_number((int64_t)get_alloc_size(context, type));
    break;
  case BUILTIN_STACK:
    if (type->kind < TYPE_VOID && LLVMTypeIsSized(type->ref) && !context->types.rule_depth)
      return make_node_value(allocate_stack_slot(graph, resolve_type_action(context, type)));
    break;
  default: return call_action_builtin(context, builtin, type);
  }
  return make_type(report_rule_error(context, "'%s' is not defined for %s", builtins[builtin].name,
                                     format_type(context, type)));
}

/* `node` with another part i. A vector that is not split counts single lanes as its parts. */
static Node *replace_part_or_lane(Builder *builder, Node *node, int64_t i, RuleValue part) {
  Type *type = node->type;
  bool by_lane = type->kind == TYPE_VECTOR && type->action == KIND_PROMOTE;
  if (i < 0 || (uint64_t)i >= (by_lane ? type->lanes : type->parts))
    return report_rule_error(builder->context, "%s has no part %" PRId64,
                             format_type(builder->context, type), i);
  if (by_lane)
    return coerce_value(builder,
                        set_list_item(builder->graph, get_lane_list(builder, node), i, part), type);
  if (!type->action && !is_aggregate(type))
    return coerce_value(builder, part, type);
  return replace_part(builder->graph, node, (uint64_t)i,
                      coerce_value(builder, part, get_part_type(type, (uint64_t)i)));
}

static bool has_single_user_with_opcode(ModuleContext *context, const Node *node, unsigned op) {
  LLVMValueRef user = has_one_use(node) ? LLVMGetUser(LLVMGetFirstUse(node->ref)) : nullptr;
  return user && get_opcode(context, user, LLVMGetInstructionOpcode(user)) == op;
}

/* Only the width of a pending node is known. */
static RuleValue get_possible_values(ModuleContext *context, Node *node, int64_t limit) {
  uint32_t width = node->type->kind == TYPE_INT ? node->type->width : 0;
  uint64_t zeros = width && width < 64 ? UINT64_MAX << width : 0;
  uint64_t ones = 0;
  if (width && (node->kind == NODE_EXTERNAL || node->state & NODE_IS_INT))
    llvm_compute_known_bits(context->data_layout, node->ref, &zeros, &ones);
  RuleValue list = create_list(context, limit > 0 ? (uint64_t)limit : 0);
  for (uint32_t n = 0; n < list.size; n++)
    list.items[n] = make_bool(!(n & zeros) && (n & ones) == ones);
  return list;
}

static RuleValue call_node_builtin(Runtime *runtime, unsigned builtin, Node *node,
                                   const RuleValue *a) {
  ModuleContext *context = runtime->context;
  Graph *graph = runtime->graph;
  switch (builtin) {
  case BUILTIN_IS_CONST:
    return make_bool(node->kind == NODE_CONSTANT &&
                     !(node->state & (NODE_IS_POISON | NODE_IS_UNDEF)));
  case BUILTIN_IS_POISON: return make_bool(node->state & NODE_IS_POISON);
  case BUILTIN_WITH:
    return make_node_value(
        replace_part_or_lane(runtime->builder, node, saturate_number(a[1]), a[2]));
  case BUILTIN_ONE_USE: return make_bool(has_one_use(node));
  case BUILTIN_MAY_BE: return get_possible_values(context, node, saturate_number(a[1]));
  case BUILTIN_FEEDS: return make_bool(has_single_user_with_opcode(context, node, a[1].size));
  case BUILTIN_LANE_STORES: return find_lane_stores(graph, node);
  case BUILTIN_VALUE:
    if (node->state & NODE_IS_INT)
      return get_constant_number(context, node);
    break;
  default:
    if (get_node_opcode(graph, node) != OP_LOAD && node->op != OP_STORE)
      break;
    if (builtin == BUILTIN_ALIGNMENT_OF)
      return make_number((int64_t)get_alignment(import_operands(graph, node)));
    return make_node_value(
        is_safe_to_sink(runtime, node)
            ? import_operands(graph, node)->args[node->op == OP_STORE]
            : report_unsupported(context, "memory may have changed since this access"));
  }
  return make_type(
      report_rule_error(context, "'%s' needs %s", builtins[builtin].name,
                        builtin == BUILTIN_VALUE ? "an integer constant" : "a load or a store"));
}

static RuleValue call_list_builtin(Runtime *runtime, unsigned builtin, RuleValue list) {
  if (builtin == BUILTIN_LEN)
    return make_number(list.size);
  if (builtin != BUILTIN_REVERSE)
    return builtin == BUILTIN_ADJACENT ? are_adjacent_accesses(runtime, list)
                                       : erase_stores(runtime, list);
  RuleValue reversed = create_list(runtime->context, list.size);
  for (uint32_t i = 0; i < reversed.size; i++)
    reversed.items[i] = list.items[list.size - 1 - i];
  return reversed;
}

RuleValue call_builtin(Runtime *runtime, unsigned builtin, const RuleValue *arguments) {
  ModuleContext *context = runtime->context;
  const char *sorts = builtins[builtin].sorts;
  for (size_t i = 0; sorts[i]; i++)
    if (!has_rule_type(arguments[i], sorts[i]))
      return make_type(report_rule_error(context, "'%s' cannot take %s", builtins[builtin].name,
                                         describe_value(context, arguments[i])));
  switch (sorts[0]) {
  case 'n': return call_number_builtin(context, builtin, arguments);
  case 't':
    return call_type_builtin(runtime->graph, builtin, get_value_type(arguments[0]), arguments);
  case 'v': return call_node_builtin(runtime, builtin, arguments[0].value, arguments);
  case 'l': return call_list_builtin(runtime, builtin, arguments[0]);
  default: return call_predicate_builtin(builtin, arguments[0]);
  }
}
