#include "engine/rewrite/interpreter.h"

#include <inttypes.h>

#include "engine/builder/lane.h"
#include "engine/builder/vector.h"
#include "engine/builder/view.h"
#include "engine/ir/import.h"
#include "engine/rewrite/control.h"
#include "engine/rewrite/evaluate.h"
#include "engine/rewrite/helper.h"
#include "engine/rewrite/iteration.h"
#include "engine/rewrite/modifier.h"
#include "engine/runtime/bigint.h"
#include "engine/runtime/builtins.h"
#include "engine/runtime/coerce.h"
#include "engine/runtime/inherit.h"
#include "engine/runtime/list.h"
#include "engine/runtime/match_names.h"
#include "engine/runtime/typing.h"

enum { MAX_BUILTIN_ARGUMENTS = 3 };

static RuleValue eval_list(Frame *frame, const RuleExpr *expr) {
  return eval_items(frame, get_child(frame, expr, 0), expr->count);
}

static RuleValue report_index_out_of_range(ModuleContext *context, int64_t i, RuleValue base) {
  return make_type(report_rule_error(context, "index %" PRId64 " is outside %s", i,
                                     describe_value(context, base)));
}

static RuleValue eval_index(Frame *frame, const RuleExpr *expr) {
  Runtime *runtime = frame->runtime;
  ModuleContext *context = runtime->context;
  RuleValue base = eval(frame, get_child(frame, expr, 0));
  int64_t i;
  if (base.tag == VALUE_FAILED || !eval_number(frame, get_child(frame, expr, 1), &i))
    return make_failure();
  if (base.tag == VALUE_LIST && expr->kind != EXPR_LANE)
    return (uint64_t)i < base.size ? base.items[i] : report_index_out_of_range(context, i, base);
  if (base.tag != VALUE_NODE || i < 0)
    return report_index_out_of_range(context, i, base);
  Node *node = base.value;
  Type *type = node->type;
  if (expr->kind == EXPR_FRAGMENT)
    return make_node_value(
        get_fragment(runtime->builder, node, (uint64_t)i, get_fragment_lane_count(frame)));
  if (expr->kind == EXPR_LANE)
    return type->kind != TYPE_VECTOR || i < type->lanes
               ? make_node_value(get_lane(runtime->builder, node, (uint32_t)i))
               : report_index_out_of_range(context, i, base);
  if ((uint64_t)i >= type->parts)
    return report_index_out_of_range(context, i, base);
  if (!type->action && !is_aggregate(type))
    return base;
  Node **parts = get_parts(runtime->graph, node);
  return make_node_value(parts ? parts[i] : nullptr);
}

static Node *eval_value(Frame *frame, const RuleExpr *expr) {
  RuleValue item = eval(frame, expr);
  return item.tag == VALUE_NODE ? item.value
                                : report_unexpected(frame->runtime->context, "a value", item);
}

static RuleValue eval_field(Frame *frame, const RuleExpr *expr) {
  Runtime *runtime = frame->runtime;
  Graph *graph = runtime->graph;
  Node *node = eval_value(frame, get_child(frame, expr, 0));
  if (!node)
    return make_failure();
  if (expr->kind == EXPR_VIEW)
    return make_node_value(get_view(runtime->builder, node, (unsigned)expr->value));
  if (expr->kind == EXPR_KNOWN)
    return make_bool(is_view_known(graph, node, (unsigned)expr->value));
  if (expr->sub == FIELD_LANES)
    return get_lane_list(runtime->builder, node);
  if (expr->sub == FIELD_PARTS)
    return get_part_list(graph, make_node_value(node));
  if (node->type->action != (expr->sub == FIELD_ANY ? KIND_PROMOTE : KIND_SOFTEN))
    return make_node_value(node);
  Node **parts = get_parts(graph, node);
  return make_node_value(parts ? parts[0] : nullptr);
}

static RuleValue eval_binary(Frame *frame, const RuleExpr *expr) {
  RuleValue a = eval(frame, get_child(frame, expr, 0));
  RuleValue b = a.tag == VALUE_FAILED ? a : eval(frame, get_child(frame, expr, 1));
  RuleValue small = a.tag == VALUE_NUMBER && b.tag == VALUE_NUMBER
                        ? apply_small_operator((Operator)expr->sub, a.number, b.number)
                        : (RuleValue){0};
  if (small.tag != VALUE_UNSET || b.tag == VALUE_FAILED)
    return small.tag != VALUE_UNSET ? small : b;
  if ((expr->sub == OPERATOR_EQ || expr->sub == OPERATOR_NE) && !(is_number(a) && is_number(b)))
    return make_bool(are_equal_values(frame->runtime->context, a, b) == (expr->sub == OPERATOR_EQ));
  return apply_operator(frame->runtime->context, (Operator)expr->sub, a, b);
}

