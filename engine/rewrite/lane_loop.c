#include "engine/rewrite/lane_loop.h"

#include "engine/builder/vector.h"
#include "engine/rewrite/evaluate.h"
#include "engine/rewrite/modifier.h"
#include "engine/runtime/inherit.h"
#include "engine/runtime/match_names.h"
#include "engine/runtime/typing.h"

enum { MAX_OPERANDS = 8 };

/* An operand is the iteration's fragment of `whole`, or else the value of `node`. */
typedef struct {
  Node *whole;
  const RuleExpr *node;
  Type *type; /* in the sample */
} LoopOperand;

typedef struct {
  Frame *f;
  int32_t counter;
  const RuleExpr *offset; /* the offset, which may differ in each iteration */
  LoopOperand sources[MAX_OPERANDS];
  uint32_t count, lanes;
  InstructionSpec spec;
  Node sample;       /* the last operation that was typed, or has no type */
  const Node *legal; /* a node like the sample, once there is one */
} LaneLoop;

static bool is_counter(const LaneLoop *loop, const RuleExpr *expr) {
  return expr->kind == EXPR_VARIABLE && expr->value == loop->counter;
}

static bool is_counter_fragment(const LaneLoop *loop, const RuleExpr *expr) {
  const RuleExpr *base = get_child(loop->f, expr, 0);
  return expr->kind == EXPR_FRAGMENT && base->kind == EXPR_VARIABLE && is_counter(loop, base + 1);
}

static bool add_source(LaneLoop *loop, Node *whole, const RuleExpr *expr) {
  if (loop->count == MAX_OPERANDS)
    return false;
  loop->sources[loop->count++] = (LoopOperand){whole, expr, nullptr};
  return true;
}

static bool add_operand(LaneLoop *loop, const RuleExpr *expr) {
  const RuleExpr *inner = get_child(loop->f, expr, 0);
  if (is_counter_fragment(loop, expr) && loop->f->variables[inner->value].tag == VALUE_NODE)
    return add_source(loop, loop->f->variables[inner->value].value, nullptr);
  if (!is_spread(expr))
    return add_source(loop, nullptr, expr);
  if (expr->kind != EXPR_COMPREHENSION || expr->count != 2 || inner->kind != EXPR_VARIABLE ||
      !is_counter_fragment(loop, inner + 1) ||
      get_child(loop->f, inner + 1, 0)->value != expr->value)
    return false;
  RuleValue pack = loop->f->variables[inner->value];
  bool fits = pack.tag == VALUE_LIST;
  for (uint32_t k = 0; fits && k < pack.size; k++)
    fits = pack.items[k].tag == VALUE_NODE && add_source(loop, pack.items[k].value, nullptr);
  return fits;
}

static bool add_modifier(LaneLoop *loop, const RuleExpr *expr) {
  const RuleExpr *inner = get_child(loop->f, expr, 0);
  loop->offset = expr->kind == MODIFIER_AT ? expr : loop->offset;
  return expr->kind == MODIFIER_AT || expr->kind == MODIFIER_FLAGS ||
         (!inner->count && !is_counter(loop, inner));
}

static bool is_access(const Node *op) { return op->op == OP_LOAD || op->op == OP_STORE; }

/* An intrinsic may need a constant, and only a fragment of a constant is always one. */
static bool is_typed_by_types_alone(const LaneLoop *loop, const Node *op) {
  bool pure_intrinsic =
      op->op >= OP_FIRST_NAMED &&
      !(get_operation(loop->f->runtime->context, op->op)->traits & (TRAIT_READS | TRAIT_EFFECT));
  for (uint32_t k = 0; pure_intrinsic && k < loop->count; k++)
    pure_intrinsic = loop->sources[k].whole;
  return op->op <= OP_INSERTELEMENT || op->op == OP_FREEZE || is_access(op) || pure_intrinsic;
}

static bool is_legal_by_types_alone(const LaneLoop *loop) {
  bool legal = !get_operation(loop->f->runtime->context, loop->sample.op)->matchers[PHASE_FORBID];
  for (uint32_t k = 0; k < loop->count; k++)
    legal &= !loop->sources[k].type->rule_kinds && !is_aggregate(loop->sources[k].type);
  return legal;
}

