#include "engine/commit/materialize.h"

#include "engine/commit/call_instruction.h"
#include "engine/commit/control_flow.h"
#include "engine/commit/insertion.h"
#include "engine/commit/liveness.h"
#include "engine/commit/metadata.h"
#include "engine/ir/instruction.h"
#include "engine/llvm/opcode.h"

static void materialize_node(Materializer *materializer, Node *node, InsertPoint *insert_point) {
  if (node->kind == NODE_CALL)
    node->ref = materialize_call(materializer, node);
  else if (node->kind == NODE_EXCEPTION)
    node->ref = materialize_exception(materializer, node);
  else if (node->kind == NODE_RETURN)
    node->ref = node->count ? LLVMBuildRet(materializer->ir_builder, node->args[0]->ref)
                            : LLVMBuildRetVoid(materializer->ir_builder);
  else
    node->ref = node->op < OP_FIRST_NAMED
                    ? build_instruction(materializer->context, materializer->ir_builder, node)
                    : materialize_intrinsic(materializer, node);
  bool decorated =
      node->kind == NODE_OPERATION &&
      (node->flags || node->state & NODE_HAS_METADATA || materializer->graph->is_strict);
  /* Symbolic constants fold, and a flag set on the result would change the constant. */
  if ((!decorated && insert_point->kind == INSERT_BEFORE) || !LLVMIsAInstruction(node->ref) ||
      updates_in_place(node))
    return;
  if (decorated && node->flags)
    apply_flags(node->ref, node->op, node->flags);
  if (decorated && node->state & NODE_HAS_METADATA)
    copy_metadata(materializer, node);
  if (decorated && materializer->graph->is_strict)
    node->ref = llvm_constrain(node->ref);
  if (insert_point->kind != INSERT_BEFORE) {
    insert_point->anchor = node->ref;
    insert_point->after = nullptr;
  }
}

void materialize_graph(Materializer *materializer) {
  NodeVector *nodes = &materializer->graph->nodes;
  InsertPoint *current = nullptr;
  materializer->attachments_of = nullptr;
  map_clear(&materializer->hoisted_blocks);
  size_t unfinished = 0;
  for (size_t i = 0; i < nodes->count; i++) {
    Node *node = nodes->items[i];
    bool live = node->state & NODE_IS_LIVE;
    prefetch_node(nodes, i + FETCH_AHEAD / 2);
    if (node->kind == NODE_REGION || (node->kind == NODE_PHI && live)) {
      if (node->kind == NODE_REGION)
        materialize_region(materializer, node);
      else
        node->ref = materialize_phi(materializer, node);
      current = nullptr;
      unfinished += live;
    } else if (live) {
      /* Code after an invoke is inserted where its result is available. */
      InsertPoint *insert_point =
          node->insert_point->after == node
              ? create_insert_point(materializer->graph, node->source_instruction, 0)
              : resolve_insert_point(node->insert_point);
      if (insert_point != current)
        position_builder(materializer, current = insert_point);
      reserve_heap(&materializer->heap, INSTRUCTION_BYTES);
      materialize_node(materializer, node, insert_point);
    }
  }
  for (size_t i = 0; unfinished && i < nodes->count; i++) {
    Node *node = nodes->items[i];
    if (node->state & NODE_IS_LIVE && node->kind == NODE_PHI)
      complete_phi(node);
    else if (node->state & NODE_IS_LIVE && node->kind == NODE_REGION && node->region->is_loop)
      LLVMSetCondition(node->region->branch, node->args[0]->ref);
  }
}
