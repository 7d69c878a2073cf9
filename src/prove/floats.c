/* One lane of each floating-point operation. Rounding uses Z3's theory of floats; signs, order
 * and classes are stated on the bits; the functions of libm are uninterpreted. A NaN that an
 * operation makes is any NaN. */
#include <stdio.h>

#include "src/prove/semantics.h"

#define FP(operation, ...) Z3_mk_fpa_##operation(z, __VA_ARGS__)

enum {
  INTEGER_KEY_WIDTH = 257,
  EXPONENT_RANGE = 20 /* bits: no format has more */
};

static const char library[] = "frem @sin @cos @tan @asin @acos @atan @sinh @cosh @tanh @exp @exp2 "
                              "@exp10 @log @log2 @log10 @pow @atan2 @powi @ldexp @frexp @modf "
                              "@sincos @sincospi @canonicalize";
static const char rounded[] = "fadd fsub fmul fdiv @sqrt @fma @fmuladd fpext fptrunc uitofp sitofp "
                              "@floor @ceil @trunc @rint @nearbyint @round @roundeven";
static const char extremes[] = "@minnum @maxnum @minimum @maximum @minimumnum @maximumnum";

unsigned get_mantissa_width(LLVMTypeRef type) {
  switch (LLVMGetTypeKind(type)) {
  case LLVMHalfTypeKind: return 10;
  case LLVMBFloatTypeKind: return 7;
  case LLVMFloatTypeKind: return 23;
  case LLVMDoubleTypeKind: return 52;
  case LLVMFP128TypeKind: return 112;
  default: return 0;
  }
}

static unsigned get_exponent_width(Z3_context z, Lane x) {
  return get_term_width(z, x.bits) - get_mantissa_width(x.type) - 1;
}

static Term get_exponent(Z3_context z, Lane x) {
  return mk_extract(z, x.bits, get_mantissa_width(x.type), get_exponent_width(z, x));
}

static Term get_fraction(Z3_context z, Lane x) {
  return mk_extract(z, x.bits, 0, get_mantissa_width(x.type));
}
static Term get_magnitude(Z3_context z, Lane x) {
  return mk_extract(z, x.bits, 0, get_term_width(z, x.bits) - 1);
}
static Term is_special(Z3_context z, Lane x) { return is_zero(z, BV(not, get_exponent(z, x))); }
Term is_float_zero(Z3_context z, Lane x) { return is_zero(z, get_magnitude(z, x)); }

Term is_nan(Z3_context z, Lane x) {
  return mk_and(z, is_special(z, x), mk_not(z, is_zero(z, get_fraction(z, x))));
}

static Term is_infinite(Z3_context z, Lane x) {
  return mk_and(z, is_special(z, x), is_zero(z, get_fraction(z, x)));
}

static Term mk_quiet_nan(Z3_context z, Lane like) {
  return BV(not, mk_low_ones(z, get_term_width(z, like.bits), get_mantissa_width(like.type) - 1));
}

static Term mk_any_nan(SymbolicState *state, Lane like) {
  Z3_context z = state->smt->z;
  like.bits = create_nondet_variable(state, get_term_width(z, like.bits));
  return mk_ite(z, is_nan(z, like), like.bits, mk_quiet_nan(z, like));
}

/* What a conversion may make of the NaN x: its leading payload, quieted or not, or none. */
static Term mk_converted_nan(SymbolicState *state, Lane x, Lane like) {
  Z3_context z = state->smt->z;
  unsigned from = get_mantissa_width(x.type), to = get_mantissa_width(like.type);
  Term payload = from >= to ? mk_extract(z, x.bits, from - to, to)
                            : mk_concat(z, get_fraction(z, x), mk_number(z, to - from, 0));
  Term quiet = mk_extract(z, mk_quiet_nan(z, like), 0, to);
  like.bits = create_nondet_variable(state, get_term_width(z, like.bits));
  Term found = get_fraction(z, like);
  Term allowed = mk_or(z, mk_or(z, mk_eq(z, found, quiet), mk_eq(z, found, payload)),
                       mk_eq(z, found, BV(or, payload, quiet)));
  return mk_ite(z, mk_and(z, is_nan(z, like), allowed), like.bits, mk_quiet_nan(z, like));
}

