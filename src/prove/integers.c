/* One lane of each integer operation, as the LangRef defines it. Overflow, saturation and fixed
 * point are stated in an integer wide enough for the exact result. */
#include "engine/support/allocator.h"
#include "src/prove/semantics.h"

typedef Term (*Binary)(Z3_context z, Term a, Term b);

/* "add", "sub" or "mul" without wrapping, as a signed number. */
static Term mk_exact_result(Z3_context z, const char *name, Term a, Term b, bool is_signed) {
  Binary operation = *name == 'a' ? Z3_mk_bvadd : *name == 's' ? Z3_mk_bvsub : Z3_mk_bvmul;
  unsigned width = *name == 'm' ? 2 * get_term_width(z, a) + !is_signed : get_term_width(z, a) + 2;
  return operation(z, mk_resize(z, a, width, is_signed), mk_resize(z, b, width, is_signed));
}

static Term overflows(Z3_context z, const char *name, Term a, Term b, bool is_signed) {
  return mk_not(z, fits_in_width(z, mk_exact_result(z, name, a, b, is_signed), get_term_width(z, a),
                                 is_signed));
}

static Term is_shift_out_of_range(Z3_context z, Term count) {
  return BV(ugt, count, mk_number_like(z, count, get_term_width(z, count) - 1));
}

static Term shifts_out(Z3_context z, Term a, Term count, bool is_signed) {
  return mk_ne(z, a, (is_signed ? Z3_mk_bvashr : Z3_mk_bvlshr)(z, BV(shl, a, count), count));
}

static void check_division(SymbolicState *state, Lane x, Lane y, bool is_signed) {
  Z3_context z = state->smt->z;
  add_undefined_condition(state, mk_or(z, y.poison, is_zero(z, y.bits)));
  unsigned width = get_term_width(z, x.bits);
  Term least = mk_or(z, x.poison, mk_eq(z, BV(not, x.bits), mk_low_ones(z, width, width - 1)));
  if (is_signed)
    add_undefined_condition(state, mk_and(z, least, mk_eq(z, y.bits, mk_number(z, width, -1))));
}

/* When one of the step's flags makes its result poison. */
static Term violates_flags(Z3_context z, const Step *step, Term x, Term y) {
  Term broken = Z3_mk_false(z), r = step->results->bits;
  for (int is_signed = 0; is_signed < 2; is_signed++)
    if (step->flags & (is_signed ? FLAG_NSW : FLAG_NUW))
      broken = mk_or(z, broken,
                     has_name(step, "shl") ? shifts_out(z, x, y, is_signed)
                                           : overflows(z, step->name, x, y, is_signed));
  if (step->flags & FLAG_DISJOINT)
    return mk_not(z, is_zero(z, BV(and, x, y)));
  if (!(step->flags & FLAG_EXACT))
    return broken;
  if (is_listed(step->name, "lshr ashr"))
    return mk_ne(z, x, BV(shl, r, y));
  return mk_not(z, is_zero(z, has_name(step, "udiv") ? BV(urem, x, y) : BV(srem, x, y)));
}

static bool run_arithmetic(SymbolicState *state, const Step *step) {
  static const struct {
    const char *name;
    Binary make;
  } all[] = {{"add", Z3_mk_bvadd},   {"sub", Z3_mk_bvsub},   {"mul", Z3_mk_bvmul},
             {"udiv", Z3_mk_bvudiv}, {"sdiv", Z3_mk_bvsdiv}, {"urem", Z3_mk_bvurem},
             {"srem", Z3_mk_bvsrem}, {"shl", Z3_mk_bvshl},   {"lshr", Z3_mk_bvlshr},
             {"ashr", Z3_mk_bvashr}, {"and", Z3_mk_bvand},   {"or", Z3_mk_bvor},
             {"xor", Z3_mk_bvxor}};
  Z3_context z = state->smt->z;
  for (size_t i = 0; i < COUNT_OF(all); i++) {
    if (!has_name(step, all[i].name))
      continue;
    Lane x = step->operands[0], y = step->operands[1];
    step->results->bits = all[i].make(z, x.bits, y.bits);
    add_poison_condition(state->smt, step->results, violates_flags(z, step, x.bits, y.bits));
    if (is_listed(step->name, "shl lshr ashr"))
      add_poison_condition(state->smt, step->results, is_shift_out_of_range(z, y.bits));
    if (is_listed(step->name, "udiv sdiv urem srem"))
      check_division(state, x, y, *step->name == 's');
    return true;
  }
  return false;
}

