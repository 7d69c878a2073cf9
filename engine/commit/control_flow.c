#include "engine/commit/control_flow.h"

#include <llvm-c/DebugInfo.h>

#include "engine/commit/insertion.h"
#include "engine/llvm/opcode.h"

LLVMValueRef materialize_phi(Materializer *materializer, const Node *node) {
  LLVMValueRef before = node->source_instruction;
  if (!before) {
    position_builder(materializer, node->insert_point);
    before = LLVMGetFirstInstruction(LLVMGetInsertBlock(materializer->ir_builder));
  }
  LLVMPositionBuilderBeforeInstrAndDbgRecords(materializer->ir_builder, before);
  LLVMValueRef debug_loc_source =
      node->source_instruction ? node->source_instruction : node->insert_point->debug_loc_source;
  LLVMSetCurrentDebugLocation2(materializer->ir_builder,
                               debug_loc_source ? LLVMInstructionGetDebugLoc(debug_loc_source)
                                                : nullptr);
  LLVMValueRef phi = LLVMBuildPhi(materializer->ir_builder, node->type->ref, "");
  if (node->flags)
    apply_flags(phi, OP_PHI, node->flags);
  return phi;
}

void complete_phi(Node *phi) {
  for (uint32_t i = 0; i < phi->count; i++) {
    LLVMBasicBlockRef from = phi->source_instruction
                                 ? LLVMGetIncomingBlock(phi->source_instruction, i)
                                 : phi->result->region->from[i];
    LLVMAddIncoming(phi->ref, &phi->args[i]->ref, &from, 1);
  }
}

/* Moves what must not follow a branch, such as a static alloca, before the first one in a block. */
static void hoist_pinned_instructions(Materializer *materializer, LLVMBasicBlockRef tail,
                                      LLVMValueRef branch) {
  if (map_get(&materializer->hoisted_blocks, tail))
    return;
  map_put(&materializer->hoisted_blocks, tail, tail);
  LLVMBasicBlockRef head = LLVMGetInstructionParent(branch);
  bool is_entry = head == LLVMGetEntryBasicBlock(materializer->graph->function);
  for (LLVMValueRef next, at = LLVMGetFirstInstruction(tail); at; at = next) {
    next = LLVMGetNextInstruction(at);
    if (llvm_is_pinned_to_block(at, is_entry))
      llvm_move_before(at, LLVMIsAAllocaInst(at) ? LLVMGetFirstInstruction(head) : branch);
  }
}

static LLVMValueRef create_branch_block(Materializer *materializer, LLVMBasicBlockRef next,
                                        LLVMBasicBlockRef *block) {
  *block = LLVMInsertBasicBlockInContext(materializer->context->llvm_context, next, "");
  LLVMPositionBuilderAtEnd(materializer->ir_builder, *block);
  return LLVMBuildBr(materializer->ir_builder, next);
}

void materialize_region(Materializer *materializer, Node *node) {
  Region *region = node->region;
  InsertPoint *before = resolve_insert_point(region->before);
  if (!(node->state & NODE_IS_LIVE)) {
    region->after->same_as = before;
    return;
  }
  materializer->graph->changes_edges = true;
  position_builder(materializer, before);
  LLVMBasicBlockRef tail = LLVMGetInstructionParent(before->anchor);
  LLVMBasicBlockRef head = llvm_split_head(before->anchor);
  region->after->anchor = before->anchor;
  if (region->is_loop) {
    LLVMBasicBlockRef body =
        LLVMInsertBasicBlockInContext(materializer->context->llvm_context, tail, "");
    LLVMPositionBuilderAtEnd(materializer->ir_builder, body);
    region->branch = region->arms[0]->anchor = LLVMBuildCondBr(
        materializer->ir_builder, LLVMGetPoison(materializer->context->types.i1->ref), body, tail);
    region->from[0] = head;
    region->from[1] = body;
    LLVMPositionBuilderAtEnd(materializer->ir_builder, head);
    before->anchor = LLVMBuildBr(materializer->ir_builder, body);
  } else {
    region->arms[0]->anchor = create_branch_block(materializer, tail, &region->from[0]);
    region->from[1] = head;
    if (region->else_used)
      region->arms[1]->anchor = create_branch_block(materializer, tail, &region->from[1]);
    LLVMPositionBuilderAtEnd(materializer->ir_builder, head);
    before->anchor = LLVMBuildCondBr(materializer->ir_builder, node->args[0]->ref, region->from[0],
                                     region->else_used ? region->from[1] : tail);
  }
  hoist_pinned_instructions(materializer, tail, before->anchor);
}
