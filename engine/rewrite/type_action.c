#include "engine/rewrite/type_action.h"

#include "engine/rewrite/evaluate.h"
#include "engine/rewrite/rule.h"

/* Whether `type_rule` matches `type`. Its variables are left in `frame`. */
static bool match_type_rule(Frame *frame, const Rule *type_rule, Type *type) {
  frame->rule = type_rule;
  frame->match->scrutinee = type;
  memset(frame->variables, 0, type_rule->variables * sizeof(RuleValue));
  return match_rule(frame, make_type(type), 0);
}

/* Returns the first legal integer that is wider than `type`, or legal vector that is longer. A
 * candidate's first type rule is matched but not applied, since that could start another search
 * for each width. */
static Type *find_next_legal_type(Runtime *runtime, Type *type) {
  ModuleContext *context = runtime->context;
  bool vector = type->kind == TYPE_VECTOR;
  const Rule *end = context->tables->rows + context->tables->rows_count;
  RuleValue variables[UINT8_MAX];
  Frame frame = {runtime, context->tables->nodes, nullptr, variables,
                 &(Match){.op = context->constants.void_node}};
  for (uint32_t n = vector ? type->lanes : type->width;
       ++n <= (vector ? MAX_LANES : MAX_WIDTH) && !has_failed(context);) {
    Type *candidate =
        vector ? get_vector_type(context, n, type->lane) : get_integer_type(context, n);
    const Rule *type_rule = context->tables->rows;
    while (type_rule < end && !match_type_rule(&frame, type_rule, candidate))
      type_rule++;
    if (type_rule == end ? !context->is_module_target
                         : frame.nodes[type_rule->body].kind == EXPR_TYPE_ACTION &&
                               frame.nodes[type_rule->body].sub == TYPE_ACTION_LEGAL)
      return candidate;
  }
  return nullptr;
}

static bool set_promote_action(Runtime *runtime, Type *type, Type *lane) {
  ModuleContext *context = runtime->context;
  if (type->lane->kind != TYPE_INT ||
      (lane && (lane->kind != TYPE_INT || lane->width <= type->width)))
    return report_rule_error(context, "%s cannot be promoted%s%s", format_type(context, type),
                             lane ? " to " : "", lane ? format_type(context, lane) : "");
  lane = lane ? lane : find_next_legal_type(runtime, type->lane);
  if (lane)
    set_type_action(type, KIND_PROMOTE, get_type_with_lanes_of(context, type, lane), 1);
  return lane;
}

static bool set_expand_action(ModuleContext *context, Type *type, Type *part) {
  if (type->kind != TYPE_INT || part->kind != TYPE_INT)
    return report_rule_error(context, "%s cannot be expanded into %s", format_type(context, type),
                             format_type(context, part));
  uint32_t parts = (type->width + part->width - 1) / part->width;
  if (type->width % part->width)
    set_type_action(type, KIND_PROMOTE, get_integer_type(context, (int64_t)parts * part->width), 1);
  else
    set_type_action(type, KIND_EXPAND, part, parts);
  return true;
}

static bool set_split_action(ModuleContext *context, Type *type, int64_t lanes) {
  Type *part = get_fragment_type(context, lanes, type->lane);
  if (part)
    set_type_action(type, KIND_SPLIT, part, (type->lanes + (uint64_t)lanes - 1) / (uint64_t)lanes);
  return part;
}

static bool set_widen_action(Runtime *runtime, Type *type) {
  Type *longer = find_next_legal_type(runtime, type);
  return longer && set_split_action(runtime->context, type, longer->lanes);
}

/* Whether the type rule applies. `promote` and `widen` do not if no larger type is legal. */
static bool apply_type_action(Frame *frame, const RuleExpr *action, Type *type) {
  Runtime *runtime = frame->runtime;
  ModuleContext *context = runtime->context;
  if (action->kind == EXPR_REJECT)
    return reject_type(type, context->tables->strings[action->value]);
  RuleValue argument = action->count ? eval(frame, get_child(frame, action, 0)) : make_void();
  Type *named = argument.tag == VALUE_TYPE ? argument.type : nullptr;
  bool vector = type->kind == TYPE_VECTOR;
  switch (action->sub) {
  case TYPE_ACTION_LEGAL: set_type_action(type, 0, nullptr, 0); return true;
  case TYPE_ACTION_PROMOTE:
    if (named || !action->count)
      return set_promote_action(runtime, type, named);
    break;
  case TYPE_ACTION_EXPAND:
    if (named)
      return set_expand_action(context, type, named);
    break;
  case TYPE_ACTION_SOFTEN:
    if (type->kind != TYPE_FP)
      break;
    set_type_action(type, KIND_SOFTEN, get_integer_type(context, type->width), 1);
    return true;
  case TYPE_ACTION_SPLIT:
    if (vector && argument.tag == VALUE_NUMBER)
      return set_split_action(context, type, argument.number);
    break;
  case TYPE_ACTION_WIDEN:
    if (vector)
      return set_widen_action(runtime, type);
    break;
  default:
    if (!is_aggregate(type))
      break;
    set_type_action(type, KIND_UNPACK, nullptr, 0);
    return true;
  }
  return report_rule_error(context, "this row's layout does not fit %s",
                           format_type(context, type));
}

static bool try_type_rule(Frame *frame, const Rule *type_rule, Type *type) {
  Runtime *runtime = frame->runtime;
  ModuleContext *context = runtime->context;
  bool applies = match_type_rule(frame, type_rule, type) &&
                 apply_type_action(frame, &frame->nodes[type_rule->body], type);
  if (!has_failed(context))
    return applies;
  /* An invalid type rule is reported once, here, in any mode. */
  context->diagnostics.failure = FAILURE_ERROR;
  set_failure_location(context, type_rule, type_rule->line);
  flush_failure(context, nullptr);
  return reject_type(type, "its row in the table is wrong");
}

void apply_type_rules(void *data, Type *type) {
  Runtime *runtime = data;
  ModuleContext *context = runtime->context;
  if (type->kind >= TYPE_VOID) {
    set_type_action(
        type, type->unsupported_reason && context->is_module_target ? TYPE_ACTION_UNSUPPORTED : 0,
        nullptr, 0);
    return;
  }
  RuleValue variables[UINT8_MAX];
  Frame frame = {runtime, context->tables->nodes, nullptr, variables,
                 &(Match){.op = context->constants.void_node}};
  for (const Rule *type_rule = context->tables->rows;
       type_rule < context->tables->rows + context->tables->rows_count; type_rule++)
    if (try_type_rule(&frame, type_rule, type)) {
      type->type_rule = type_rule;
      return;
    }
  if (context->is_module_target && type->kind != TYPE_PTR && !is_aggregate(type))
    reject_type(type, "the target has no layout for it");
}