static RuleValue eval_logic(Frame *frame, const RuleExpr *expr) {
  bool holds;
  if (!eval_condition(frame, get_child(frame, expr, 0), &holds))
    return make_failure();
  if (expr->kind == EXPR_CONDITIONAL) {
    count_coverage_point(frame->runtime->context, (uint32_t)expr->value + !holds);
    return eval(frame, get_child(frame, expr, holds ? 1 : 2));
  }
  if (expr->kind == EXPR_NOT)
    return make_bool(!holds);
  if (holds == (expr->kind == EXPR_AND) &&
      !eval_condition(frame, get_child(frame, expr, 1), &holds))
    return make_failure();
  return make_bool(holds);
}

static RuleValue eval_builtin(Frame *frame, const RuleExpr *expr) {
  RuleValue arguments[MAX_BUILTIN_ARGUMENTS];
  for (uint32_t i = 0; i < expr->count; i++)
    if ((arguments[i] = eval(frame, get_child(frame, expr, i))).tag == VALUE_FAILED)
      return make_failure();
  return call_builtin(frame->runtime, expr->sub, arguments);
}

static RuleValue eval_call(Frame *frame, const RuleExpr *expr) {
  const Rule *definition = &frame->runtime->context->tables->definitions[expr->value];
  RuleValue arguments[definition->variables + 1];
  for (uint32_t i = 0; i < expr->count; i++)
    if ((arguments[i] = eval(frame, get_child(frame, expr, i))).tag == VALUE_FAILED)
      return make_failure();
  return definition->helper ? call_helper(frame, definition, arguments)
                            : eval_definition(frame, definition, arguments);
}

static RuleValue eval_assignment(Frame *frame, const RuleExpr *expr) {
  Runtime *runtime = frame->runtime;
  RuleValue value = eval(frame, get_child(frame, expr, 0));
  uint32_t targets = expr->count - 1U;
  if (targets > 1)
    value = get_part_list(runtime->graph, value);
  if (value.tag == VALUE_FAILED)
    return value;
  if (targets > 1 && value.size != targets)
    return make_type(report_rule_error(runtime->context, "%u names are given %s", targets,
                                       describe_value(runtime->context, value)));
  for (uint32_t i = 0; i < targets; i++) {
    const RuleExpr *target = get_child(frame, expr, i + 1);
    RuleValue item = targets > 1 ? value.items[i] : value;
    if (target->kind == EXPR_INDEX) {
      int64_t index;
      if (!eval_number(frame, get_child(frame, target, 1), &index))
        return make_failure();
      target = get_child(frame, target, 0);
      if ((item = set_list_item(runtime->graph, frame->variables[target->value], index, item))
              .tag == VALUE_FAILED)
        return item;
    }
    frame->variables[target->value] = item;
  }
  return make_void();
}

static RuleValue eval_block(Frame *frame, const RuleExpr *expr) {
  RuleValue last = make_void();
  for (uint32_t i = 0; i < expr->count && last.tag != VALUE_FAILED; i++)
    last = eval_statement(frame, get_child(frame, expr, i));
  return last;
}

static RuleValue eval_view_assertion(Frame *frame, const RuleExpr *expr) {
  RuleValue item = eval(frame, get_child(frame, expr, 0));
  Match *match = frame->match;
  if (item.tag == VALUE_NODE && match->assertion_count < COUNT_OF(match->assertions)) {
    match->assertions[match->assertion_count].view = (unsigned)expr->value;
    match->assertions[match->assertion_count++].value = item.value;
  }
  return item;
}

static RuleValue eval_typed(Frame *frame, const RuleExpr *expr) {
  Type *type = eval_type(frame, get_child(frame, expr, 0));
  return make_node_value(type ? coerce_value(frame->runtime->builder,
                                             eval(frame, get_child(frame, expr, 1)),
                                             resolve_type_action(frame->runtime->context, type))
                              : nullptr);
}

static RuleValue eval_vector_type(Frame *frame, const RuleExpr *expr) {
  int64_t lanes;
  if (!eval_number(frame, get_child(frame, expr, 0), &lanes))
    return make_failure();
  return make_type(
      get_vector_type(frame->runtime->context, lanes, eval_type(frame, get_child(frame, expr, 1))));
}

static RuleValue eval_literal(Frame *frame, const RuleExpr *expr) {
  Runtime *runtime = frame->runtime;
  ModuleContext *context = runtime->context;
  const uint64_t *words = context->tables->words;
  switch (expr->kind) {
  case EXPR_BIGINT:
    return create_bigint(context, words + expr->value + 1, (uint32_t)words[expr->value]);
  case EXPR_FLOAT: return (RuleValue){.tag = VALUE_FLOAT, .number = (int64_t)words[expr->value]};
  case EXPR_BOOL: return make_bool(expr->value);
  case EXPR_POISON: return (RuleValue){.tag = VALUE_POISON, .number = expr->sub};
  case EXPR_OPCODE: return (RuleValue){.tag = VALUE_OPCODE, .size = (uint32_t)expr->value};
  case EXPR_PREDICATE: return (RuleValue){.tag = VALUE_PREDICATE, .number = expr->value};
  case EXPR_FORMAT: return make_type(get_float_type(context, expr->sub));
  case EXPR_PTR:
    return make_type(get_type(context, LLVMPointerTypeInContext(context->llvm_context, 0)));
  case EXPR_OPTION: return make_number(context->target->options[expr->value]);
  default: return make_type(report_rule_error(context, "a variable is read before it is set"));
  }
}

