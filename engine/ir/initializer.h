/* Constants that must stay constants: initializers, and expressions over symbols. */
#ifndef LATHE_ENGINE_IR_INITIALIZER_H
#define LATHE_ENGINE_IR_INITIALIZER_H

#include "engine/ir/graph.h"

bool is_legal_constant(Graph *graph, LLVMValueRef constant);

/* Returns the same bytes in the memory type, or nullptr if a relocation is unsupported. */
LLVMValueRef legalize_constant(Graph *graph, LLVMValueRef constant);

#endif
