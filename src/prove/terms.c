#include "src/prove/terms.h"

#include <string.h>

bool is_true(Z3_context z, Term condition) { return Z3_get_bool_value(z, condition) == Z3_L_TRUE; }

bool is_false(Z3_context z, Term condition) {
  return Z3_get_bool_value(z, condition) == Z3_L_FALSE;
}

Term mk_and(Z3_context z, Term a, Term b) {
  if (a == b || is_false(z, a) || is_true(z, b))
    return a;
  return is_false(z, b) || is_true(z, a) ? b : Z3_mk_and(z, 2, (Term[]){a, b});
}

Term mk_or(Z3_context z, Term a, Term b) {
  if (a == b || is_true(z, a) || is_false(z, b))
    return a;
  return is_true(z, b) || is_false(z, a) ? b : Z3_mk_or(z, 2, (Term[]){a, b});
}

Term mk_not(Z3_context z, Term a) {
  return is_true(z, a) ? Z3_mk_false(z) : is_false(z, a) ? Z3_mk_true(z) : Z3_mk_not(z, a);
}

Term mk_ite(Z3_context z, Term condition, Term a, Term b) {
  if (a == b || is_true(z, condition))
    return a;
  return is_false(z, condition) ? b : Z3_mk_ite(z, condition, a, b);
}

static bool is_small_number(Z3_context z, Term x, uint64_t *value) {
  return Z3_get_ast_kind(z, x) == Z3_NUMERAL_AST && Z3_get_numeral_uint64(z, x, value);
}

/* Takes x as a base plus a constant. A number has no base. */
static Term split_base_and_offset(Z3_context z, Term x, uint64_t *offset) {
  if (is_small_number(z, x, offset))
    return nullptr;
  Z3_app sum = Z3_to_app(z, x);
  if (Z3_get_decl_kind(z, Z3_get_app_decl(z, sum)) == Z3_OP_BADD &&
      Z3_get_app_num_args(z, sum) == 2 && is_small_number(z, Z3_get_app_arg(z, sum, 1), offset))
    return Z3_get_app_arg(z, sum, 0);
  *offset = 0;
  return x;
}

Term mk_offset(Z3_context z, Term address, int64_t offset) {
  uint64_t earlier;
  if (get_term_width(z, address) > 64)
    return BV(add, address, mk_number_like(z, address, offset));
  Term base = split_base_and_offset(z, address, &earlier);
  Term total = mk_number_like(z, address, (int64_t)(earlier + (uint64_t)offset));
  return !base ? total : total == mk_number_like(z, address, 0) ? base : BV(add, base, total);
}

Term mk_eq(Z3_context z, Term a, Term b) {
  uint64_t first, second;
  if (a == b)
    return Z3_mk_true(z);
  if (split_base_and_offset(z, a, &first) == split_base_and_offset(z, b, &second))
    return first == second ? Z3_mk_true(z) : Z3_mk_false(z);
  return Z3_mk_eq(z, a, b);
}

Term mk_ne(Z3_context z, Term a, Term b) { return mk_not(z, mk_eq(z, a, b)); }

unsigned get_term_width(Z3_context z, Term x) { return Z3_get_bv_sort_size(z, Z3_get_sort(z, x)); }

Term mk_number(Z3_context z, unsigned width, int64_t value) {
  return Z3_mk_int64(z, value, Z3_mk_bv_sort(z, width));
}

Term mk_number_like(Z3_context z, Term x, int64_t value) {
  return Z3_mk_int64(z, value, Z3_get_sort(z, x));
}

Term mk_low_ones(Z3_context z, unsigned width, unsigned count) {
  bool bits[width];
  for (unsigned i = 0; i < width; i++)
    bits[i] = i < count;
  return Z3_mk_bv_numeral(z, width, bits);
}

Term mk_from_words(Z3_context z, unsigned width, const uint64_t *words) {
  if (width <= 64)
    return mk_number(z, width, (int64_t)words[0]);
  bool bits[width];
  for (unsigned i = 0; i < width; i++)
    bits[i] = words[i / 64] >> i % 64 & 1;
  return Z3_mk_bv_numeral(z, width, bits);
}

void copy_to_words(Z3_context z, Term numeral, uint64_t *words) {
  memset(words, 0, count_words(get_term_width(z, numeral)) * sizeof *words);
  const char *digits = Z3_get_numeral_binary_string(z, numeral);
  for (size_t i = strlen(digits); i--; digits++)
    words[i / 64] |= (uint64_t)(*digits == '1') << i % 64;
}

Term mk_extract(Z3_context z, Term x, unsigned low, unsigned width) {
  uint64_t value;
  if (width == get_term_width(z, x))
    return x;
  if (low < 64 && is_small_number(z, x, &value))
    return Z3_mk_unsigned_int64(z, value >> low, Z3_mk_bv_sort(z, width));
  return Z3_mk_extract(z, low + width - 1, low, x);
}

Term mk_concat(Z3_context z, Term high, Term low) {
  return !high ? low : !low ? high : Z3_mk_concat(z, high, low);
}

Term mk_resize(Z3_context z, Term x, unsigned width, bool is_signed) {
  unsigned old = get_term_width(z, x);
  if (width <= old)
    return mk_extract(z, x, 0, width);
  return (is_signed ? Z3_mk_sign_ext : Z3_mk_zero_ext)(z, width - old, x);
}

Term fits_in_width(Z3_context z, Term x, unsigned width, bool is_signed) {
  if (width >= get_term_width(z, x))
    return Z3_mk_true(z);
  return mk_eq(z, x, mk_resize(z, mk_extract(z, x, 0, width), get_term_width(z, x), is_signed));
}

Term mk_saturate(Z3_context z, Term x, unsigned width, bool is_signed) {
  Term most = mk_low_ones(z, width, width - is_signed);
  return mk_ite(z, fits_in_width(z, x, width, is_signed), mk_resize(z, x, width, true),
                mk_ite(z, is_negative(z, x), BV(not, most), most));
}

Term is_zero(Z3_context z, Term x) { return mk_eq(z, x, mk_number_like(z, x, 0)); }

Term is_bit_set(Z3_context z, Term x, unsigned bit) {
  return mk_eq(z, mk_extract(z, x, bit, 1), mk_number(z, 1, 1));
}

Term is_negative(Z3_context z, Term x) { return is_bit_set(z, x, get_term_width(z, x) - 1); }

Term mk_bit(Z3_context z, Term condition) {
  return mk_ite(z, condition, mk_number(z, 1, 1), mk_number(z, 1, 0));
}
