/* Decides each function's signature, before any function changes. */
#ifndef LATHE_ENGINE_ABI_ANALYSIS_H
#define LATHE_ENGINE_ABI_ANALYSIS_H

#include "engine/abi/signature.h"

void analyze_signature(Abi *abi, LLVMValueRef function);

#endif
