/* Queries on LLVM values. */
#ifndef LATHE_ENGINE_LLVM_VALUE_H
#define LATHE_ENGINE_LLVM_VALUE_H

#include <llvm-c/Core.h>

#include "engine/support/vector.h"

typedef VECTOR(LLVMValueRef) ValueVector;

/* Whether `operand` is a constant expression or aggregate, which may contain illegal types. */
bool is_compound_constant(LLVMValueRef operand);

/* `instruction` may be nullptr. */
bool is_musttail(LLVMValueRef instruction);

/* `owner` is a function or a call. */
unsigned get_argument_count(LLVMValueRef owner);

/* Any use other than a call of the function's own type counts. */
bool is_address_taken(LLVMValueRef function);

void move_name(LLVMValueRef from, LLVMValueRef to);

static inline bool has_local_linkage(LLVMValueRef global) {
  return LLVMGetLinkage(global) == LLVMInternalLinkage ||
         LLVMGetLinkage(global) == LLVMPrivateLinkage;
}

#endif
