#include "engine/ir/constant.h"

#include <inttypes.h>

#include "engine/ir/diagnostic.h"

enum { SMALL_CONSTANTS = 66 };

static bool is_constant_data(ModuleContext *context, LLVMValueRef ref) {
  switch (LLVMGetValueKind(ref)) {
  case LLVMConstantIntValueKind:
  case LLVMConstantFPValueKind:
  case LLVMUndefValueValueKind:
  case LLVMPoisonValueValueKind:
  case LLVMConstantAggregateZeroValueKind:
  case LLVMConstantDataArrayValueKind:
  case LLVMConstantDataVectorValueKind:
  case LLVMConstantPointerNullValueKind: return true;
  case LLVMConstantVectorValueKind:
  case LLVMConstantArrayValueKind:
  case LLVMConstantStructValueKind:
    if (get_type(context, LLVMTypeOf(ref))->unsupported_reason)
      return false;
    for (int i = 0, count = LLVMGetNumOperands(ref); i < count; i++)
      if (!import_constant(context, LLVMGetOperand(ref, (unsigned)i)))
        return false;
    return true;
  default: return false;
  }
}

LLVMValueRef get_uniform_lane(const Node *constant) {
  return constant->type->kind == TYPE_VECTOR ? llvm_get_splat_value(constant->ref) : constant->ref;
}

static void cache_integer_value(Node *constant) {
  const uint64_t *words = llvm_get_int_words(get_uniform_lane(constant));
  uint32_t width = constant->type->width;
  unsigned unused = width < 64 ? 64 - width : 0;
  constant->state |= NODE_IS_INT;
  constant->number = (int64_t)(words[0] << unused) >> unused;
  for (uint32_t bit = 64; bit < width; bit += 64) {
    uint64_t fill = constant->number < 0 ? UINT64_MAX : 0;
    if (words[bit / 64] != (width - bit < 64 ? fill >> (64 - (width - bit)) : fill))
      constant->state |= NODE_IS_WIDE;
  }
}

static bool has_undef_lane(ModuleContext *context, const Node *constant) {
  bool found = constant->state & NODE_IS_UNDEF && constant->type->kind <= TYPE_VECTOR;
  for (uint32_t k = 0; LLVMIsAConstantVector(constant->ref) && k < constant->type->lanes; k++)
    found |=
        (import_constant(context, LLVMGetOperand(constant->ref, k))->state & NODE_IS_UNDEF) != 0;
  return found;
}

Node *import_constant(ModuleContext *context, LLVMValueRef ref) {
  Node *constant = map_get(&context->constants.by_ref, ref);
  if (constant || !is_constant_data(context, ref))
    return constant;
  constant = NEW(&context->arena, Node, 1);
  *constant = (Node){.type = resolve_type_action(context, get_type(context, LLVMTypeOf(ref))),
                     .kind = NODE_CONSTANT,
                     .ref = ref};
  if (LLVMIsUndef(ref))
    constant->state = LLVMIsPoison(ref) ? NODE_IS_POISON : NODE_IS_UNDEF;
  else if (constant->type->lane->kind == TYPE_INT && LLVMIsAConstantInt(get_uniform_lane(constant)))
    cache_integer_value(constant);
  if (has_undef_lane(context, constant)) {
    constant->has_undef = true;
    context->constants.has_undef = true;
  }
  map_put(&context->constants.by_ref, ref, constant);
  return constant;
}

Node *get_poison(ModuleContext *context, Type *type) {
  if (!type->poison)
    type->poison = import_constant(context, LLVMGetPoison(type->ref));
  return type->poison;
}

Node *create_splat(ModuleContext *context, LLVMValueRef scalar, Type *type) {
  if (type->kind != TYPE_VECTOR)
    return import_constant(context, scalar);
  if (!consume_fuel(context, type->lanes))
    return nullptr;
  LLVMValueRef *lanes = NEW(&context->scratch, LLVMValueRef, type->lanes);
  for (uint32_t k = 0; k < type->lanes; k++)
    lanes[k] = scalar;
  return import_constant(context, LLVMConstVector(lanes, type->lanes));
}

