#include "engine/runtime/literal.h"

#include "engine/ir/constant.h"
#include "engine/ir/diagnostic.h"
#include "engine/runtime/bigint.h"

RuleValue get_constant_number(ModuleContext *context, const Node *constant) {
  uint32_t width = constant->type->width;
  RuleValue number = make_number(get_constant_index(constant));
  if (number.number < 0) {
    uint32_t count = (width + 63) / 64;
    uint64_t *words = ZEROED(&context->scratch, uint64_t, count + 1);
    memcpy(words, llvm_get_int_words(get_uniform_lane(constant)), count * sizeof *words);
    number = create_bigint(context, words, count + 1);
  }
  number.size = width;
  return number;
}

static LLVMValueRef create_wide_integer(ModuleContext *context, RuleValue number,
                                        LLVMTypeRef type) {
  uint32_t count = (LLVMGetIntTypeWidth(type) + 63) / 64;
  uint64_t *words = NEW(&context->scratch, uint64_t, count);
  for (uint32_t i = 0; i < count; i++)
    words[i] = get_word(number, i);
  return LLVMConstIntOfArbitraryPrecision(type, count, words);
}

/* A number wraps to an integer's width, and rounds to a float. */
static LLVMValueRef create_scalar(ModuleContext *context, RuleValue literal, Type *type) {
  if (literal.tag == VALUE_FLOAT)
    return type->kind == TYPE_FP ? LLVMConstReal(type->ref, literal.real) : nullptr;
  if (type->kind == TYPE_INT)
    return create_wide_integer(context, literal, type->ref);
  if (type->kind != TYPE_FP)
    return nullptr;
  LLVMTypeRef wide = LLVMIntTypeInContext(context->llvm_context, 64 * (unsigned)literal.words[0]);
  return LLVMBuildSIToFP(context->constants.constant_folder,
                         create_wide_integer(context, literal, wide), type->ref, "");
}

static Node *create_literal_splat(ModuleContext *context, RuleValue literal, Type *type) {
  LLVMValueRef scalar = create_scalar(context, literal, type->lane);
  return scalar ? create_splat(context, scalar, type)
                : report_rule_error(context, "%s cannot be a value of type %s",
                                    describe_value(context, literal), format_type(context, type));
}

Node *get_literal_constant(ModuleContext *context, RuleValue literal, Type *type) {
  if (literal.tag == VALUE_NUMBER)
    return get_constant(context, type, literal.number);
  if (literal.tag != VALUE_POISON)
    return create_literal_splat(context, literal, type);
  if (!LLVMTypeIsSized(type->ref))
    return report_rule_error(context, "there is no poison of type %s", format_type(context, type));
  return literal.number ? import_constant(context, LLVMGetUndef(type->ref))
                        : get_poison(context, type);
}
