#include "engine/runtime/inherit.h"

static bool inherit_predicate(ModuleContext *context, Node *op, const InstructionSpec *spec) {
  if (!spec->has_predicate && !spec->source_instruction)
    return report_rule_error(context, "%s needs a predicate", get_operation(context, op->op)->name);
  unsigned predicate = spec->has_predicate ? spec->predicate : spec->source_instruction->predicate;
  op->predicate = (uint8_t)predicate;
  unsigned owner = predicate >= RMW_BASE    ? OP_ATOMICRMW
                   : predicate >= ICMP_BASE ? OP_ICMP
                                            : OP_FCMP;
  return owner == op->op || report_rule_error(context, "%s cannot take this predicate",
                                              get_operation(context, op->op)->name);
}

bool inherit_attributes_of_match(Frame *frame, Node *op, const InstructionSpec *spec) {
  Runtime *runtime = frame->runtime;
  ModuleContext *context = runtime->context;
  const Node *root = frame->match->op;
  op->flags = (uint16_t)(spec->flags ? spec->flags & flags_of_operation(op->op) : 0);
  if (spec->source_instruction) {
    op->source_instruction = spec->source_instruction->source_instruction;
    op->state = spec->source_instruction->state & NODE_HAS_METADATA;
  }
  if (op->op >= OP_FIRST_NAMED || op->op == OP_CMPXCHG)
    op->state |= NODE_HAS_FIXED_TYPE;
  if ((op->op == OP_ICMP || op->op == OP_FCMP || op->op == OP_ATOMICRMW) &&
      !inherit_predicate(context, op, spec))
    return false;
  if (op->op == OP_SWITCH || op->op == OP_ALLOCA) {
    bool updates = root->op == op->op && op->source_instruction == root->source_instruction &&
                   op->count == root->count && op->accessed == root->accessed &&
                   !runtime->graph->insert_point->region && !runtime->graph->insert_point_depth;
    return updates || report_rule_error(context, "%s can only give the matched one new operands",
                                        get_operation(context, op->op)->name);
  }
  return !is_memory_operation(context, op->op) || inherit_access(runtime->builder, op, root, spec);
}
