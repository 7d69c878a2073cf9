#include "engine/rewrite/rule.h"

#include "engine/ir/constant.h"
#include "engine/rewrite/evaluate.h"
#include "engine/rewrite/match.h"
#include "engine/runtime/coerce.h"

/* Whether an operand of `op` is only put somewhere: all of an insert or shuffle but the index. */
static bool is_only_moved(const Node *op, const Node *node) {
  return op->op == OP_SHUFFLEVECTOR || (op->op == OP_INSERTELEMENT && node != op->args[2]);
}

/* Each use of `undef` may differ, and a rule may use a name twice, so a name gets zero instead. */
static void replace_undef_variables(Frame *frame, RuleValue *items, uint32_t count) {
  for (RuleValue *item = items; item < items + count; item++)
    if (item->tag == VALUE_LIST)
      replace_undef_variables(frame, item->items, item->size);
    else if (item->tag == VALUE_NODE && item->value->kind == NODE_CONSTANT &&
             item->value->has_undef && !is_only_moved(frame->match->op, item->value))
      item->value = replace_undef_with_zero(frame->runtime->context, item->value);
}

bool match_rule(Frame *frame, RuleValue scrutinee, unsigned swaps) {
  if (!match_pattern(frame, &frame->nodes[frame->rule->pattern], scrutinee, swaps) ||
      has_failed(frame->runtime->context))
    return false;
  if (frame->runtime->context->constants.has_undef && scrutinee.tag == VALUE_NODE)
    replace_undef_variables(frame, frame->variables, frame->rule->variables);
  bool holds = true;
  return (!frame->rule->guard ||
          eval_condition(frame, &frame->nodes[frame->rule->guard], &holds)) &&
         holds;
}

/* A value that a rule has just put together remembers its operation, for nested patterns. */
static void record_origin(ModuleContext *context, Node *result, const Node *op) {
  if (get_operation(context, op->op)->traits & (TRAIT_READS | TRAIT_EFFECT))
    return;
  result->op = op->op;
  result->flags = op->flags;
  result->predicate = op->predicate;
  result->count = op->count;
  result->args = op->args;
  result->number = op->number;
}

static Node *coerce_rule_result(Builder *builder, const Match *match, RuleValue item) {
  ModuleContext *context = builder->context;
  Node *op = match->op;
  if (item.tag == VALUE_FAILED)
    return nullptr;
  if (match->kinds == KIND_VIEW)
    return item.tag == VALUE_NODE ? item.value
                                  : report_rule_error(context, "a view must be a value, not %s",
                                                      describe_value(context, item));
  bool is_switch = item.tag == VALUE_NODE && item.value->op == OP_SWITCH;
  if (op->op == OP_SWITCH && !is_switch)
    return report_rule_error(context, "a rule for switch must end in a switch");
  if (op->type->kind == TYPE_VOID)
    return is_switch ? item.value : context->constants.void_node;
  Node *result = coerce_value(builder, item, op->type);
  if (!result || result->kind != NODE_PARTS)
    return result;
  bool is_new = item.tag == VALUE_NODE ? item.value != result
                                       : op->type->action == KIND_EXPAND && item.size > 1;
  if (is_new)
    record_origin(context, result, op);
  for (unsigned i = 0; is_new && i < match->assertion_count; i++)
    if (result->parts[0] == match->assertions[i].value)
      cache_view(builder->graph, result, match->assertions[i].view, result->parts[0]);
  return result;
}

Node *try_rule(Runtime *runtime, Node *op, const RuleCandidate *candidate) {
  ModuleContext *context = runtime->context;
  const Rule *rule = &context->tables->rules[candidate->rule];
  RuleValue variables[rule->variables + 1];
  for (unsigned i = 0; i < rule->variables; i++)
    variables[i].tag = VALUE_UNSET;
  Match match;
  match.op = op;
  match.kinds = rule->kinds;
  match.scrutinee = nullptr;
  match.split_lane_count = match.assertion_count = 0;
  Frame frame = {runtime, context->tables->nodes, rule, variables, &match};
  size_t roots = runtime->graph->roots.count;
  Node *result = nullptr;
  /* Folds are tried on every operation, so they get a higher depth limit: the error then names the
   * rule that recurses. */
  unsigned limit = rule->kinds & (KIND_FOLD | KIND_FORBID) ? MAX_DEPTH + MAX_DEPTH / 4 : MAX_DEPTH;
  if (++context->budget.depth > limit) {
    report_rule_error(context, "recursion limit (%d) exceeded in rule '%s'", MAX_DEPTH, rule->name);
  } else if (match_rule(&frame, make_node_value(op), candidate->swaps)) {
    if (!(rule->kinds & (KIND_COMBINE | KIND_SHRINK)))
      count_coverage_point(context, candidate->site);
    notify_observer(runtime, EVENT_FIRING, op, candidate, nullptr);
    result = rule->body ? coerce_rule_result(runtime->builder, &match,
                                             eval_statement(&frame, &frame.nodes[rule->body]))
                        : context->constants.void_node;
    notify_observer(runtime, EVENT_FIRED, op, candidate, result);
  } else {
    notify_observer(runtime, EVENT_MISMATCH, op, candidate, nullptr);
    runtime->graph->roots.count = roots;
  }
  context->budget.depth--;
  if (has_failed(context))
    set_failure_location(context, rule, rule->line);
  return has_failed(context) ? nullptr : result;
}

Node *apply_rules(Runtime *runtime, Node *op, Phase phase, unsigned kinds) {
  Candidates candidates;
  find_candidates(runtime->graph, op, phase, &candidates);
  for (const RuleCandidate *candidate;
       candidates.count && (candidate = pop_candidate(&candidates, kinds));) {
    Node *result = try_rule(runtime, op, candidate);
    if (result || has_failed(runtime->context))
      return result;
  }
  return nullptr;
}

bool is_forbidden(Runtime *runtime, Node *op) {
  return get_operation(runtime->context, op->op)->matchers[PHASE_FORBID] &&
         apply_rules(runtime, op, PHASE_FORBID, KIND_FORBID);
}