static RuleValue eval_text(Frame *frame, const RuleExpr *expr) {
  Runtime *runtime = frame->runtime;
  ModuleContext *context = runtime->context;
  const char *text = context->tables->strings[expr->value];
  LLVMMetadataRef string = LLVMMDStringInContext2(context->llvm_context, text, strlen(text));
  return make_node_value(
      import_value(runtime->graph, LLVMMetadataAsValue(context->llvm_context, string)));
}

static RuleValue eval_context(Frame *frame, const RuleExpr *expr) {
  return get_match_name(frame, expr->sub);
}

static RuleValue eval_for(Frame *frame, const RuleExpr *expr) {
  return run_loop(frame, expr) ? make_void() : make_failure();
}

static RuleValue eval_rejection(Frame *frame, const RuleExpr *expr) {
  Runtime *runtime = frame->runtime;
  return make_type(report_unsupported(runtime->context, "%s",
                                      expr->kind == EXPR_KEEP
                                          ? "a rule keeps this as it is"
                                          : runtime->context->tables->strings[expr->value]));
}

enum { USUAL_OPERANDS = 4 };

static RuleValue eval_instruction(Frame *frame, const RuleExpr *expr) {
  InstructionSpec spec;
  if (!eval_instruction_spec(frame, expr, &spec))
    return make_failure();
  const RuleExpr *nodes = get_child(frame, expr, expr->sub);
  RuleValue inline_storage[USUAL_OPERANDS];
  RuleValue operands = {
      .tag = VALUE_LIST, .size = expr->count - expr->sub, .items = inline_storage};
  bool fits = operands.size <= USUAL_OPERANDS;
  for (uint32_t i = 0; fits && i < operands.size; i++)
    fits = !is_spread(nodes + i);
  for (uint32_t i = 0; fits && i < operands.size; i++)
    if ((inline_storage[i] = eval(frame, nodes + i)).tag == VALUE_FAILED)
      return make_failure();
  if (!fits && (operands = eval_items(frame, nodes, operands.size)).tag == VALUE_FAILED)
    return operands;
  Node *op = consume_fuel(frame->runtime->context, 1)
                 ? infer_instruction_types(frame, &spec, operands.items, operands.size)
                 : nullptr;
  return make_node_value(op && inherit_attributes_of_match(frame, op, &spec)
                             ? emit_node(frame->runtime->builder, op)
                             : nullptr);
}

/* EXPR_NUMBER, and an EXPR_VARIABLE that is set, never get here. */
static Evaluator *const evaluator_table[] = {
    [EXPR_BIGINT] = eval_literal,  [EXPR_FLOAT] = eval_literal,
    [EXPR_BOOL] = eval_literal,    [EXPR_POISON] = eval_literal,
    [EXPR_OPCODE] = eval_literal,  [EXPR_PREDICATE] = eval_literal,
    [EXPR_FORMAT] = eval_literal,  [EXPR_PTR] = eval_literal,
    [EXPR_OPTION] = eval_literal,  [EXPR_VARIABLE] = eval_literal,
    [EXPR_TEXT] = eval_text,       [EXPR_VECTOR] = eval_vector_type,
    [EXPR_CONTEXT] = eval_context, [EXPR_BINARY] = eval_binary,
    [EXPR_NOT] = eval_logic,       [EXPR_AND] = eval_logic,
    [EXPR_OR] = eval_logic,        [EXPR_CONDITIONAL] = eval_logic,
    [EXPR_LIST] = eval_list,       [EXPR_INDEX] = eval_index,
    [EXPR_FRAGMENT] = eval_index,  [EXPR_LANE] = eval_index,
    [EXPR_FIELD] = eval_field,     [EXPR_VIEW] = eval_field,
    [EXPR_KNOWN] = eval_field,     [EXPR_ASSERT_VIEW] = eval_view_assertion,
    [EXPR_BUILTIN] = eval_builtin, [EXPR_CALL] = eval_call,
    [EXPR_TYPED] = eval_typed,     [EXPR_EMIT] = eval_instruction,
    [EXPR_BLOCK] = eval_block,     [EXPR_ASSIGN] = eval_assignment,
    [EXPR_FOR] = eval_for,         [EXPR_WHEN] = eval_when,
    [EXPR_LOOP] = eval_loop,       [EXPR_REJECT] = eval_rejection,
    [EXPR_KEEP] = eval_rejection};

Evaluator *const *get_evaluators(void) { return evaluator_table; }
