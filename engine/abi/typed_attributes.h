/* Replaces the illegal types in attributes such as byval. */
#ifndef LATHE_ENGINE_ABI_TYPED_ATTRIBUTES_H
#define LATHE_ENGINE_ABI_TYPED_ATTRIBUTES_H

#include "engine/abi/signature.h"

/* Returns false, with a pending error, if a type must stay illegal. */
bool retype_attributes(Abi *abi, LLVMValueRef owner);

#endif
