#include "engine/rewrite/evaluate.h"

RuleValue eval_statement(Frame *frame, const RuleExpr *expr) {
  RuleValue item = eval(frame, expr);
  if (item.tag == VALUE_FAILED)
    set_failure_location(frame->runtime->context, frame->rule, expr->line);
  return item;
}

RuleValue eval_definition(Frame *frame, const Rule *definition, RuleValue *variables) {
  Runtime *runtime = frame->runtime;
  ModuleContext *context = runtime->context;
  for (unsigned i = definition->parameters; i < definition->variables; i++)
    variables[i].tag = VALUE_UNSET;
  Frame inner = {runtime, frame->nodes, definition, variables, frame->match};
  RuleValue result =
      ++context->budget.depth > MAX_DEPTH
          ? make_type(report_rule_error(
                context, "rules lead back to themselves, or nest more than %d deep", MAX_DEPTH))
      : consume_fuel(context, 1) ? eval_statement(&inner, &frame->nodes[definition->body])
                                 : make_failure();
  context->budget.depth--;
  return result;
}
