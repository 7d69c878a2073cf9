/* The pool of constants that have no relocations. Each has one node for the whole run, so its
 * parts are computed once. */
#ifndef LATHE_ENGINE_IR_CONSTANT_H
#define LATHE_ENGINE_IR_CONSTANT_H

#include "engine/ir/node.h"

/* Returns a scalar itself, the value that all lanes have, or nullptr. */
LLVMValueRef get_uniform_lane(const Node *constant);

/* Returns nullptr unless `ref` is constant data. */
Node *import_constant(ModuleContext *context, LLVMValueRef ref);

Node *get_poison(ModuleContext *context, Type *type);

/* Returns `scalar` in each lane of `type`. */
Node *create_splat(ModuleContext *context, LLVMValueRef scalar, Type *type);

/* `number` wraps to an integer type, and is rounded to a float type. */
Node *get_constant(ModuleContext *context, Type *type, int64_t number);

/* Returns nullptr unless all `lanes` are constants. */
Node *get_constant_vector(ModuleContext *context, Type *type, Node *const *lanes);

/* Applies to each lane. */
Node *replace_undef_with_zero(ModuleContext *context, Node *constant);

/* A constant's parts are constants: LLVM folds each operation that unmerges it. */
Node **split_constant(ModuleContext *context, Node *constant);

/* The result is valid until the next call. */
LLVMValueRef *get_llvm_values(ModuleContext *context, Node *const *values, uint32_t count);

#endif
