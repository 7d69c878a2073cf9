/* The size measure that selects how a refinement query is checked. */
#ifndef LATHE_PROVE_REFINE_H
#define LATHE_PROVE_REFINE_H

#include <llvm-c/Types.h>

/* Returns the size in bits of the widest number, or vector of numbers, in `function`. */
unsigned get_max_value_width(LLVMValueRef function);

#endif
