/* The llvm.vp intrinsics: a plain operation on the lanes that a mask and a count leave on. */
#include "src/prove/semantics.h"

static Term is_below(Z3_context z, unsigned k, Lane count) {
  return BV(ult, mk_number_like(z, count.bits, k), count.bits);
}

/* The mask with the lanes from `count` on cleared. */
static Value get_active_mask(SymbolicState *state, Value mask, Lane count) {
  SmtContext *smt = state->smt;
  Z3_context z = smt->z;
  add_undefined_condition(state, mk_or(z, count.poison, is_below(z, mask.count, count)));
  Value on = {NEW(&smt->arena, Lane, mask.count), mask.count};
  for (unsigned k = 0; k < on.count; k++)
    on.lanes[k] = mk_lane_ite(smt, is_below(z, k, count), mask.lanes[k],
                              (Lane){mk_number(z, 1, 0), Z3_mk_false(z), mask.lanes->type, 0});
  return on;
}

static void poison_inactive_lanes(SmtContext *smt, Value result, Value on) {
  for (unsigned k = 0; k < on.count; k++)
    add_poison_condition(smt, &result.lanes[k],
                         mk_or(smt->z, on.lanes[k].poison, is_zero(smt->z, on.lanes[k].bits)));
}

static void run_reduction(SymbolicState *state, const Instruction *in, const char *word, Value on) {
  SmtContext *smt = state->smt;
  Lane r = in->operands[0].lanes[0];
  for (unsigned k = 0; k < on.count; k++) {
    Lane next =
        run_binary(state, get_reduction_opcode(word), in->step.flags, r, in->operands[1].lanes[k]);
    r = mk_lane_ite(smt, is_bit_set(smt->z, on.lanes[k].bits, 0), next, r);
    add_poison_condition(smt, &r, on.lanes[k].poison);
  }
  in->result.lanes[0] = r;
}

static void access_memory(SymbolicState *state, const Instruction *in, const char *word, Value on) {
  SmtContext *smt = state->smt;
  Z3_context z = smt->z;
  bool writes = !in->result.count;
  Value pointers = in->operands[writes], result = {in->result.lanes, writes ? 0 : on.count};
  if (strstr(word, "strided")) {
    Lane base = pointers.lanes[0], stride = in->operands[writes + 1].lanes[0];
    pointers = (Value){NEW(&smt->arena, Lane, on.count), on.count};
    for (unsigned k = 0; k < on.count; k++)
      pointers.lanes[k] = add_stride(smt, base, stride, true, k);
  }
  /* A first-fault load may stop after its first lane. That is the one outcome known here. */
  if (!strcmp(word, "load.ff")) {
    for (unsigned k = 1; k < on.count; k++)
      on.lanes[k] = (Lane){mk_number(z, 1, 0), Z3_mk_false(z), on.lanes->type, 0};
    Term count = in->operands[in->count - 1].lanes->bits;
    in->result.lanes[on.count].bits = mk_resize(z, mk_bit(z, mk_not(z, is_zero(z, count))), 32, 0);
  }
  Value unread = {NEW(&smt->arena, Lane, on.count), result.count};
  memcpy(unread.lanes, result.lanes, result.count * sizeof(Lane));
  bool in_place = is_listed(word, "load load.ff store");
  Value loads[] = {pointers, on, unread}, stores[] = {in->operands[0], pointers, on};
  const char *name = in_place ? "@masked.load" : "@masked.gather";
  run_operation(state,
                &(Instruction){in->ref, {.name = name}, writes ? stores : loads, 3, result, 0});
  if (!writes)
    poison_inactive_lanes(smt, result, on);
}

static Lane select_lane(SmtContext *smt, Value v, Term index) {
  Lane r = v.lanes[0];
  r.poison = Z3_mk_true(smt->z);
  for (unsigned k = 0; k < v.count; k++)
    r = mk_lane_ite(smt, mk_eq(smt->z, index, mk_number_like(smt->z, index, k)), v.lanes[k], r);
  return r;
}

static void run_splice(SymbolicState *state, const Instruction *in) {
  SmtContext *smt = state->smt;
  Z3_context z = smt->z;
  Term offset = in->operands[2].lanes->bits, length = in->operands[4].lanes->bits;
  get_active_mask(state, in->operands[3], in->operands[4].lanes[0]);
  add_undefined_condition(state,
                          mk_or(z, BV(sge, offset, length), BV(slt, offset, BV(neg, length))));
  Term first = mk_ite(z, is_negative(z, offset), BV(add, length, offset), offset);
  for (unsigned k = 0; k < in->result.count; k++) {
    Term at = BV(add, first, mk_number_like(z, first, k));
    in->result.lanes[k] =
        mk_lane_ite(smt, BV(ult, at, length), select_lane(smt, in->operands[0], at),
                    select_lane(smt, in->operands[1], BV(sub, at, length)));
  }
  poison_inactive_lanes(smt, in->result,
                        get_active_mask(state, in->operands[3], in->operands[5].lanes[0]));
}

static void run_select(SymbolicState *state, const Instruction *in, bool merges) {
  SmtContext *smt = state->smt;
  Lane count = in->operands[3].lanes[0];
  Value on = get_active_mask(state, in->operands[0], count);
  run_operation(state, &(Instruction){in->ref,
                                      {.name = "select", .flags = in->step.flags},
                                      (Value[]){on, in->operands[1], in->operands[2]},
                                      3,
                                      in->result,
                                      0});
  for (unsigned k = 0; k < on.count && !merges; k++)
    add_poison_condition(smt, &in->result.lanes[k], mk_not(smt->z, is_below(smt->z, k, count)));
}

bool run_predicated_instruction(SymbolicState *state, const Instruction *in) {
  SmtContext *smt = state->smt;
  Z3_context z = smt->z;
  const char *word = strstr(in->step.name, "vp.");
  if (!word)
    return false;
  word += strlen("vp.");
  if (is_listed(word, "select merge splice")) {
    if (word[1] == 'p')
      run_splice(state, in);
    else
      run_select(state, in, *word == 'm');
    return true;
  }
  Lane count = in->operands[in->count - 1].lanes[0];
  Value on = get_active_mask(state, in->operands[in->count - 2], count);
  if (strstr(word, "reduce.")) {
    run_reduction(state, in, word + strlen("reduce."), on);
  } else if (is_listed(word, "load load.ff store gather scatter strided.load strided.store")) {
    access_memory(state, in, word, on);
  } else if (!strcmp(word, "cttz.elts")) {
    count_zero_lanes(smt, in, on.lanes, count.bits);
  } else if (!strcmp(word, "reverse")) {
    for (unsigned k = 0; k < on.count; k++)
      in->result.lanes[k] =
          select_lane(smt, in->operands[0], BV(sub, count.bits, mk_number(z, 32, k + 1)));
    poison_inactive_lanes(smt, in->result, on);
  } else {
    Instruction plain = *in;
    plain.step.name = !strcmp(word, "roundtozero") ? "@trunc" : get_base_name(smt, word);
    plain.count -= 2;
    plain.enabled = on.lanes;
    if (!run_operation(state, &plain))
      return false;
    poison_inactive_lanes(smt, in->result, on);
  }
  return true;
}