static Term compare(SmtContext *smt, const Step *step) {
  static const Binary predicates[] = {mk_eq,       mk_ne,       Z3_mk_bvugt, Z3_mk_bvuge,
                                      Z3_mk_bvult, Z3_mk_bvule, Z3_mk_bvsgt, Z3_mk_bvsge,
                                      Z3_mk_bvslt, Z3_mk_bvsle};
  Z3_context z = smt->z;
  Term x = step->operands[0].bits, y = step->operands[1].bits;
  if (step->flags & FLAG_SAMESIGN)
    add_poison_condition(smt, step->results, is_negative(z, BV(xor, x, y)));
  return mk_bit(z, predicates[step->predicate - LLVMIntEQ](z, x, y));
}

static Term run_cast(SmtContext *smt, const Step *step) {
  Z3_context z = smt->z;
  Term x = step->operands[0].bits;
  unsigned width = get_term_width(z, step->results->bits);
  if (step->operands[0].slot)
    mark_unsupported(smt, "the address of a stack slot");
  if (step->flags & FLAG_NUW)
    add_poison_condition(smt, step->results, mk_not(z, fits_in_width(z, x, width, false)));
  if (step->flags & FLAG_NSW)
    add_poison_condition(smt, step->results, mk_not(z, fits_in_width(z, x, width, true)));
  if (step->flags & FLAG_NNEG)
    add_poison_condition(smt, step->results, is_negative(z, x));
  return mk_resize(z, x, width, has_name(step, "sext"));
}

static Term count_bits(SmtContext *smt, const Step *step) {
  Z3_context z = smt->z;
  Term x = step->operands[0].bits;
  unsigned width = get_term_width(z, x), enough = 32 - (unsigned)__builtin_clz(width);
  Term count = mk_number(z, enough, has_name(step, "@ctpop") ? 0 : width);
  for (unsigned i = width; i--;)
    if (has_name(step, "@ctpop"))
      count = BV(add, count, mk_resize(z, mk_extract(z, x, i, 1), enough, false));
    else
      count = mk_ite(z, is_bit_set(z, x, has_name(step, "@cttz") ? i : width - 1 - i),
                     mk_number(z, enough, i), count);
  if (step->count > 1)
    add_poison_condition(smt, step->results,
                         mk_and(z, is_bit_set(z, step->operands[1].bits, 0), is_zero(z, x)));
  return mk_resize(z, count, width, false);
}

static Term mk_reverse(Z3_context z, Term x, unsigned unit) {
  Term result = nullptr;
  for (unsigned low = 0; low < get_term_width(z, x); low += unit)
    result = mk_concat(z, result, mk_extract(z, x, low, unit));
  return result;
}

static Term mk_min_max(SmtContext *smt, const char *name, Term x, Term y) {
  Term less = (name[1] == 's' ? Z3_mk_bvslt : Z3_mk_bvult)(smt->z, x, y);
  return strstr(name, "min") ? mk_ite(smt->z, less, x, y) : mk_ite(smt->z, less, y, x);
}

static Term mk_funnel_shift(Z3_context z, const Step *step) {
  unsigned width = get_term_width(z, step->results->bits);
  Term pair = mk_concat(z, step->operands[0].bits, step->operands[1].bits);
  Term count =
      mk_resize(z, BV(urem, step->operands[2].bits, mk_number(z, width, width)), 2 * width, false);
  return has_name(step, "@fshl") ? mk_extract(z, BV(shl, pair, count), width, width)
                                 : mk_extract(z, BV(lshr, pair, count), 0, width);
}

/* The LangRef leaves the direction of rounding open. This is LLVM's own: toward minus infinity. */
static Term mk_fixed_point(SymbolicState *state, const Step *step, bool is_signed) {
  Z3_context z = state->smt->z;
  Term x = step->operands[0].bits, y = step->operands[1].bits, r;
  unsigned width = get_term_width(z, x), scale = 0;
  Z3_get_numeral_uint(z, step->operands[2].bits, &scale);
  if (step->name[2] == 'm') {
    r = mk_exact_result(z, "mul", x, y, is_signed);
    r = BV(ashr, r, mk_number_like(z, r, scale));
  } else {
    add_undefined_condition(state, mk_or(z, step->operands[1].poison, is_zero(z, y)));
    x = mk_resize(z, x, width + scale + 1, is_signed);
    x = BV(shl, x, mk_number_like(z, x, scale));
    y = mk_resize(z, y, width + scale + 1, is_signed);
    Term down = mk_and(z, mk_not(z, is_zero(z, BV(srem, x, y))), is_negative(z, BV(xor, x, y)));
    r = BV(sub, BV(sdiv, x, y), mk_resize(z, mk_bit(z, down), width + scale + 1, false));
  }
  if (strstr(step->name, ".sat"))
    return mk_saturate(z, r, width, is_signed);
  add_undefined_condition(state, mk_not(z, fits_in_width(z, r, width, is_signed)));
  if (step->name[2] == 'd' && is_signed) /* poison may be a number that overflows */
    add_undefined_condition(
        state, mk_and(z, step->operands[0].poison, is_zero(z, BV(not, step->operands[1].bits))));
  return mk_extract(z, r, 0, width);
}

