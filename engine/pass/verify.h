/* Reports what a function contains that the target does not allow. */
#ifndef LATHE_ENGINE_PASS_VERIFY_H
#define LATHE_ENGINE_PASS_VERIFY_H

#include "engine/runtime/runtime.h"

void verify_function(Runtime *runtime, LLVMValueRef function);

#endif
