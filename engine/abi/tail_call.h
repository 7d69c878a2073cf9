/* Keeps tail calls under a new signature. Such a call cannot use its caller's stack slots, so it
 * forwards the caller's own result pointers and overflow struct, and its result is returned as
 * it is. A call whose elimination is guaranteed is refused where that is impossible. */
#ifndef LATHE_ENGINE_ABI_TAIL_CALL_H
#define LATHE_ENGINE_ABI_TAIL_CALL_H

#include "engine/abi/lowering.h"

/* `instruction` may be nullptr. */
bool is_guaranteed_tail_call(LLVMValueRef instruction);

/* Gives each tailcc call that branches to a shared `ret` its own, as the code generator would.
 * Returns whether there was any. */
bool duplicate_returns(LLVMValueRef function);

/* Returns false, with a pending error, if `call` is a guaranteed tail call that cannot stay one. */
bool should_forward_tail_call(CallLowering *lowering, const Signature *signature,
                              LLVMValueRef call);

LLVMTailCallKind get_tail_call_kind(ModuleContext *context, const Signature *signature,
                                    LLVMValueRef call, bool is_forwarded);

#endif
