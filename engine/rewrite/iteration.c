#include "engine/rewrite/iteration.h"

#include "engine/rewrite/evaluate.h"
#include "engine/rewrite/lane_loop.h"
#include "engine/runtime/list.h"

static bool eval_spread(Frame *frame, const RuleExpr *expr) {
  Runtime *runtime = frame->runtime;
  if (expr->kind == EXPR_COMPREHENSION)
    return run_loop(frame, expr);
  RuleValue list = get_part_list(runtime->graph, eval(frame, get_child(frame, expr, 0)));
  if (list.tag == VALUE_FAILED || !consume_fuel(runtime->context, list.size))
    return false;
  for (uint32_t i = 0; i < list.size; i++)
    APPEND(runtime->stack, list.items[i]);
  return true;
}

/* Onto e->stack, spreading lists. */
static inline bool eval_push(Frame *frame, const RuleExpr *expr) {
  if (is_spread(expr))
    return eval_spread(frame, expr);
  RuleValue item = eval(frame, expr);
  APPEND(frame->runtime->stack, item);
  return item.tag != VALUE_FAILED;
}

bool run_loop(Frame *frame, const RuleExpr *expr) {
  Runtime *runtime = frame->runtime;
  const RuleExpr *source = get_child(frame, expr, 0);
  RuleValue list = make_void();
  int64_t count;
  if (!expr->sub) {
    list = eval(frame, source);
    if (list.tag != VALUE_LIST && (list = get_part_list(runtime->graph, list)).tag == VALUE_FAILED)
      return false;
    count = list.size;
  } else if (!eval_number(frame, source, &count)) {
    return false;
  }
  if (count > 0 && !consume_fuel(runtime->context, (uint64_t)count))
    return false;
  if (expr->sub && count > 1 && try_lane_loop(frame, expr, count))
    return !has_failed(runtime->context);
  for (int64_t i = 0; i < count; i++) {
    frame->variables[expr->value] = expr->sub ? make_number(i) : list.items[i];
    bool expected = true;
    if (expr->count > 2 && !eval_condition(frame, source + 2, &expected))
      return false;
    if (expected && (expr->kind == EXPR_FOR ? eval(frame, source + 1).tag == VALUE_FAILED
                                            : !eval_push(frame, source + 1)))
      return false;
  }
  return true;
}

RuleValue eval_items(Frame *frame, const RuleExpr *nodes, uint32_t count) {
  Runtime *runtime = frame->runtime;
  size_t base = runtime->stack.count;
  for (uint32_t i = 0; i < count; i++)
    if (!eval_push(frame, nodes + i)) {
      runtime->stack.count = base;
      return make_failure();
    }
  return pop_list(runtime, base);
}