static Z3_sort get_float_sort(Z3_context z, Lane x) {
  return Z3_mk_fpa_sort(z, get_exponent_width(z, x), get_mantissa_width(x.type) + 1);
}

static Term mk_float(Z3_context z, Lane x) { return FP(to_fp_bv, x.bits, get_float_sort(z, x)); }

static Term mk_float_bits(SymbolicState *state, Term x, Lane like) {
  Z3_context z = state->smt->z;
  return mk_ite(z, FP(is_nan, x), mk_any_nan(state, like), FP(to_ieee_bv, x));
}

static Term mk_rounding_mode(Z3_context z, const char *mode) {
  return !mode                      ? Z3_mk_fpa_rne(z)
         : strstr(mode, "upward")   ? Z3_mk_fpa_rtp(z)
         : strstr(mode, "downward") ? Z3_mk_fpa_rtn(z)
         : strstr(mode, "zero")     ? Z3_mk_fpa_rtz(z)
                                    : Z3_mk_fpa_rna(z);
}

static Lane convert_float(SymbolicState *state, Lane x, LLVMTypeRef type, const char *mode) {
  Z3_context z = state->smt->z;
  if (x.type == type)
    return x;
  Lane r = create_value(state->smt, type).lanes[0];
  r.bits = mk_float_bits(
      state, FP(to_fp_float, mk_rounding_mode(z, mode), mk_float(z, x), get_float_sort(z, r)), r);
  return r;
}

/* Unsigned numbers in the order of the floats, with -0 below +0. */
static Term mk_order_key(Z3_context z, Term x) {
  unsigned width = get_term_width(z, x);
  return BV(not, mk_ite(z, is_negative(z, x), x, BV(xor, x, mk_low_ones(z, width, width - 1))));
}

/* The predicate's bits allow, lowest first: equal, greater, less, unordered. */
static Term compare(Z3_context z, unsigned predicate, Lane x, Lane y) {
  Term same =
      mk_or(z, mk_eq(z, x.bits, y.bits), mk_and(z, is_float_zero(z, x), is_float_zero(z, y)));
  Term allows[4];
  for (unsigned i = 0; i < 4; i++)
    allows[i] = mk_number(z, 1, predicate >> i & 1);
  Term order =
      mk_ite(z, BV(ult, mk_order_key(z, x.bits), mk_order_key(z, y.bits)), allows[2], allows[1]);
  return mk_ite(z, mk_or(z, is_nan(z, x), is_nan(z, y)), allows[3],
                mk_ite(z, same, allows[0], order));
}

static Term is_in_class(Z3_context z, Lane x, Term test) {
  Term tiny = is_zero(z, get_exponent(z, x));
  /* From the middle of the test's bits outward: zero, subnormal, normal, infinite. */
  Term kinds[] = {is_float_zero(z, x), tiny, mk_not(z, is_special(z, x)), is_infinite(z, x)};
  Term r = mk_ite(z, is_bit_set(z, x.bits, get_mantissa_width(x.type) - 1),
                  mk_extract(z, test, 1, 1), mk_extract(z, test, 0, 1));
  for (unsigned i = 4; i--;)
    r = mk_ite(z, kinds[i],
               mk_ite(z, is_negative(z, x.bits), mk_extract(z, test, 5 - i, 1),
                      mk_extract(z, test, 6 + i, 1)),
               r);
  return r;
}

static Term mk_opaque_function(SmtContext *smt, const char *name, Term x, Term y) {
  return mk_uninterpreted(smt, name, (Term[]){x, y}, 2, get_term_width(smt->z, x));
}

