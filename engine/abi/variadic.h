/* Which variadic integers can be passed and read as their parts.
 *
 * The parts lie where the whole would only if it needs no more alignment than they do. Any other
 * integer can be split only between a callee that reads it with va_arg and that callee's direct
 * callers. The callee's convention then changes even if its type does not. */
#ifndef LATHE_ENGINE_ABI_VARIADIC_H
#define LATHE_ENGINE_ABI_VARIADIC_H

#include "engine/abi/signature.h"

void analyze_variadic_function(Abi *abi, LLVMValueRef function);
bool has_split_variadic_arguments(Abi *abi, LLVMValueRef function);
bool can_split_variadic_argument(Abi *abi, LLVMValueRef callee, Type *type);

#endif
