/* Intrinsics that search or combine whole vectors, and those on matrices. Where LLVM leaves the
 * order of a sum or a count of lanes open, the plainest one is taken. */
#include "src/prove/semantics.h"

static unsigned get_constant_operand(const Instruction *in, unsigned from_end) {
  return (unsigned)LLVMConstIntGetZExtValue(LLVMGetOperand(in->ref, in->count - from_end));
}

void count_zero_lanes(SmtContext *smt, const Instruction *in, const Lane *on, Term none) {
  Z3_context z = smt->z;
  Value v = in->operands[0];
  Lane r = in->result.lanes[0];
  unsigned width = get_term_width(z, r.bits);
  r.bits = mk_resize(z, none, width, false);
  r.poison = is_bit_set(z, in->operands[1].lanes->bits, 0);
  for (unsigned k = v.count; k--;) {
    Term active = on ? is_bit_set(z, on[k].bits, 0) : Z3_mk_true(z);
    r = mk_lane_ite(smt, mk_and(z, active, mk_not(z, is_zero(z, v.lanes[k].bits))),
                    (Lane){mk_number(z, width, k), Z3_mk_false(z), r.type, 0}, r);
    add_poison_condition(smt, &r, mk_and(z, active, v.lanes[k].poison));
    add_poison_condition(smt, &r, on ? on[k].poison : r.poison);
  }
  in->result.lanes[0] = r;
}

static void run_compress(SymbolicState *state, const Instruction *in) {
  SmtContext *smt = state->smt;
  Z3_context z = smt->z;
  Value v = in->operands[0], r = in->result;
  Term next = mk_number(z, 16, 0);
  memcpy(r.lanes, in->operands[2].lanes, r.count * sizeof(Lane));
  for (unsigned k = 0; k < v.count; k++) {
    Lane on = in->operands[1].lanes[k];
    add_undefined_condition(state, on.poison);
    for (unsigned j = 0; j <= k; j++)
      r.lanes[j] = mk_lane_ite(
          smt, mk_and(z, is_bit_set(z, on.bits, 0), mk_eq(z, next, mk_number(z, 16, j))),
          v.lanes[k], r.lanes[j]);
    next = BV(add, next, mk_resize(z, on.bits, 16, false));
  }
}

static void run_last_active(SmtContext *smt, const Instruction *in) {
  Lane r = in->operands[2].lanes[0];
  for (unsigned k = 0; k < in->operands[0].count; k++) {
    Lane on = in->operands[1].lanes[k];
    r = mk_lane_ite(smt, is_bit_set(smt->z, on.bits, 0), in->operands[0].lanes[k], r);
    add_poison_condition(smt, &r, on.poison);
  }
  in->result.lanes[0] = r;
}

static void run_match(SmtContext *smt, const Instruction *in) {
  Z3_context z = smt->z;
  for (unsigned k = 0; k < in->result.count; k++) {
    Lane x = in->operands[0].lanes[k], on = in->operands[2].lanes[k], *r = &in->result.lanes[k];
    Term found = Z3_mk_false(z), active = is_bit_set(z, on.bits, 0);
    for (unsigned j = 0; j < in->operands[1].count; j++) {
      found = mk_or(z, found, mk_eq(z, x.bits, in->operands[1].lanes[j].bits));
      add_poison_condition(smt, &x, in->operands[1].lanes[j].poison);
    }
    r->bits = mk_bit(z, mk_and(z, active, found));
    r->poison = mk_or(z, on.poison, mk_and(z, active, x.poison));
  }
}

static void run_dependence_mask(SmtContext *smt, const Instruction *in) {
  Z3_context z = smt->z;
  Lane first = in->operands[0].lanes[0], second = in->operands[1].lanes[0];
  Term distance = BV(sub, second.bits, first.bits);
  if (strstr(in->step.name, ".raw."))
    distance = mk_ite(z, is_negative(z, distance), BV(neg, distance), distance);
  distance = mk_resize(z, distance, 128, true);
  Term size = mk_resize(z, in->operands[2].lanes->bits, 128, false);
  for (unsigned k = 0; k < in->result.count; k++) {
    Term safe = mk_or(z, BV(sle, distance, mk_number(z, 128, 0)),
                      BV(slt, BV(mul, size, mk_number(z, 128, k)), distance));
    in->result.lanes[k].bits = mk_bit(z, safe);
    in->result.lanes[k].poison = mk_or(z, first.poison, second.poison);
  }
}

static void multiply_matrices(SymbolicState *state, const Instruction *in) {
  unsigned rows = get_constant_operand(in, 3), inner = get_constant_operand(in, 2);
  bool is_float = get_mantissa_width(in->result.lanes->type);
  for (unsigned k = 0; k < in->result.count; k++)
    for (unsigned i = 0; i < inner; i++) {
      Lane product = run_binary(state, is_float ? "fmul" : "mul", in->step.flags,
                                in->operands[0].lanes[i * rows + k % rows],
                                in->operands[1].lanes[k / rows * inner + i]);
      in->result.lanes[k] = !i ? product
                               : run_binary(state, is_float ? "fadd" : "add", in->step.flags,
                                            in->result.lanes[k], product);
    }
}

bool run_vector_instruction(SymbolicState *state, const Instruction *in) {
  SmtContext *smt = state->smt;
  Z3_context z = smt->z;
  const Step *step = &in->step;
  Lane *r = in->result.lanes;
  if (has_name(step, "@experimental.cttz.elts")) {
    count_zero_lanes(smt, in, nullptr, mk_number(z, 32, in->operands[0].count));
  } else if (has_name(step, "@experimental.vector.compress")) {
    run_compress(state, in);
  } else if (has_name(step, "@experimental.vector.extract.last.active")) {
    run_last_active(smt, in);
  } else if (has_name(step, "@experimental.vector.match")) {
    run_match(smt, in);
  } else if (is_listed(step->name, "@loop.dependence.war.mask @loop.dependence.raw.mask")) {
    run_dependence_mask(smt, in);
  } else if (has_name(step, "@experimental.get.vector.length") && !get_constant_operand(in, 1)) {
    Lane count = in->operands[0].lanes[0];
    count.bits =
        mk_saturate(z, mk_resize(z, count.bits, get_term_width(z, count.bits) + 1, 0), 32, false);
    *r = run_binary(state, "@umin", 0, in->operands[1].lanes[0], count);
  } else if (is_listed(step->name, "@vector.partial.reduce.add @vector.partial.reduce.fadd")) {
    memcpy(r, in->operands[0].lanes, in->result.count * sizeof(Lane));
    for (unsigned k = 0, n = in->result.count; k < in->operands[1].count; k++)
      r[k % n] = run_binary(state, strrchr(step->name, '.') + 1, step->flags, r[k % n],
                            in->operands[1].lanes[k]);
  } else if (has_name(step, "@matrix.transpose")) {
    unsigned rows = get_constant_operand(in, 2), columns = get_constant_operand(in, 1);
    for (unsigned k = 0; k < in->result.count; k++)
      r[k % rows * columns + k / rows] = in->operands[0].lanes[k];
  } else if (has_name(step, "@matrix.multiply")) {
    multiply_matrices(state, in);
  } else {
    return false;
  }
  return true;
}