static Term mk_min_max(SymbolicState *state, const Step *step) {
  Z3_context z = state->smt->z;
  Lane x = step->operands[0], y = step->operands[1];
  state->smt->orders_zeros |= is_listed(step->name, "@minnum @maxnum");
  Term less = BV(ult, mk_order_key(z, x.bits), mk_order_key(z, y.bits)), nan = mk_any_nan(state, x);
  Term r =
      strstr(step->name, "min") ? mk_ite(z, less, x.bits, y.bits) : mk_ite(z, less, y.bits, x.bits);
  if (!strstr(step->name, "num"))
    return mk_ite(z, mk_or(z, is_nan(z, x), is_nan(z, y)), nan, r);
  return mk_ite(z, is_nan(z, x), mk_ite(z, is_nan(z, y), nan, y.bits),
                mk_ite(z, is_nan(z, y), x.bits, r));
}

static Term get_unbiased_exponent(Z3_context z, Lane x, unsigned width) {
  return BV(sub, mk_resize(z, get_exponent(z, x), width, false),
            mk_low_ones(z, width, get_exponent_width(z, x) - 1));
}

/* x without its fraction, as a signed integer. Whatever is too large for `width` bits, NaN too,
 * becomes some number of its sign that is too large as well. */
static Term get_integer_part(Z3_context z, Lane x, unsigned width) {
  unsigned m = get_mantissa_width(x.type), wide = width + m + EXPONENT_RANGE;
  Term power = get_unbiased_exponent(z, x, EXPONENT_RANGE);
  Term most = mk_number(z, EXPONENT_RANGE, width);
  Term huge = mk_or(z, is_special(z, x), BV(sgt, power, most));
  Term digits = mk_resize(z, mk_concat(z, mk_number(z, 1, 1), get_fraction(z, x)), wide, false);
  Term size = mk_extract(
      z, BV(shl, digits, mk_resize(z, mk_ite(z, huge, most, power), wide, false)), m, width + 2);
  size = mk_ite(z, is_negative(z, power), mk_number_like(z, size, 0), size);
  return mk_ite(z, is_negative(z, x.bits), BV(neg, size), size);
}

static void raise_if(SymbolicState *state, Term *flag, Term condition) {
  Z3_context z = state->smt->z;
  *flag = mk_or(z, *flag, mk_and(z, state->guard, condition));
}

static Term has_fraction(Z3_context z, Lane x) {
  Term power = get_unbiased_exponent(z, x, get_term_width(z, x.bits));
  Term rest = mk_extract(z, BV(shl, x.bits, power), 0, get_mantissa_width(x.type));
  return mk_not(z, mk_ite(z, is_negative(z, power), is_float_zero(z, x), is_zero(z, rest)));
}

static Term convert_to_integer(SymbolicState *state, const Step *step) {
  Z3_context z = state->smt->z;
  Lane x = step->operands[0];
  unsigned width = get_term_width(z, step->results->bits);
  bool is_signed = !strstr(step->name, "toui"), rounds = step->name[1] == 'l';
  if (step->is_constrained)
    raise_if(state, &state->raised.may_inexact, has_fraction(z, x));
  if (rounds) {
    Step first = {strstr(step->name, "rint") ? "@rint" : "@round", .rounding = step->rounding,
                  .operands = step->operands, .count = 1, .results = &x};
    run_float_step(state, &first);
  }
  Term whole = get_integer_part(z, x, width), in_range = fits_in_width(z, whole, width, is_signed);
  if (step->is_constrained)
    raise_if(state, &state->raised.invalid, mk_not(z, in_range));
  if (strstr(step->name, ".sat"))
    return mk_ite(z, is_nan(z, x), mk_number(z, width, 0), mk_saturate(z, whole, width, is_signed));
  if (rounds)
    return mk_ite(z, in_range, mk_extract(z, whole, 0, width),
                  create_nondet_variable(state, width));
  add_poison_condition(state->smt, step->results, mk_not(z, in_range));
  return mk_extract(z, whole, 0, width);
}

