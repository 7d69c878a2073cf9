/* The numbers of rules: exact integers of any size. Division rounds down. */
#ifndef LATHE_ENGINE_RUNTIME_BIGINT_H
#define LATHE_ENGINE_RUNTIME_BIGINT_H

#include "engine/runtime/value.h"

RuleValue create_bigint(ModuleContext *context, const uint64_t *words, uint32_t count);
uint64_t get_word(RuleValue number, uint64_t i);
RuleValue get_signed_number(ModuleContext *context, RuleValue number);

/* A constant also equals the negative number that has its bits. */
bool are_equal_numbers(ModuleContext *context, RuleValue a, RuleValue b);

RuleValue apply_operator(ModuleContext *context, Operator operator, RuleValue a, RuleValue b);

/* `builtin` is log2, ctz, popcount or is_pow2. */
RuleValue count_bits(ModuleContext *context, unsigned builtin, RuleValue number);

/* Applies an operator to 64-bit numbers. Returns VALUE_UNSET where that needs apply_operator. */
static inline RuleValue apply_small_operator(Operator operator, int64_t x, int64_t y) {
  int64_t r;
  switch (operator) {
  case OPERATOR_ADD: return __builtin_add_overflow(x, y, &r) ? (RuleValue){0} : make_number(r);
  case OPERATOR_SUB: return __builtin_sub_overflow(x, y, &r) ? (RuleValue){0} : make_number(r);
  case OPERATOR_MUL: return __builtin_mul_overflow(x, y, &r) ? (RuleValue){0} : make_number(r);
  case OPERATOR_DIV: return y <= 0 ? (RuleValue){0} : make_number(x / y - (x % y < 0));
  case OPERATOR_MOD: return y <= 0 ? (RuleValue){0} : make_number(x % y + (x % y < 0 ? y : 0));
  case OPERATOR_SHL:
    return y < 0 || y > 62 || __builtin_mul_overflow(x, INT64_C(1) << y, &r) ? (RuleValue){0}
                                                                             : make_number(r);
  case OPERATOR_SHR: return y < 0 || y > 63 ? (RuleValue){0} : make_number(x >> y);
  case OPERATOR_AND: return make_number(x & y);
  case OPERATOR_OR: return make_number(x | y);
  case OPERATOR_XOR: return make_number(x ^ y);
  case OPERATOR_EQ: return (x ^ y) < 0 ? (RuleValue){0} : make_bool(x == y);
  case OPERATOR_NE: return (x ^ y) < 0 ? (RuleValue){0} : make_bool(x != y);
  case OPERATOR_LT: return make_bool(x < y);
  case OPERATOR_LE: return make_bool(x <= y);
  case OPERATOR_GT: return make_bool(x > y);
  default: return make_bool(x >= y);
  }
}

#endif
