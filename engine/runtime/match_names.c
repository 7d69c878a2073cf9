#include "engine/runtime/match_names.h"

#include "engine/ir/operation.h"

static Type *get_controlling_type(ModuleContext *context, const Node *op) {
  const Operation *operation = get_operation(context, op->op);
  for (uint32_t i = 0; i < operation->operands && i < op->count; i++)
    if (context->tables->slots[operation->slots + i].role == TYPE_VAR_T)
      return op->args[i]->type;
  return op->type->kind == TYPE_VOID && op->count ? op->args[0]->type : op->type;
}

static Type *get_described_type(Frame *frame) {
  Match *match = frame->match;
  if (match->scrutinee)
    return match->scrutinee;
  const Node *op = match->op;
  unsigned expected = match->kinds & KIND_TYPE_ACTIONS;
  Type *type = get_controlling_type(frame->runtime->context, op);
  for (uint32_t i = 0; expected && !(type->rule_kinds & expected) && i <= op->count; i++) {
    Type *other = i < op->count ? op->args[i]->type : op->type;
    type = other->rule_kinds & expected ? other : type;
  }
  return match->scrutinee = type;
}

uint32_t get_fragment_lane_count(Frame *frame) {
  if (!frame->match->split_lane_count)
    frame->match->split_lane_count =
        get_split_lane_count(frame->runtime->context, frame->match->op);
  return frame->match->split_lane_count;
}

RuleValue get_match_name(Frame *frame, unsigned name) {
  const Node *op = frame->match->op;
  switch (name) {
  case CONTEXT_W: return make_number(get_described_type(frame)->width);
  case CONTEXT_N: return make_number(get_described_type(frame)->lanes);
  case CONTEXT_B: return make_number(get_described_type(frame)->part->width);
  case CONTEXT_K: return make_number(get_fragment_lane_count(frame));
  case CONTEXT_P:
    if (frame->match->kinds == KIND_SPLIT)
      return make_number((get_described_type(frame)->lanes + get_fragment_lane_count(frame) - 1) /
                         get_fragment_lane_count(frame));
    return make_number((int64_t)get_described_type(frame)->parts);
  case CONTEXT_R: return make_type(op->type);
  case CONTEXT_VOLATILE: return make_bool(op->state & NODE_IS_VOLATILE);
  case CONTEXT_ATOMIC: return make_bool(op->state & NODE_IS_ATOMIC);
  case CONTEXT_ALIGNMENT: return make_number((int64_t)get_alignment(op));
  default: return make_bool(frame->runtime->context->is_big_endian);
  }
}
