#include "engine/rewrite/modifier.h"

#include "engine/rewrite/evaluate.h"

bool eval_modifier(Frame *frame, const RuleExpr *modifier, InstructionSpec *spec) {
  Runtime *runtime = frame->runtime;
  ModuleContext *context = runtime->context;
  const RuleExpr *child = get_child(frame, modifier, 0);
  RuleValue item;
  switch (modifier->kind) {
  case MODIFIER_OPCODE:
    item = eval(frame, child);
    spec->op = item.size;
    spec->source_instruction = item.value;
    if (item.tag == VALUE_OPCODE && item.size != OP_PHI && item.size != OP_CALL)
      return true;
    return report_rule_error(context, "expected an opcode that can be emitted");
  case MODIFIER_FLAGS:
    spec->flags = (unsigned)modifier->value;
    if (modifier->sub)
      spec->flags |=
          (spec->source_instruction ? spec->source_instruction : frame->match->op)->flags;
    return true;
  case MODIFIER_PREDICATE:
    item = eval(frame, child);
    spec->predicate = (unsigned)item.number;
    spec->has_predicate = true;
    return item.tag == VALUE_PREDICATE ||
           report_rule_error(context, "expected a predicate, found %s",
                             describe_value(context, item));
  case MODIFIER_ACCESSED: return (spec->accessed = eval_type(frame, child));
  case MODIFIER_TO: return (spec->to = eval_type(frame, child));
  case MODIFIER_AT:
    spec->has_offset = true;
    return eval_number(frame, child, &spec->offset) &&
           ((spec->offset >= 0 && spec->offset <= INT32_MAX / 2) ||
            report_rule_error(context, "the offset is out of range"));
  default:
    return eval_number(frame, child, &spec->alignment) &&
           ((spec->alignment > 0 && spec->alignment <= INT64_C(1) << 32 &&
             !(spec->alignment & (spec->alignment - 1))) ||
            report_rule_error(context, "an alignment must be a power of two"));
  }
}

bool eval_instruction_spec(Frame *frame, const RuleExpr *expr, InstructionSpec *spec) {
  *spec = (InstructionSpec){.op = (unsigned)expr->value};
  if (frame->runtime->context->types.rule_depth || frame->match->kinds == KIND_FORBID)
    return report_rule_error(frame->runtime->context, "a table cannot emit an instruction");
  for (unsigned i = 0; i < expr->sub; i++)
    if (!eval_modifier(frame, get_child(frame, expr, i), spec))
      return false;
  if (!spec->source_instruction && frame->match->op->op == spec->op)
    spec->source_instruction = frame->match->op;
  return true;
}