/* An integer operand by its value, so that its width does not matter. */
static Term mk_integer_key(Z3_context z, const Step *step, Term x) {
  unsigned width =
      get_term_width(z, x) < INTEGER_KEY_WIDTH ? INTEGER_KEY_WIDTH : get_term_width(z, x) + 1;
  x = mk_resize(z, x, width, !has_name(step, "uitofp"));
  return Z3_simplify(z, has_name(step, "@ldexp") ? mk_saturate(z, x, EXPONENT_RANGE, true) : x);
}

/* The result of a function that is known only by its name and the formats. */
static Lane apply_unknown(SmtContext *smt, const Step *step, const Lane *operands, unsigned which,
                          LLVMTypeRef type) {
  Z3_context z = smt->z;
  Term keys[step->count];
  for (unsigned i = 0; i < step->count; i++) {
    Lane x = operands[i];
    keys[i] = !get_mantissa_width(x.type) ? mk_integer_key(z, step, x.bits)
              : smt->abstract             ? x.bits
                                          : mk_ite(z, is_nan(z, x), mk_quiet_nan(z, x), x.bits);
  }
  char name[128];
  snprintf(name, sizeof name, "%s %u %u %u %s", has_name(step, "sitofp") ? "uitofp" : step->name,
           which, get_mantissa_width(operands->type), get_mantissa_width(type),
           step->rounding ? step->rounding : "");
  Lane r = create_value(smt, type).lanes[0];
  unsigned width = get_term_width(z, r.bits),
           own = get_mantissa_width(type) ? width : EXPONENT_RANGE;
  r.bits = mk_resize(
      z, mk_uninterpreted(smt, copy_name(smt, name, strlen(name)), keys, step->count, own), width,
      true);
  smt->has_unknowns = true;
  return r;
}

static unsigned get_result_count(const Step *step) {
  return is_listed(step->name, "@frexp @modf @sincos @sincospi") ? 2 : 1;
}

/* As in LLVM's code generator, libm has no 16-bit functions: they are float's, rounded. */
static void call_library(SymbolicState *state, const Step *step) {
  Z3_context z = state->smt->z;
  LLVMTypeRef own = step->results->type;
  bool widens = get_term_width(z, step->results->bits) == 16 && is_listed(step->name, library);
  LLVMTypeRef type = widens ? LLVMFloatTypeInContext(LLVMGetTypeContext(own)) : own;
  Lane operands[step->count];
  for (unsigned i = 0; i < step->count; i++)
    operands[i] = step->operands[i].type == own
                      ? convert_float(state, step->operands[i], type, nullptr)
                      : step->operands[i];
  for (unsigned i = 0; i < get_result_count(step); i++) {
    bool is_float = step->results[i].type == own;
    Lane r = apply_unknown(state->smt, step, operands, i, is_float ? type : step->results[i].type);
    if (is_float && !widens)
      r.bits = mk_ite(z, is_nan(z, r), mk_any_nan(state, r), r.bits);
    step->results[i].bits = is_float ? convert_float(state, r, own, step->rounding).bits : r.bits;
  }
}

