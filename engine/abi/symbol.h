/* Replaces functions by those with new signatures. An externally visible symbol is renamed
 * NAME__TARGET, so that a call into code that was not legalized fails to link. */
#ifndef LATHE_ENGINE_ABI_SYMBOL_H
#define LATHE_ENGINE_ABI_SYMBOL_H

#include "engine/abi/signature.h"

const char *append_target_suffix(ModuleContext *context, const char *name, size_t length);

/* C's `int f();` is declared with a type that needs no change, whatever its calls pass. A call
 * whose type changes gets the name that the definition gets. */
LLVMValueRef get_callee_symbol(Abi *abi, LLVMValueRef call, const Signature *signature);

/* `functions` holds pairs: each old function, then its replacement. */
void replace_symbols(Abi *abi, const ValueVector *functions);

#endif