static Node *create_number(ModuleContext *context, Type *type, int64_t number) {
  const Type *lane = type->lane;
  if (lane->kind == TYPE_INT)
    return create_splat(context, LLVMConstInt(lane->ref, (uint64_t)number, true), type);
  if (lane->kind == TYPE_FP) {
    LLVMValueRef exact =
        LLVMConstInt(LLVMInt64TypeInContext(context->llvm_context), (uint64_t)number, true);
    return create_splat(
        context, LLVMBuildSIToFP(context->constants.constant_folder, exact, lane->ref, ""), type);
  }
  if (number == 0 && lane->kind < TYPE_VOID)
    return create_splat(context, LLVMConstNull(lane->ref), type);
  return report_rule_error(context, "the number %" PRId64 " cannot be a value of type %s", number,
                           format_type(context, type));
}

Node *get_constant(ModuleContext *context, Type *type, int64_t number) {
  if (number < -1 || number >= SMALL_CONSTANTS - 1)
    return create_number(context, type, number);
  if (!type->small)
    type->small = ZEROED(&context->arena, Node *, SMALL_CONSTANTS);
  if (!type->small[number + 1])
    type->small[number + 1] = create_number(context, type, number);
  return type->small[number + 1];
}

Node *get_constant_vector(ModuleContext *context, Type *type, Node *const *lanes) {
  for (uint32_t k = 0; k < type->lanes; k++)
    if (lanes[k]->kind != NODE_CONSTANT)
      return nullptr;
  return import_constant(
      context, LLVMConstVector(get_llvm_values(context, lanes, type->lanes), type->lanes));
}

Node *replace_undef_with_zero(ModuleContext *context, Node *constant) {
  Type *type = constant->type;
  if (constant->state & NODE_IS_UNDEF)
    return import_constant(context, LLVMConstNull(type->ref));
  LLVMValueRef *lanes = NEW(&context->scratch, LLVMValueRef, type->lanes);
  for (uint32_t k = 0; k < type->lanes; k++) {
    lanes[k] = LLVMGetOperand(constant->ref, k);
    if (LLVMIsUndef(lanes[k]) && !LLVMIsPoison(lanes[k]))
      lanes[k] = LLVMConstNull(type->lane->ref);
  }
  return import_constant(context, LLVMConstVector(lanes, type->lanes));
}

Node **split_constant(ModuleContext *context, Node *constant) {
  Type *type = constant->type;
  Node **parts = NEW(&context->arena, Node *, type->parts);
  bool uniform = type->action == KIND_SPLIT && get_uniform_lane(constant);
  for (uint64_t i = 0; i < type->parts; i++) {
    Type *part = get_part_type(type, i);
    LLVMValueRef ref = constant->ref;
    if (i && uniform && (i + 1) * part->lanes <= type->lanes) {
      parts[i] = parts[0];
      continue;
    }
    if (constant->state & (NODE_IS_POISON | NODE_IS_UNDEF)) {
      ref = constant->state & NODE_IS_POISON ? LLVMGetPoison(part->ref) : LLVMGetUndef(part->ref);
    } else if (type->action == KIND_PROMOTE) {
      ref = LLVMBuildZExt(context->constants.constant_folder, ref, part->ref, "");
    } else if (type->action == KIND_SOFTEN) {
      ref = LLVMConstBitCast(ref, part->ref);
    } else if (type->action == KIND_EXPAND) {
      LLVMValueRef shift = LLVMConstInt(type->ref, i * part->width, false);
      ref = LLVMConstTrunc(LLVMBuildLShr(context->constants.constant_folder, ref, shift, ""),
                           part->ref);
    } else if (type->action == KIND_SPLIT && part->kind == TYPE_VECTOR) {
      LLVMValueRef *lanes = NEW(&context->scratch, LLVMValueRef, part->lanes);
      for (uint64_t k = 0, from = i * part->lanes; k < part->lanes; k++, from++)
        lanes[k] = from < type->lanes ? LLVMGetAggregateElement(ref, (unsigned)from)
                                      : LLVMGetPoison(part->lane->ref);
      ref = LLVMConstVector(lanes, part->lanes);
    } else {
      ref = LLVMGetAggregateElement(ref, (unsigned)i);
    }
    parts[i] = import_constant(context, ref);
  }
  return constant->parts = parts;
}

LLVMValueRef *get_llvm_values(ModuleContext *context, Node *const *values, uint32_t count) {
  while (context->operand_buffer.capacity <= count)
    context->operand_buffer.items = vector_grow(
        context->operand_buffer.items, &context->operand_buffer.capacity, sizeof(LLVMValueRef));
  for (uint32_t i = 0; i < count; i++)
    context->operand_buffer.items[i] = values[i]->ref;
  return context->operand_buffer.items;
}