static Term round_exactly(SymbolicState *state, const Step *step) {
  Z3_context z = state->smt->z;
  Term mode = mk_rounding_mode(z, step->rounding), x[3] = {0};
  Z3_sort sort = get_float_sort(z, *step->results);
  if (is_listed(step->name, "uitofp sitofp"))
    return (*step->name == 'u' ? Z3_mk_fpa_to_fp_unsigned
                               : Z3_mk_fpa_to_fp_signed)(z, mode, step->operands[0].bits, sort);
  for (unsigned i = 0; i < step->count; i++)
    x[i] = mk_float(z, step->operands[i]);
  if (is_listed(step->name, "fpext fptrunc"))
    return FP(to_fp_float, mode, x[0], sort);
  if (step->count == 2)
    return (has_name(step, "fadd")   ? Z3_mk_fpa_add
            : has_name(step, "fsub") ? Z3_mk_fpa_sub
            : has_name(step, "fmul") ? Z3_mk_fpa_mul
                                     : Z3_mk_fpa_div)(z, mode, x[0], x[1]);
  if (has_name(step, "@fma"))
    return FP(fma, mode, x[0], x[1], x[2]);
  if (has_name(step, "@fmuladd"))
    return mk_ite(z, is_zero(z, create_nondet_variable(state, 1)),
                  FP(add, mode, FP(mul, mode, x[0], x[1]), x[2]), FP(fma, mode, x[0], x[1], x[2]));
  if (has_name(step, "@sqrt"))
    return FP(sqrt, mode, x[0]);
  Term direction = has_name(step, "@floor")   ? Z3_mk_fpa_rtn(z)
                   : has_name(step, "@ceil")  ? Z3_mk_fpa_rtp(z)
                   : has_name(step, "@trunc") ? Z3_mk_fpa_rtz(z)
                   : has_name(step, "@round") ? Z3_mk_fpa_rna(z)
                                              : mode;
  if (Z3_fpa_get_ebits(z, sort) < Z3_fpa_get_sbits(z, sort))
    return FP(round_to_integral, direction, x[0]);
  /* Z3 cannot do this in bfloat. Both conversions are exact. */
  Term wide = FP(to_fp_float, mode, x[0], Z3_mk_fpa_sort_single(z));
  return FP(to_fp_float, mode, FP(round_to_integral, direction, wide), sort);
}

static Term round_toward(SymbolicState *state, Step step, const char *mode) {
  step.rounding = mode;
  return round_exactly(state, &step);
}

/* A result is inexact if rounding it up and down give two numbers. */
static void record_rounding(SymbolicState *state, const Step *step) {
  Z3_context z = state->smt->z;
  if (is_listed(step->name, library) || has_name(step, "@fmuladd"))
    state->raised.open = Z3_mk_true(z);
  if (state->smt->abstract ||
      !is_listed(step->name, "fadd fsub fmul fdiv @sqrt @fma fptrunc uitofp sitofp"))
    return;
  Term up = round_toward(state, *step, "upward"), down = round_toward(state, *step, "downward");
  Term inexact = FP(lt, down, up);
  Term tiny_up = mk_or(z, FP(is_zero, up), FP(is_subnormal, up));
  Term tiny_down = mk_or(z, FP(is_zero, down), FP(is_subnormal, down));
  raise_if(state, &state->raised.inexact, inexact);
  raise_if(state, &state->raised.may_inexact, inexact);
  raise_if(state, &state->raised.underflow, mk_and(z, inexact, mk_and(z, tiny_up, tiny_down)));
  raise_if(state, &state->raised.may_underflow, mk_and(z, inexact, mk_or(z, tiny_up, tiny_down)));
}

/* With arithmetic uninterpreted, only these laws hold: x + -0 = x * 1 = x; `reassoc` makes a sum
 * or product depend only on its terms, as a sum of integers does; min and max work on sets. */
static void apply_laws(SmtContext *smt, const Step *step) {
  Z3_context z = smt->z;
  Term x = step->operands[0].bits, y = step->operands[step->count - 1].bits, neutral = nullptr;
  unsigned width = get_term_width(z, x), m = get_mantissa_width(step->results->type);
  if (has_name(step, "fadd") && !step->rounding)
    neutral = Z3_simplify(z, BV(not, mk_low_ones(z, width, width - 1)));
  if (has_name(step, "fmul"))
    neutral = Z3_simplify(z, BV(xor, mk_low_ones(z, width, width - 2), mk_low_ones(z, width, m)));
  smt->has_unknowns = true;
  if (neutral && (x == neutral || y == neutral))
    step->results->bits = x == neutral ? y : x;
  else if (neutral && step->flags & FLAG_REASSOC)
    step->results->bits = BV(sub, BV(add, x, y), neutral);
  else if (is_listed(step->name, extremes))
    step->results->bits = combine_as_set(smt, mk_opaque_function, step->name, x, y);
  else
    for (unsigned i = 0; i < get_result_count(step); i++)
      step->results[i].bits =
          apply_unknown(smt, step, step->operands, i, step->results[i].type).bits;
}

