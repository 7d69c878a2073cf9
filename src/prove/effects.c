/* The semantics of external effects: calls, allocations, variadic arguments and object sizes. */
#include "engine/support/allocator.h"
#include "src/prove/semantics.h"

Lane resize_count(SymbolicState *state, Lane count, unsigned width) {
  add_undefined_condition(
      state, mk_not(state->smt->z, fits_in_width(state->smt->z, count.bits, width, false)));
  count.bits = mk_resize(state->smt->z, count.bits, width, false);
  return count;
}

/* The input's allocations are effects that the output must repeat. Any more are stack slots. */
static void run_alloca(SymbolicState *state, const Instruction *in) {
  SmtContext *smt = state->smt;
  Z3_context z = smt->z;
  Lane *r = in->result.lanes;
  uint64_t size = LLVMABISizeOfType(smt->layout, LLVMGetAllocatedType(in->ref));
  LLVMValueRef count = LLVMGetOperand(in->ref, 0);
  const SymbolicState *original = state->original;
  if (original && LLVMIsAConstantInt(count) &&
      (state->effects.count >= original->effects.count ||
       strcmp(original->effects.items[state->effects.count].name, "alloca") != 0)) {
    APPEND(state->slots,
           ((StackSlot){size * LLVMConstIntGetZExtValue(count), LLVMGetAlignment(in->ref)}));
    r->slot = (unsigned)state->slots.count;
    return;
  }
  Lane *bytes = NEW(&smt->arena, Lane, 1);
  *bytes = resize_count(state, in->operands[0].lanes[0], get_term_width(z, r->bits));
  bytes->bits = BV(mul, bytes->bits, mk_number_like(z, r->bits, (int64_t)size));
  Term which = mk_number(z, 32, (int64_t)state->effects.count);
  r->bits = mk_uninterpreted(smt, "alloca", &which, 1, get_term_width(z, r->bits));
  APPEND(state->effects, ((Effect){"alloca", state->guard, {bytes, 1}}));
}

static void run_call(SymbolicState *state, const Instruction *in) {
  SmtContext *smt = state->smt;
  Effect effect = {in->step.name, state->guard, {nullptr, 0}};
  size_t length, total = 0;
  require_operands_aligned(state, in);
  if (has_name(&in->step, "call"))
    effect.name = LLVMGetValueName2(LLVMGetCalledValue(in->ref), &length);
  for (unsigned i = 0; i < in->count; i++)
    total += in->operands[i].count;
  Lane *lanes = effect.operands.lanes = NEW(&smt->arena, Lane, total + 1);
  for (unsigned i = 0; i < in->count; i++)
    for (unsigned k = 0; k < in->operands[i].count; k++)
      lanes[effect.operands.count++] = in->operands[i].lanes[k];
  if (has_name(&in->step, "@load.relative")) {
    add_undefined_condition(state, mk_not(smt->z, fits_in_width(smt->z, lanes[1].bits, 32, true)));
    lanes[1].bits = mk_resize(smt->z, lanes[1].bits, 32, true);
  } else if (has_name(&in->step, "@coro.alloca.alloc")) {
    for (unsigned k = 0; k < in->operands[0].count; k++)
      lanes[k] = resize_count(state, lanes[k], 32);
  } else if (*in->step.name == '@') {
    lanes[2] = resize_count(state, lanes[2], get_term_width(smt->z, lanes[0].bits));
  }
  for (unsigned k = 0; k < in->result.count; k++) {
    Term which[] = {mk_number(smt->z, 32, (int64_t)state->effects.count), mk_number(smt->z, 32, k)};
    Lane *r = &in->result.lanes[k];
    r->bits = mk_uninterpreted(smt, "returned", which, 2, get_term_width(smt->z, r->bits));
  }
  APPEND(state->effects, effect);
}

/* Variadic arguments lie one after another. An integer fills a power of two of bytes, or whole
 * words if it is longer than a pointer. */
static void run_va_arg(SymbolicState *state, const Instruction *in) {
  Z3_context z = state->smt->z;
  Term list = in->operands[0].lanes->bits;
  unsigned word = get_term_width(z, list) / 8;
  Term area = mk_uninterpreted(state->smt, "arguments", &list, 1, 8 * word);
  for (unsigned k = 0; k < in->result.count; k++) {
    Lane *r = &in->result.lanes[k];
    unsigned size = 1;
    while (8 * size < get_term_width(z, r->bits))
      size += size < word ? size : word;
    Term bits = read_bytes(state, mk_offset(z, area, state->variadic_bytes), size);
    r->bits = mk_extract(z, bits, 0, get_term_width(z, r->bits));
    state->variadic_bytes += size;
  }
}

/* The size is any number, the same for both functions; one that does not fit reads as unknown. */
static void run_objectsize(SymbolicState *state, const Instruction *in) {
  Z3_context z = state->smt->z;
  Term keys[4];
  for (unsigned i = 0; i < COUNT_OF(keys); i++)
    keys[i] = in->operands[i].lanes->bits;
  Term size =
      mk_uninterpreted(state->smt, "objectsize", keys, COUNT_OF(keys), get_term_width(z, *keys));
  Term *r = &in->result.lanes->bits;
  unsigned width = get_term_width(z, *r);
  Term known =
      mk_and(z, fits_in_width(z, size, width, false), mk_ne(z, size, mk_number_like(z, size, -1)));
  *r = mk_ite(z, known, mk_resize(z, size, width, false), mk_number(z, width, -1));
}

bool run_effect_instruction(SymbolicState *state, const Instruction *in) {
  const Step *step = &in->step;
  if (has_name(step, "alloca"))
    run_alloca(state, in);
  else if (is_listed(step->name,
                     "call @memcpy @memmove @memcpy.inline @memset @memset.inline @load.relative "
                     "@coro.alloca.alloc") ||
           strstr(step->name, ".element.unordered.atomic"))
    run_call(state, in);
  else if (has_name(step, "va_arg"))
    run_va_arg(state, in);
  else if (has_name(step, "@objectsize"))
    run_objectsize(state, in);
  else
    return false;
  return true;
}