static Node *infer_sample(LaneLoop *loop, const RuleValue *operands) {
  Node *op = infer_instruction_types(loop->f, &loop->spec, operands, loop->count);
  loop->sample.type = nullptr;
  loop->legal = nullptr;
  if (!op || !inherit_attributes_of_match(loop->f, op, &loop->spec))
    return nullptr;
  if (is_typed_by_types_alone(loop, op)) {
    loop->sample = *op;
    for (uint32_t k = 0; k < loop->count; k++)
      loop->sources[k].type = op->args[k]->type;
  }
  return op;
}

static Node *copy_sample(LaneLoop *loop, const RuleValue *operands) {
  const Node *sample = &loop->sample;
  uint32_t count = loop->count;
  Node *op = create_node(loop->f->runtime->graph, NODE_PENDING, sample->op, sample->type, count);
  for (Node **arg = op->args, **end = arg + count; arg < end; arg++)
    *arg = operands++->value;
  if (is_access(sample))
    return inherit_attributes_of_match(loop->f, op, &loop->spec) ? op : nullptr;
  op->predicate = sample->predicate;
  op->flags = sample->flags;
  op->state = sample->state;
  op->source_instruction = sample->source_instruction;
  return op;
}

static Node *run_iteration(LaneLoop *loop, int64_t i) {
  Frame *frame = loop->f;
  Runtime *runtime = frame->runtime;
  Builder *builder = runtime->builder;
  frame->variables[loop->counter] = make_number(i);
  if (i && loop->offset && !eval_modifier(frame, loop->offset, &loop->spec))
    return nullptr;
  RuleValue operands[MAX_OPERANDS];
  bool same = loop->sample.type;
  RuleValue *item = operands;
  for (const LoopOperand *s = loop->sources, *end = s + loop->count; s < end; s++, item++)
    if (s->whole) { /* its fragments all have one type */
      *item = (RuleValue){.tag = VALUE_NODE,
                          .value = get_fragment(builder, s->whole, (uint64_t)i, loop->lanes)};
      if (!item->value)
        return nullptr;
    } else {
      if ((*item = eval(frame, s->node)).tag == VALUE_FAILED)
        return nullptr;
      same = same && item->tag == VALUE_NODE && item->value->type == s->type;
    }
  Node *op = same ? copy_sample(loop, operands) : infer_sample(loop, operands);
  if (op && loop->legal)
    return emit_legal_node(builder, op, loop->legal);
  Node *result = emit_node(builder, op);
  if (result && op->kind == NODE_OPERATION && loop->sample.type && is_legal_by_types_alone(loop))
    loop->legal = op;
  return result;
}

bool try_lane_loop(Frame *frame, const RuleExpr *loop, int64_t count) {
  const RuleExpr *body = get_child(frame, loop, 1);
  const RuleExpr *expr =
      body->kind == EXPR_BLOCK && body->count == 1 ? get_child(frame, body, 0) : body;
  LaneLoop r;
  r.f = frame;
  r.counter = loop->value;
  r.offset = nullptr;
  r.count = r.lanes = 0;
  r.sample.type = nullptr;
  frame->variables[r.counter] = make_number(0);
  bool fits = loop->count == 2 && expr->kind == EXPR_EMIT;
  for (uint32_t i = 0; fits && i < expr->count; i++)
    fits = (i < expr->sub ? add_modifier : add_operand)(&r, get_child(frame, expr, i));
  if (!fits)
    return false;
  bool going = eval_instruction_spec(frame, expr, &r.spec);
  for (uint32_t k = 0; going && k < r.count && !r.lanes; k++)
    r.lanes = r.sources[k].whole ? get_fragment_lane_count(frame) : 0;
  for (int64_t i = 0; going && i < count; i++) {
    Node *result = run_iteration(&r, i);
    going = result;
    if (loop->kind == EXPR_COMPREHENSION)
      APPEND(frame->runtime->stack, make_node_value(result));
  }
  if (!going && expr != body)
    set_failure_location(frame->runtime->context, frame->rule, expr->line);
  return true;
}
