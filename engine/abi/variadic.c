#include "engine/abi/variadic.h"

typedef struct TypeList {
  struct TypeList *next;
  Type *type;
} TypeList;

static const Type *get_leaf_type(const Type *type) {
  while (type->action && type->action != TYPE_ACTION_UNSUPPORTED)
    type = type->part;
  return type;
}

/* A part that is narrower than an int would be padded. */
static bool has_unpadded_parts(const Type *type) {
  return type->kind == TYPE_INT && (type->leaves == 1 || get_leaf_type(type)->width >= 32);
}

static bool needs_only_part_alignment(ModuleContext *context, const Type *type) {
  return LLVMABIAlignmentOfType(context->data_layout, type->ref) <=
         LLVMABIAlignmentOfType(context->data_layout, get_leaf_type(type)->ref);
}

static bool is_intrinsic_call(LLVMValueRef instruction, const char *prefix) {
  LLVMValueRef callee =
      LLVMIsAIntrinsicInst(instruction) ? LLVMGetCalledValue(instruction) : nullptr;
  return callee && !strncmp(LLVMGetValueName2(callee, &(size_t){0}), prefix, strlen(prefix));
}

/* Whether `list` is a stack slot that only this function's va_arg instructions read. */
static bool is_private_list(LLVMValueRef list) {
  if (!LLVMIsAAllocaInst(list))
    return false;
  for (LLVMUseRef use = LLVMGetFirstUse(list); use; use = LLVMGetNextUse(use)) {
    LLVMValueRef user = LLVMGetUser(use);
    if (!LLVMIsAVAArgInst(user) && !is_intrinsic_call(user, "llvm.va_") &&
        !is_intrinsic_call(user, "llvm.lifetime."))
      return false;
  }
  return true;
}

static bool may_share_list(LLVMValueRef instruction) {
  if (is_intrinsic_call(instruction, "llvm.va_copy") &&
      !is_private_list(LLVMGetOperand(instruction, 1)))
    return true;
  if (LLVMIsAVAArgInst(instruction) || is_intrinsic_call(instruction, "llvm.va_"))
    return !is_private_list(LLVMGetOperand(instruction, 0));
  return is_musttail(instruction); /* it forwards the variadic arguments */
}

void analyze_variadic_function(Abi *abi, LLVMValueRef function) {
  ModuleContext *context = abi->context;
  TypeList *types = nullptr;
  for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
       block = LLVMGetNextBasicBlock(block))
    for (LLVMValueRef at = LLVMGetFirstInstruction(block); at; at = LLVMGetNextInstruction(at)) {
      if (may_share_list(at))
        return;
      Type *type = LLVMIsAVAArgInst(at) ? get_type(context, LLVMTypeOf(at)) : nullptr;
      if (type && has_unpadded_parts(type) && !needs_only_part_alignment(context, type))
        types = memcpy(NEW(&context->arena, TypeList, 1), &(TypeList){types, type}, sizeof *types);
    }
  map_put(&abi->va_arg_types, function, types);
}

bool has_split_variadic_arguments(Abi *abi, LLVMValueRef function) {
  return map_get(&abi->va_arg_types, function);
}

bool can_split_variadic_argument(Abi *abi, LLVMValueRef callee, Type *type) {
  for (const TypeList *read = map_get(&abi->va_arg_types, callee); read; read = read->next)
    if (read->type == type)
      return true;
  return has_unpadded_parts(type) && needs_only_part_alignment(abi->context, type);
}
