/* Creates one LLVM instruction from one node, or folds it. */
#ifndef LATHE_ENGINE_IR_INSTRUCTION_H
#define LATHE_ENGINE_IR_INSTRUCTION_H

#include "engine/ir/graph.h"

/* `op` must not be an intrinsic. */
LLVMValueRef build_instruction(ModuleContext *context, LLVMBuilderRef b, const Node *op);

/* `op` has only constant operands. Returns nullptr if it does not fold. */
Node *fold_constant(Graph *graph, Node *op);

#endif