/* A finite x that is not zero is 1.digits times two to the `*power`. */
static Term normalize_float(Z3_context z, Lane x, Term *power) {
  unsigned m = get_mantissa_width(x.type);
  Term tiny = is_zero(z, get_exponent(z, x)), digits = get_fraction(z, x);
  Term bias = mk_low_ones(z, 32, get_exponent_width(z, x) - 1), shift = mk_number(z, 32, 0);
  for (unsigned i = 0; i < m; i++)
    shift = mk_ite(z, is_bit_set(z, x.bits, i), mk_number(z, 32, m - i), shift);
  *power = BV(sub,
              mk_ite(z, tiny, BV(sub, mk_number(z, 32, 1), shift),
                     mk_resize(z, get_exponent(z, x), 32, false)),
              bias);
  return mk_ite(z, tiny, BV(shl, digits, mk_resize(z, shift, m, false)), digits);
}

/* The float like x, and of its sign, that is nearest to 1.digits times two to the `power`. */
static Term scale_float(SymbolicState *state, Lane x, Term digits, Term power) {
  Z3_context z = state->smt->z;
  unsigned m = get_mantissa_width(x.type), e = get_exponent_width(z, x), wide = 2 * m + 4;
  Term field = BV(add, power, mk_low_ones(z, 32, e - 1)),
       lost = BV(sub, mk_number(z, 32, 1), field);
  lost = mk_ite(z, BV(sgt, lost, mk_number(z, 32, m + 2)), mk_number(z, 32, m + 2), lost);
  Term exact =
      BV(lshr, mk_concat(z, mk_concat(z, mk_number(z, 1, 1), digits), mk_number(z, m + 3, 0)),
         mk_resize(z, lost, wide, false));
  Term kept = mk_extract(z, exact, m + 3, m + 1), rest = mk_extract(z, exact, 0, m + 3);
  Term up = BV(ugt,
               BV(add, mk_resize(z, rest, m + 4, false),
                  mk_resize(z, mk_extract(z, kept, 0, 1), m + 4, false)),
               BV(shl, mk_number(z, m + 4, 1), mk_number(z, m + 4, m + 2)));
  Term size = BV(add, mk_resize(z, kept, m + e, false), mk_resize(z, mk_bit(z, up), m + e, false));
  size = mk_ite(z, BV(sgt, field, mk_number(z, 32, 0)),
                mk_concat(z, mk_extract(z, field, 0, e), digits), size);
  size = mk_ite(z, BV(sge, field, mk_low_ones(z, 32, e)), BV(not, mk_low_ones(z, m + e, m)), size);
  return mk_ite(z, is_nan(z, x), mk_any_nan(state, x),
                mk_ite(z, mk_or(z, is_special(z, x), is_float_zero(z, x)), x.bits,
                       mk_concat(z, mk_extract(z, x.bits, m + e, 1), size)));
}

static Lane mk_float_constant(SymbolicState *state, Lane like, int value) {
  Z3_context z = state->smt->z;
  like.bits = Z3_simplify(z, FP(to_ieee_bv, FP(numeral_int, value, get_float_sort(z, like))));
  return like;
}

static Lane apply_unary(SymbolicState *state, const char *name, Lane x) {
  Lane r = x;
  run_float_step(state, &(Step){name, .operands = &x, .count = 1, .results = &r});
  return r;
}

/* Past the int that libm takes, powi is what compiler-rt does: it squares and multiplies. */
static Term mk_power(SymbolicState *state, Lane x, Term n) {
  Z3_context z = state->smt->z;
  Term size = mk_ite(z, is_negative(z, n), BV(neg, n), n), mode = Z3_mk_fpa_rne(z);
  Term one = mk_float(z, mk_float_constant(state, x, 1)), r = one, square = mk_float(z, x);
  for (unsigned i = 0; i < get_term_width(z, n); i++, square = FP(mul, mode, square, square))
    r = mk_ite(z, is_bit_set(z, size, i), FP(mul, mode, r, square), r);
  return mk_float_bits(state, mk_ite(z, is_negative(z, n), FP(div, mode, one, r), r), x);
}

