/* Queries and updates on a function's control-flow graph. */
#ifndef LATHE_ENGINE_LLVM_CFG_H
#define LATHE_ENGINE_LLVM_CFG_H

#include <llvm-c/Core.h>

#include "engine/support/vector.h"

typedef VECTOR(LLVMBasicBlockRef) BlockVector;

/* Fills `blocks` in reverse post-order, then with the unreachable blocks. Returns how many are
 * reachable. */
size_t order_blocks(LLVMValueRef function, BlockVector *blocks);

/* Orders each block's predecessors as parsing the function would, so that a second run prints
 * the same comments. */
void sort_predecessors(LLVMValueRef function);

/* Whether `function` has a funclet pad. A call inside a funclet needs an operand bundle. */
bool uses_funclets(LLVMValueRef function);

#endif
