#include "engine/commit/insertion.h"

#include <llvm-c/DebugInfo.h>

static LLVMValueRef split_normal_edge(Materializer *materializer, LLVMValueRef invoke) {
  LLVMBasicBlockRef next = LLVMGetNormalDest(invoke);
  LLVMBasicBlockRef edge =
      LLVMInsertBasicBlockInContext(materializer->context->llvm_context, next, "");
  LLVMSetNormalDest(invoke, edge);
  llvm_retarget_phis(next, LLVMGetInstructionParent(invoke), edge);
  LLVMPositionBuilderAtEnd(materializer->ir_builder, edge);
  LLVMSetCurrentDebugLocation2(materializer->ir_builder, LLVMInstructionGetDebugLoc(invoke));
  return LLVMBuildBr(materializer->ir_builder, next);
}

static LLVMValueRef find_next_instruction(Materializer *materializer, InsertPoint *insert_point) {
  if (insert_point->kind == INSERT_AT_ENTRY && !insert_point->anchor)
    return LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(materializer->graph->function));
  LLVMValueRef anchor = insert_point->after ? insert_point->after->ref : insert_point->anchor;
  switch (LLVMGetInstructionOpcode(anchor)) {
  case LLVMPHI: return llvm_get_first_insert_point(LLVMGetInstructionParent(anchor));
  case LLVMInvoke: {
    bool splits = insert_point->splits_edge;
    insert_point->splits_edge = false;
    return splits ? split_normal_edge(materializer, anchor)
                  : LLVMGetFirstInstruction(LLVMGetNormalDest(anchor));
  }
  default: return LLVMGetNextInstruction(anchor);
  }
}

void position_builder(Materializer *materializer, InsertPoint *insert_point) {
  if (insert_point->kind == INSERT_BEFORE)
    LLVMPositionBuilderBefore(materializer->ir_builder, insert_point->anchor);
  else
    LLVMPositionBuilderBeforeInstrAndDbgRecords(materializer->ir_builder,
                                                find_next_instruction(materializer, insert_point));
  if (insert_point->kind != INSERT_BEFORE || insert_point->anchor != insert_point->debug_loc_source)
    LLVMSetCurrentDebugLocation2(materializer->ir_builder,
                                 insert_point->debug_loc_source
                                     ? LLVMInstructionGetDebugLoc(insert_point->debug_loc_source)
                                     : nullptr);
}