/* Those functions of libm that are exact, or that another one defines. */
static void define_or_call(SymbolicState *state, const Step *step) {
  Z3_context z = state->smt->z;
  Lane x = step->operands[0], *r = step->results;
  Term power;
  if (has_name(step, "@canonicalize")) {
    r->bits = mk_ite(z, is_nan(z, x), mk_any_nan(state, x), x.bits);
  } else if (has_name(step, "@exp10")) {
    r->bits = run_binary(state, "@pow", 0, mk_float_constant(state, x, 10), x).bits;
  } else if (has_name(step, "@sincos")) {
    r[0].bits = apply_unary(state, "@sin", x).bits;
    r[1].bits = apply_unary(state, "@cos", x).bits;
  } else if (has_name(step, "@modf")) {
    Lane whole = apply_unary(state, "@trunc", x);
    Lane rest = mk_lane_ite(state->smt, is_infinite(z, x), mk_float_constant(state, x, 0),
                            run_binary(state, "fsub", 0, x, whole));
    r[0].bits = mk_ite(z, is_nan(z, x), mk_any_nan(state, x),
                       run_binary(state, "@copysign", 0, rest, x).bits);
    r[1].bits = whole.bits;
  } else if (has_name(step, "@frexp")) {
    unsigned width = get_term_width(z, r[1].bits);
    r[0].bits = scale_float(state, x, normalize_float(z, x, &power), mk_number(z, 32, -1));
    power =
        mk_ite(z, is_float_zero(z, x), mk_number(z, 32, 0), BV(add, power, mk_number(z, 32, 1)));
    r[1].bits = mk_ite(z, is_special(z, x), create_nondet_variable(state, width),
                       mk_resize(z, power, width, true));
  } else if (has_name(step, "@ldexp") && !step->rounding) {
    Term digits = normalize_float(z, x, &power),
         n = mk_integer_key(z, step, step->operands[1].bits);
    r->bits = scale_float(state, x, digits, BV(add, power, mk_resize(z, n, 32, true)));
  } else if (has_name(step, "@powi") && get_term_width(z, step->operands[1].bits) > 32) {
    r->bits = mk_power(state, x, step->operands[1].bits);
    if (get_term_width(z, x.bits) == 16) { /* in its own format, or in float */
      Lane wide =
          convert_float(state, x, LLVMFloatTypeInContext(LLVMGetTypeContext(x.type)), nullptr);
      wide.bits = mk_power(state, wide, step->operands[1].bits);
      r->bits = mk_ite(z, is_zero(z, create_nondet_variable(state, 1)),
                       convert_float(state, wide, x.type, nullptr).bits, r->bits);
    }
  } else {
    call_library(state, step);
  }
}

/* llvm.convert.to.fp16 and from.fp16, which keep a half in an i16. */
static void convert_half(SymbolicState *state, const Step *step) {
  Lane x = step->operands[0], r = *step->results;
  (has_name(step, "@convert.to.fp16") ? &r : &x)->type =
      LLVMHalfTypeInContext(LLVMGetTypeContext(x.type));
  Term bits = convert_float(state, x, r.type, nullptr).bits;
  step->results->bits =
      x.type == r.type ? mk_ite(state->smt->z, is_nan(state->smt->z, x), mk_any_nan(state, x), bits)
                       : bits;
}

