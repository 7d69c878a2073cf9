/* Lowers arguments, calls and returns to a new signature. */
#ifndef LATHE_ENGINE_ABI_CALL_H
#define LATHE_ENGINE_ABI_CALL_H

#include "engine/abi/lowering.h"

/* Returns false, with a pending error, if `owner` cannot get the signature. `owner` is nullptr
 * for a helper. */
bool check_signature(ModuleContext *context, const Signature *signature, LLVMValueRef owner);

/* Returns a value for each old parameter. */
Node **lower_formal_arguments(CallLowering *lowering, const Signature *signature);

void bind_arguments(CallLowering *lowering, const Signature *signature, LLVMValueRef function);
Node *lower_return(CallLowering *lowering, Node *value);
uint32_t count_bundle_operands(LLVMValueRef call);

/* Creates a node whose operands are the new arguments, the bundles' operands and the callee.
 * `source_instruction` is the source call, or nullptr for a call of a helper. */
Node *lower_call(CallLowering *lowering, Signature *signature, Node *callee, Node **args,
                 uint32_t count, LLVMValueRef source_instruction);

#endif
