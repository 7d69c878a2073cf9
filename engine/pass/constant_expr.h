/* Expands an illegal constant expression into a legal constant, or into instructions at the
 * function's entry. */
#ifndef LATHE_ENGINE_PASS_CONSTANT_EXPR_H
#define LATHE_ENGINE_PASS_CONSTANT_EXPR_H

#include "engine/ir/node.h"

/* `data` is the Runtime. */
Node *expand_constant(void *data, LLVMValueRef ref);

#endif
