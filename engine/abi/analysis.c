#include "engine/abi/analysis.h"

#include "engine/abi/tail_call.h"
#include "engine/abi/variadic.h"

enum { AMDGPU_KERNEL_ARGUMENTS = 4 /* the address space that LLVM's verifier requires */ };

/* Whether outside code may call or define it. A guaranteed tail call ties two signatures together,
 * so both of its ends count too. */
static bool may_have_unknown_callers(LLVMValueRef function) {
  if (!has_local_linkage(function) || is_address_taken(function))
    return true;
  for (LLVMUseRef use = LLVMGetFirstUse(function); use; use = LLVMGetNextUse(use))
    if (is_guaranteed_tail_call(LLVMGetUser(use)))
      return true;
  for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
       block = LLVMGetNextBasicBlock(block))
    if (is_guaranteed_tail_call(LLVMGetPreviousInstruction(LLVMGetLastInstruction(block))))
      return true;
  return false;
}

void analyze_signature(Abi *abi, LLVMValueRef function) {
  ModuleContext *context = abi->context;
  if (LLVMGetIntrinsicID(function))
    return;
  LLVMTypeRef type = LLVMGlobalGetValueType(function);
  Signature *signature = get_signature(abi, type);
  if (!context->is_read_only && signature->changed && duplicate_returns(function))
    context->result.changed = true;
  if (context->target->keep_external && may_have_unknown_callers(function))
    return;
  if (signature->is_variadic)
    analyze_variadic_function(abi, function);
  if (signature->changed && is_kernel(abi, function)) {
    bool amdgpu = LLVMGetFunctionCallConv(function) == LLVMAMDGPUKERNELCallConv;
    signature = create_signature(
        context, type,
        amdgpu ? get_type(context,
                          LLVMPointerTypeInContext(context->llvm_context, AMDGPU_KERNEL_ARGUMENTS))
               : context->types.slot_pointer);
    signature->is_kernel = true;
  }
  if (signature->is_kernel || context->target->keep_external)
    map_put(&abi->own_signatures, function, signature);
}
