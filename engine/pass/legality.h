/* Whether an instruction can stay. Legalization and `verify` use the same queries. */
#ifndef LATHE_ENGINE_PASS_LEGALITY_H
#define LATHE_ENGINE_PASS_LEGALITY_H

#include "engine/runtime/runtime.h"

/* A fast test that accepts nearly every legal instruction and no illegal one. */
bool is_trivially_legal(CallLowering *lowering, LLVMValueRef instruction, LLVMOpcode opcode);

/* Checks its types and the table's `forbid` rules, but not memory types or constants. */
bool is_legal_operation(Runtime *runtime, Node *op);

/* Whether `op` keeps its illegal types under `keep-external`. */
bool is_abi_boundary(CallLowering *lowering, const Node *op);

/* Checks a declaration as a call of it would be checked: LLVM fixes its aggregate types. */
bool is_legal_intrinsic(CallLowering *lowering, LLVMValueRef declaration);

#endif
