/* Legalizes one function: visits each instruction once, definitions before uses and phi inputs
 * last. An instruction is either replaced, or kept with its operands merged. */
#ifndef LATHE_ENGINE_PASS_LEGALIZE_H
#define LATHE_ENGINE_PASS_LEGALIZE_H

#include "engine/llvm/cfg.h"
#include "engine/runtime/runtime.h"

typedef struct {
  LLVMValueRef instruction;
  LLVMBasicBlockRef block;
  LLVMOpcode opcode;
  bool is_plain;
} WorkItem;

/* The buffers are reused for each function. */
typedef struct {
  Runtime *runtime;
  VECTOR(WorkItem) worklist;
  Map first_work_items; /* from a block to its first work item */
  BlockVector blocks;
} Legalizer;

void free_legalizer(Legalizer *legalizer);

/* Returns the function that now has the body. */
LLVMValueRef legalize_function(Legalizer *legalizer, LLVMValueRef function);

#endif
