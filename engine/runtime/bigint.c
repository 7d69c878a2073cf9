#include "engine/runtime/bigint.h"

#include "engine/ir/diagnostic.h"

enum { MAX_WORDS = 8 * MAX_WIDTH / 64 + 8 };

static uint64_t get_sign_word(uint64_t word) { return word >> 63 ? UINT64_MAX : 0; }

RuleValue create_bigint(ModuleContext *context, const uint64_t *words, uint32_t count) {
  while (count > 1 && words[count - 1] == get_sign_word(words[count - 2]))
    count--;
  if (count == 1)
    return make_number((int64_t)words[0]);
  uint64_t *copy = NEW(&context->scratch, uint64_t, count + 1);
  copy[0] = count;
  memcpy(copy + 1, words, count * sizeof *words);
  return (RuleValue){.tag = VALUE_BIGINT, .words = copy};
}

static uint32_t get_word_count(RuleValue number) {
  return number.tag == VALUE_BIGINT ? (uint32_t)number.words[0] : 1;
}

uint64_t get_word(RuleValue number, uint64_t i) {
  const uint64_t *words =
      number.tag == VALUE_BIGINT ? number.words + 1 : &(uint64_t){(uint64_t)number.number};
  return i < get_word_count(number) ? words[i] : get_sign_word(words[get_word_count(number) - 1]);
}

static bool is_negative(RuleValue number) { return get_word(number, UINT64_MAX); }

static int compare_numbers(RuleValue a, RuleValue b) {
  if (is_negative(a) != is_negative(b))
    return is_negative(a) ? -1 : 1;
  for (uint32_t i = get_word_count(a) > get_word_count(b) ? get_word_count(a) : get_word_count(b);
       i-- > 0;)
    if (get_word(a, i) != get_word(b, i))
      return get_word(a, i) < get_word(b, i) ? -1 : 1;
  return 0;
}

RuleValue get_signed_number(ModuleContext *context, RuleValue number) {
  uint32_t top = number.size - 1;
  if (!number.size || !(get_word(number, top / 64) >> top % 64 & 1))
    return (RuleValue){.tag = number.tag, .number = number.number};
  RuleValue range = apply_operator(context, OPERATOR_SHL, make_number(1), make_number(number.size));
  return apply_operator(context, OPERATOR_SUB, number, range);
}

bool are_equal_numbers(ModuleContext *context, RuleValue a, RuleValue b) {
  if (a.tag == VALUE_NUMBER && b.tag == VALUE_NUMBER && (a.number ^ b.number) >= 0)
    return a.number == b.number;
  if (is_negative(a))
    b = get_signed_number(context, b);
  else if (is_negative(b))
    a = get_signed_number(context, a);
  return is_number(a) && is_number(b) && compare_numbers(a, b) == 0;
}

static RuleValue apply_wide_operator(ModuleContext *context, LLVMOpcode opcode, RuleValue a,
                                     RuleValue b) {
  uint64_t count = (uint64_t)get_word_count(a) + get_word_count(b);
  if (opcode == LLVMShl)
    count += (uint64_t)b.number / 64;
  if (count > MAX_WORDS)
    return make_type(report_rule_error(context, "a number has more than %d bits", 8 * MAX_WIDTH));
  if (!consume_fuel(context, count))
    return make_failure();
  uint64_t small_a[] = {1, (uint64_t)a.number};
  uint64_t small_b[] = {1, (uint64_t)b.number};
  uint64_t result[count];
  llvm_compute_arithmetic(opcode, a.tag == VALUE_BIGINT ? a.words : small_a,
                          b.tag == VALUE_BIGINT ? b.words : small_b, result, (unsigned)count);
  return create_bigint(context, result, (uint32_t)count);
}

static RuleValue divide_numbers(ModuleContext *context, Operator operator, RuleValue a,
                                RuleValue b) {
  if (b.tag == VALUE_NUMBER && b.number == 0)
    return make_type(report_rule_error(context, "a number is divided by zero"));
  RuleValue quotient = apply_wide_operator(context, LLVMSDiv, a, b);
  RuleValue rest =
      apply_operator(context, OPERATOR_SUB, a, apply_operator(context, OPERATOR_MUL, quotient, b));
  if (!is_number(rest))
    return rest;
  bool rounded_up = (rest.tag == VALUE_BIGINT || rest.number) && is_negative(a) != is_negative(b);
  if (operator == OPERATOR_DIV)
    return rounded_up ? apply_operator(context, OPERATOR_SUB, quotient, make_number(1)) : quotient;
  return rounded_up ? apply_operator(context, OPERATOR_ADD, rest, b) : rest;
}

static RuleValue shift_number(ModuleContext *context, Operator operator, RuleValue a, RuleValue b) {
  if (b.tag == VALUE_BIGINT || b.number < 0)
    return make_type(
        report_rule_error(context, "a number is shifted by %s", describe_value(context, b)));
  return apply_wide_operator(context, operator == OPERATOR_SHL ? LLVMShl : LLVMAShr, a, b);
}

RuleValue apply_operator(ModuleContext *context, Operator operator, RuleValue a, RuleValue b) {
  if (!is_number(a) || !is_number(b))
    return make_type(report_rule_error(context, "expected a number, found %s",
                                       describe_value(context, is_number(a) ? b : a)));
  RuleValue small = a.tag == VALUE_NUMBER && b.tag == VALUE_NUMBER
                        ? apply_small_operator(operator, a.number, b.number)
                        : (RuleValue){0};
  if (small.tag != VALUE_UNSET)
    return small;
  switch (operator) {
  case OPERATOR_ADD: return apply_wide_operator(context, LLVMAdd, a, b);
  case OPERATOR_SUB: return apply_wide_operator(context, LLVMSub, a, b);
  case OPERATOR_MUL: return apply_wide_operator(context, LLVMMul, a, b);
  case OPERATOR_DIV:
  case OPERATOR_MOD: return divide_numbers(context, operator, a, b);
  case OPERATOR_SHL:
  case OPERATOR_SHR: return shift_number(context, operator, a, b);
  case OPERATOR_AND: return apply_wide_operator(context, LLVMAnd, a, b);
  case OPERATOR_OR: return apply_wide_operator(context, LLVMOr, a, b);
  case OPERATOR_XOR: return apply_wide_operator(context, LLVMXor, a, b);
  case OPERATOR_EQ: return make_bool(are_equal_numbers(context, a, b));
  case OPERATOR_NE: return make_bool(!are_equal_numbers(context, a, b));
  default: return apply_small_operator(operator, compare_numbers(a, b), 0);
  }
}

RuleValue count_bits(ModuleContext *context, unsigned builtin, RuleValue number) {
  int64_t ones = 0;
  int64_t lowest = -1;
  int64_t highest = -1;
  for (int64_t i = 0; i < get_word_count(number); i++) {
    uint64_t word = get_word(number, (uint64_t)i);
    ones += __builtin_popcountll(word);
    lowest = word && lowest < 0 ? 64 * i + __builtin_ctzll(word) : lowest;
    highest = word ? 64 * i + 63 - __builtin_clzll(word) : highest;
  }
  bool negative = is_negative(number);
  if (builtin == BUILTIN_IS_POW2)
    return make_bool(ones == 1 && !negative);
  if ((negative && builtin != BUILTIN_CTZ) || (!ones && builtin != BUILTIN_POPCOUNT))
    return make_type(report_rule_error(context, "the bits of %s cannot be counted",
                                       describe_value(context, number)));
  return make_number(builtin == BUILTIN_POPCOUNT ? ones
                     : builtin == BUILTIN_CTZ    ? lowest
                                                 : highest);
}
