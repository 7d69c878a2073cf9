#include "engine/rewrite/control.h"

#include "engine/builder/phi.h"
#include "engine/builder/region.h"
#include "engine/ir/constant.h"
#include "engine/rewrite/evaluate.h"
#include "engine/runtime/coerce.h"

/* Frozen, since a branch on poison is undefined behaviour. */
static Node *eval_branch_condition(Frame *frame, const RuleExpr *expr) {
  Runtime *runtime = frame->runtime;
  ModuleContext *context = runtime->context;
  Node *condition = coerce_value(runtime->builder, eval(frame, expr), context->types.i1);
  if (!condition || condition->kind == NODE_CONSTANT)
    return condition && !(condition->state & NODE_IS_INT)
               ? get_constant(context, context->types.i1, 0)
               : condition;
  return emit_unchanged(runtime->graph,
                        OP(runtime->graph, OP_FREEZE, context->types.i1, condition));
}

static Type *get_carried_type(ModuleContext *context, RuleValue a, RuleValue b) {
  if (a.tag == VALUE_NODE || b.tag == VALUE_NODE)
    return (a.tag == VALUE_NODE ? a : b).value->type;
  if (is_number(a) && a.size)
    return get_integer_type(context, a.size);
  return report_rule_error(context,
                           "a value that changes at run time needs a type, as in `%%n = i32 0`");
}

static RuleValue *get_carried_variable(Frame *frame, const RuleExpr *expr, uint32_t i) {
  return &frame->variables[get_child(frame, expr, i)->value];
}

RuleValue eval_when(Frame *frame, const RuleExpr *expr) {
  Runtime *runtime = frame->runtime;
  ModuleContext *context = runtime->context;
  Graph *graph = runtime->graph;
  Builder *builder = runtime->builder;
  Node *condition = eval_branch_condition(frame, get_child(frame, expr, 0));
  if (condition && condition->kind == NODE_CONSTANT)
    return eval(frame, get_child(frame, expr, condition->number ? 1 : 2)).tag == VALUE_FAILED
               ? make_failure()
               : make_void();
  Node *branch = condition ? create_region(graph, false, condition) : nullptr;
  if (!branch)
    return make_failure();
  RuleValue other[expr->count];
  for (uint32_t i = 3; i < expr->count; i++)
    other[i] = *get_carried_variable(frame, expr, i);
  for (uint32_t arm = 0; arm < 2 && !has_failed(context); arm++) {
    graph->insert_point = branch->region->arms[arm];
    eval(frame, get_child(frame, expr, 1 + arm));
    for (uint32_t i = 3; i < expr->count && arm == 0; i++) {
      RuleValue after_then = *get_carried_variable(frame, expr, i);
      *get_carried_variable(frame, expr, i) = other[i];
      other[i] = after_then;
    }
  }
  graph->insert_point = branch->region->after;
  Node like = {.count = 2, .result = branch, .insert_point = graph->insert_point};
  for (uint32_t i = 3; i < expr->count && !has_failed(context); i++) {
    RuleValue *variable = get_carried_variable(frame, expr, i);
    Type *type = get_carried_type(context, other[i], *variable);
    Node *inputs[] = {type ? coerce_value(builder, other[i], type) : nullptr,
                      type ? coerce_value(builder, *variable, type) : nullptr};
    if (!has_failed(context))
      *variable = make_node_value(create_phi(builder, &like, type, inputs));
  }
  return has_failed(context) ? make_failure() : make_void();
}

RuleValue eval_loop(Frame *frame, const RuleExpr *expr) {
  Runtime *runtime = frame->runtime;
  ModuleContext *context = runtime->context;
  Graph *graph = runtime->graph;
  Builder *builder = runtime->builder;
  Node *loop = create_region(graph, true, get_constant(context, context->types.i1, 0));
  if (!loop)
    return make_failure();
  graph->insert_point = loop->region->arms[0];
  Node like = {.count = 2, .result = loop, .insert_point = graph->insert_point};
  Node *phis[expr->count];
  for (uint32_t i = 2; i < expr->count; i++) {
    RuleValue *variable = get_carried_variable(frame, expr, i);
    Type *type = get_carried_type(context, *variable, *variable);
    Node *start = type ? coerce_value(builder, *variable, type) : nullptr;
    phis[i] = start ? create_phi(builder, &like, type, nullptr) : nullptr;
    if (!phis[i] || !set_phi_input(graph, phis[i], 0, start)) {
      graph->insert_point = loop->region->after;
      return make_failure();
    }
    *variable = make_node_value(phis[i]);
  }
  if (eval(frame, get_child(frame, expr, 0)).tag != VALUE_FAILED) {
    Node *condition = eval_branch_condition(frame, get_child(frame, expr, 1));
    loop->args[0] = condition ? condition : loop->args[0];
  }
  for (uint32_t i = 2; i < expr->count && !has_failed(context); i++) {
    Node *next = coerce_value(builder, *get_carried_variable(frame, expr, i), phis[i]->type);
    if (next)
      set_phi_input(graph, phis[i], 1, next);
  }
  graph->insert_point = loop->region->after;
  return has_failed(context) ? make_failure() : make_void();
}
