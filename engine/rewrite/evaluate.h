/* Evaluates one expression through the runtime's table of evaluators, and checks the kind of its
 * result. */
#ifndef LATHE_ENGINE_REWRITE_EVALUATE_H
#define LATHE_ENGINE_REWRITE_EVALUATE_H

#include "engine/runtime/runtime.h"

/* As eval, and a failure gets the line of `expr`. */
RuleValue eval_statement(Frame *frame, const RuleExpr *expr);

/* `variables` starts with the arguments, and has capacity for all of the definition's variables. */
RuleValue eval_definition(Frame *frame, const Rule *definition, RuleValue *variables);

static inline RuleValue eval(Frame *frame, const RuleExpr *expr) {
  if (expr->kind == EXPR_VARIABLE && frame->variables[expr->value].tag != VALUE_UNSET)
    return frame->variables[expr->value];
  return expr->kind == EXPR_NUMBER ? make_number(expr->value)
                                   : frame->runtime->evaluators[expr->kind](frame, expr);
}

static inline bool eval_number(Frame *frame, const RuleExpr *expr, int64_t *number) {
  RuleValue item = eval(frame, expr);
  *number = item.number;
  return item.tag == VALUE_NUMBER ||
         report_unexpected(frame->runtime->context, "a number of at most 64 bits", item);
}

static inline bool eval_condition(Frame *frame, const RuleExpr *expr, bool *holds) {
  RuleValue item = eval(frame, expr);
  *holds = item.number != 0;
  return is_number(item) || report_unexpected(frame->runtime->context, "a condition", item);
}

static inline Type *eval_type(Frame *frame, const RuleExpr *expr) {
  RuleValue item = eval(frame, expr);
  return item.tag == VALUE_TYPE ? item.type
                                : report_unexpected(frame->runtime->context, "a type", item);
}

static inline bool is_spread(const RuleExpr *expr) {
  return expr->kind == EXPR_COMPREHENSION || expr->kind == EXPR_SPREAD;
}

#endif
