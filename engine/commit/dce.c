#include "engine/commit/dce.h"

void erase_instruction(Materializer *materializer, LLVMValueRef instruction) {
  for (int i = 0, count = LLVMGetNumOperands(instruction); i < count; i++) {
    LLVMValueRef operand = LLVMGetOperand(instruction, (unsigned)i);
    if (LLVMIsAInstruction(operand))
      APPEND(materializer->dead, operand);
  }
  map_put(&materializer->erased_set, instruction, instruction);
  LLVMInstructionEraseFromParent(instruction);
}

void erase_dead_instructions(Materializer *materializer) {
  while (materializer->dead.count) {
    LLVMValueRef instruction = materializer->dead.items[--materializer->dead.count];
    if (!map_get(&materializer->erased_set, instruction) && !LLVMGetFirstUse(instruction) &&
        llvm_is_removable(instruction))
      erase_instruction(materializer, instruction);
  }
}
