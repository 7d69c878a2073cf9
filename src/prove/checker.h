/* Decides whether one function refines another of the same type. */
#ifndef LATHE_CHECKER_H
#define LATHE_CHECKER_H

#include <llvm-c/Core.h>

#include "src/prove/result.h"

/* Call it once, before the first check. */
void initialize_checker(void);

/* `effort` bounds each solver call, in Z3's resource units, which do not depend on the clock. Pass
 * the result to free_check_result. */
CheckResult check_refinement(LLVMValueRef before, LLVMValueRef after, unsigned effort);

#endif
