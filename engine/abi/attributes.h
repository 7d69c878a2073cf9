/* Rewrites the attribute list of a function or call for its new signature, as policies.def
 * specifies. The list is set in one step, since LLVM keeps a copy of each intermediate list. */
#ifndef LATHE_ENGINE_ABI_ATTRIBUTES_H
#define LATHE_ENGINE_ABI_ATTRIBUTES_H

#include "engine/abi/lowering.h"

/* Returns false, with a pending error, if an attribute of `owner` forbids the new signature. */
bool check_signature_attributes(ModuleContext *context, const Signature *signature,
                                LLVMValueRef owner);

/* `source` is the old function or call, or nullptr for a helper. */
void convert_attributes(CallLowering *lowering, const Signature *signature, LLVMValueRef source,
                        LLVMValueRef destination);

#endif
