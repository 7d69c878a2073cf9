#include "engine/llvm/value.h"

#include <stdlib.h>

#include "engine/llvm/opcode.h"
#include "engine/support/allocator.h"

bool is_compound_constant(LLVMValueRef operand) {
  LLVMValueKind kind = LLVMGetValueKind(operand);
  return kind >= LLVMConstantExprValueKind && kind <= LLVMConstantVectorValueKind;
}

bool is_musttail(LLVMValueRef instruction) {
  return instruction && LLVMIsACallInst(instruction) &&
         LLVMGetTailCallKind(instruction) == LLVMTailCallKindMustTail;
}

unsigned get_argument_count(LLVMValueRef owner) {
  return LLVMIsAFunction(owner) ? LLVMCountParams(owner) : LLVMGetNumArgOperands(owner);
}

static bool is_direct_call(LLVMUseRef use, LLVMValueRef function) {
  LLVMValueRef user = LLVMGetUser(use);
  return is_call(LLVMGetInstructionOpcode(user)) &&
         use == LLVMGetOperandUse(user, (unsigned)LLVMGetNumOperands(user) - 1) &&
         LLVMGetCalledFunctionType(user) == LLVMGlobalGetValueType(function);
}

bool is_address_taken(LLVMValueRef function) {
  for (LLVMUseRef use = LLVMGetFirstUse(function); use; use = LLVMGetNextUse(use))
    if (!is_direct_call(use, function))
      return true;
  return false;
}

void move_name(LLVMValueRef from, LLVMValueRef to) {
  size_t length;
  const char *name = LLVMGetValueName2(from, &length);
  if (!length)
    return;
  char *copy = memcpy(lathe_reallocate(nullptr, length), name, length);
  LLVMSetValueName2(from, "", 0);
  LLVMSetValueName2(to, copy, length);
  free(copy);
}