static Term mk_carryless_product(Z3_context z, Term x, Term y) {
  Term zero = mk_number_like(z, x, 0), r = zero;
  for (unsigned i = 0; i < get_term_width(z, x); i++)
    r = BV(xor, r, mk_ite(z, is_bit_set(z, y, i), BV(shl, x, mk_number_like(z, x, i)), zero));
  return r;
}

static Term mk_binary_intrinsic(SymbolicState *state, const Step *step, Term x, Term y) {
  SmtContext *smt = state->smt;
  Z3_context z = smt->z;
  bool is_signed = step->name[1] == 's';
  unsigned width = get_term_width(z, step->results->bits);
  if (has_name(step, "icmp"))
    return compare(smt, step);
  if (has_name(step, "@abs")) {
    add_poison_condition(smt, step->results,
                         mk_and(z, is_bit_set(z, y, 0), is_negative(z, BV(and, x, BV(neg, x)))));
    return mk_ite(z, is_negative(z, x), BV(neg, x), x);
  }
  if (is_listed(step->name, "@umin @umax @smin @smax"))
    return combine_as_set(smt, mk_min_max, step->name, x, y);
  if (is_listed(step->name, "@ucmp @scmp"))
    return mk_ite(z, (is_signed ? Z3_mk_bvslt : Z3_mk_bvult)(z, x, y), mk_number(z, width, -1),
                  mk_resize(z, mk_bit(z, mk_ne(z, x, y)), width, false));
  if (is_listed(step->name, "@fshl @fshr"))
    return mk_funnel_shift(z, step);
  if (is_listed(step->name, "@uadd.sat @sadd.sat @usub.sat @ssub.sat"))
    return mk_saturate(z, mk_exact_result(z, step->name + 2, x, y, is_signed), width, is_signed);
  if (is_listed(step->name, "@ushl.sat @sshl.sat")) {
    add_poison_condition(smt, step->results, is_shift_out_of_range(z, y));
    Term wide =
        BV(shl, mk_resize(z, x, 2 * width + 1, is_signed), mk_resize(z, y, 2 * width + 1, 0));
    return mk_saturate(z, wide, width, is_signed);
  }
  if (strstr(step->name, ".with.overflow")) {
    step->results[1].bits = mk_bit(z, overflows(z, step->name + 2, x, y, is_signed));
    return mk_extract(z, mk_exact_result(z, step->name + 2, x, y, is_signed), 0, width);
  }
  if (is_listed(step->name, "@umul.fix @smul.fix @udiv.fix @sdiv.fix @umul.fix.sat @smul.fix.sat "
                            "@udiv.fix.sat @sdiv.fix.sat"))
    return mk_fixed_point(state, step, is_signed);
  if (has_name(step, "@clmul"))
    return mk_carryless_product(z, x, y);
  if (has_name(step, "@ptrmask"))
    return BV(and, x, BV(not, mk_resize(z, BV(not, y), width, false)));
  return nullptr;
}

bool run_integer_step(SymbolicState *state, const Step *step) {
  SmtContext *smt = state->smt;
  if (run_arithmetic(state, step))
    return true;
  Term x = step->operands[0].bits, r = nullptr;
  if (is_listed(step->name, "trunc zext sext ptrtoint ptrtoaddr inttoptr"))
    r = run_cast(smt, step);
  else if (has_name(step, "addrspacecast"))
    r = mk_uninterpreted(smt, step->name, &x, 1, get_term_width(smt->z, step->results->bits));
  else if (is_listed(step->name, "@ctpop @ctlz @cttz"))
    r = count_bits(smt, step);
  else if (is_listed(step->name, "@bswap @bitreverse"))
    r = mk_reverse(smt->z, x, has_name(step, "@bswap") ? 8 : 1);
  else if (step->count > 1)
    r = mk_binary_intrinsic(state, step, x, step->operands[1].bits);
  if (r)
    step->results->bits = r;
  return r;
}
