#include "engine/commit/commit.h"

#include <llvm-c/DebugInfo.h>

#include "engine/abi/attributes.h"
#include "engine/abi/call.h"
#include "engine/commit/dce.h"
#include "engine/commit/debug_info.h"
#include "engine/commit/liveness.h"
#include "engine/commit/materialize.h"
#include "engine/commit/metadata.h"
#include "engine/commit/names.h"
#include "engine/commit/undef.h"
#include "engine/llvm/cfg.h"

static bool has_kept_user(Graph *graph, const Node *record) {
  for (LLVMUseRef use = LLVMGetFirstUse(record->ref); use; use = LLVMGetNextUse(use)) {
    const Node *user = map_get(&graph->values, LLVMGetUser(use));
    if (!user || user->kind != NODE_REPLACED)
      return true;
  }
  return false;
}

static bool mark_live_nodes(Materializer *materializer) {
  Graph *graph = materializer->graph;
  for (size_t i = 0; i < graph->replaced.count; i++) {
    Node *record = graph->replaced.items[i];
    refill_fuel(materializer->context);
    if (!record->type->action && has_kept_user(graph, record))
      record->state |= NODE_IS_LIVE;
    Node *whole = record->state & NODE_IS_LIVE ? get_merged_value(graph, record->result)
                                               : materializer->context->constants.void_node;
    if (!whole)
      return false;
    mark_live(whole);
  }
  for (size_t i = 0; i < graph->operand_updates.count; i++)
    mark_live(graph->operand_updates.items[i].value);
  compute_liveness(materializer);
  return freeze_repeated_operands(materializer);
}

/* Debug records follow a replacement too, so with debug info every value that exists is given. */
static void redirect_uses(Graph *graph, bool has_debug_info) {
  for (size_t i = 0; i < graph->replaced.count; i++) {
    const Node *record = graph->replaced.items[i];
    LLVMValueRef value = record->state & NODE_IS_LIVE || has_debug_info
                             ? get_materialized_value(record->result)
                             : nullptr;
    if (value && value != record->ref && record->type->kind != TYPE_VOID)
      LLVMReplaceAllUsesWith(record->ref, value);
  }
}

/* Last first, so that only phis and unreachable code still have users. */
static void erase_replaced(Materializer *materializer) {
  Graph *graph = materializer->graph;
  for (size_t i = 0; i < graph->externals.count; i++) {
    const Node *leaf = graph->externals.items[i];
    if (!(leaf->state & NODE_IS_LIVE) && map_get(&graph->values, leaf->ref) == leaf)
      APPEND(materializer->dead, leaf->ref);
  }
  for (size_t i = graph->replaced.count; i-- > 0;) {
    const Node *record = graph->replaced.items[i];
    if (LLVMGetFirstUse(record->ref) && record->result->ref != record->ref)
      LLVMReplaceAllUsesWith(record->ref, LLVMGetPoison(record->type->ref));
    if (record->result->ref != record->ref &&
        (!materializer->lowering->signature || LLVMIsAInstruction(record->ref)))
      LLVMInstructionEraseFromParent(record->ref);
  }
  erase_dead_instructions(materializer);
  map_clear(&materializer->erased_set);
}

LLVMValueRef commit_graph(Materializer *materializer) {
  Graph *graph = materializer->graph;
  ModuleContext *context = materializer->context;
  CallLowering *lowering = materializer->lowering;
  if (context->diagnostics.stopped || !mark_live_nodes(materializer)) {
    if (has_failed(context))
      flush_failure(context, graph->function);
    return graph->function;
  }
  if (!lowering->signature && !graph->replaced.count && !graph->operand_updates.count)
    return graph->function;
  context->result.changed = true;
  bool has_debug_info = LLVMGetSubprogram(graph->function);
  if (has_debug_info)
    collect_debug_records(materializer);
  if (lowering->signature) {
    LLVMValueRef old = graph->function;
    graph->function = llvm_replace_function(old, lowering->signature->type);
    convert_attributes(lowering, lowering->signature, old, graph->function);
    filter_function_metadata(materializer, lowering->signature, graph->function);
    bind_arguments(lowering, lowering->signature, graph->function);
  }
  materialize_graph(materializer);
  for (size_t i = 0; i < graph->operand_updates.count; i++) {
    const OperandUpdate *update = &graph->operand_updates.items[i];
    LLVMSetOperand(update->user, update->operand, update->value->ref);
  }
  if (!LLVMContextShouldDiscardValueNames(context->llvm_context))
    assign_names(lowering);
  redirect_uses(graph, has_debug_info);
  if (has_debug_info)
    update_debug_records(materializer);
  erase_replaced(materializer);
  if (graph->changes_edges)
    sort_predecessors(graph->function);
  return graph->function;
}