static void compute(SymbolicState *state, const Step *step) {
  SmtContext *smt = state->smt;
  smt->has_floats = true;
  if (step->flags & FLAG_NNEG)
    add_poison_condition(smt, step->results, is_negative(smt->z, step->operands[0].bits));
  if (step->is_constrained)
    record_rounding(state, step);
  if (smt->abstract)
    apply_laws(smt, step);
  else if (is_listed(step->name, extremes))
    step->results->bits = mk_min_max(state, step);
  else if (is_listed(step->name, library))
    define_or_call(state, step);
  else if (is_listed(step->name, "fpext fptrunc") && !step->rounding && !step->is_constrained)
    step->results->bits = mk_ite(smt->z, is_nan(smt->z, *step->operands),
                                 mk_converted_nan(state, *step->operands, *step->results),
                                 Z3_mk_fpa_to_ieee_bv(smt->z, round_exactly(state, step)));
  else
    step->results->bits = mk_float_bits(state, round_exactly(state, step), *step->results);
}

static bool is_foreign(LLVMTypeRef type) {
  return LLVMGetTypeKind(type) == LLVMX86_FP80TypeKind ||
         LLVMGetTypeKind(type) == LLVMPPC_FP128TypeKind;
}

bool run_float_step(SymbolicState *state, const Step *step) {
  Z3_context z = state->smt->z;
  Lane x = step->operands[0];
  unsigned top = get_term_width(z, x.bits) - 1;
  Term *r = &step->results->bits;
  if (is_foreign(x.type) || is_foreign(step->results->type))
    return false;
  for (unsigned i = 0; step->is_constrained && i < step->count; i++)
    raise_if(state, &state->raised.open, step->operands[i].poison);
  if (has_name(step, "fneg"))
    *r = mk_concat(z, BV(not, mk_extract(z, x.bits, top, 1)), get_magnitude(z, x));
  else if (has_name(step, "@fabs"))
    *r = mk_concat(z, mk_number(z, 1, 0), get_magnitude(z, x));
  else if (has_name(step, "@copysign"))
    *r = mk_concat(z, mk_extract(z, step->operands[1].bits, top, 1), get_magnitude(z, x));
  else if (has_name(step, "@arithmetic.fence"))
    *r = x.bits;
  else if (is_listed(step->name, "@convert.to.fp16 @convert.from.fp16"))
    convert_half(state, step);
  else if (has_name(step, "fcmp"))
    *r = compare(z, step->predicate, x, step->operands[1]);
  else if (has_name(step, "@is.fpclass"))
    *r = is_in_class(z, x, step->operands[1].bits);
  else if (is_listed(step->name,
                     "fptoui fptosi @fptoui.sat @fptosi.sat @lround @llround @lrint @llrint"))
    *r = convert_to_integer(state, step);
  else if (is_listed(step->name, rounded) || is_listed(step->name, library) ||
           is_listed(step->name, extremes))
    compute(state, step);
  else
    return false;
  return true;
}

static Term violates_flags(Z3_context z, unsigned flags, Lane x) {
  Term no = Z3_mk_false(z);
  if (!get_mantissa_width(x.type))
    return no;
  return mk_or(z, flags & FLAG_NNAN ? is_nan(z, x) : no,
               flags & FLAG_NINF ? is_infinite(z, x) : no);
}

/* Which sums overflow or cancel depends on their order, so `reassoc` sets nnan and ninf aside. */
void apply_fast_math(SymbolicState *state, const Step *step) {
  Z3_context z = state->smt->z;
  state->fast_math_flags |= step->flags & FLAG_FAST & ~(FLAG_NNAN | FLAG_NINF);
  if (step->flags & FLAG_REASSOC && state->smt->abstract && is_listed(step->name, "fadd fmul"))
    return;
  Term broken = violates_flags(z, step->flags, *step->results);
  for (unsigned i = 0; i < step->count && !has_name(step, "select"); i++)
    broken = mk_or(z, broken, violates_flags(z, step->flags, step->operands[i]));
  for (unsigned i = 0; i < get_result_count(step); i++)
    add_poison_condition(state->smt, &step->results[i], broken);
  if (step->is_constrained)
    raise_if(state, &state->raised.open, broken);
}
