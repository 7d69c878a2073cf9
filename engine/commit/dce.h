/* Erases dead instructions. */
#ifndef LATHE_ENGINE_COMMIT_DCE_H
#define LATHE_ENGINE_COMMIT_DCE_H

#include "engine/commit/materializer.h"

/* Also adds it to `erased_set`, and its operands to `dead`. */
void erase_instruction(Materializer *materializer, LLVMValueRef instruction);

/* Erases each of `dead` that has no use and no side effect, and then its operands. */
void erase_dead_instructions(Materializer *materializer);

#endif
