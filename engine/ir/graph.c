#include "engine/ir/graph.h"

#include <stdlib.h>

#include "engine/llvm/cfg.h"

Node *create_operation(Graph *graph, unsigned op, Type *type, uint32_t count, Node *const *args) {
  Node *node = create_node(graph, NODE_PENDING, op, type, count);
  for (uint32_t i = 0; i < count; i++)
    if (!(node->args[i] = args[i]))
      return nullptr;
  return type ? node : nullptr;
}

Node *create_shuffle(Graph *graph, Node *a, Node *b, int *mask, uint32_t lanes) {
  Node *shuffle =
      a ? OP(graph, OP_SHUFFLEVECTOR, get_vector_type(graph->context, lanes, a->type->lane), a, b)
        : nullptr;
  if (shuffle)
    shuffle->mask = mask;
  return shuffle;
}

void reset_graph(Graph *graph, LLVMValueRef function) {
  ModuleContext *context = graph->context;
  if (function != graph->function || !function) {
    LLVMValueRef environment = graph->environment =
        graph->is_helper ? graph->environment : function;
    graph->is_strict =
        environment &&
        llvm_has_any_attribute(environment, &context->target->attribute_kinds[ATTR_STRICTFP], 1);
    graph->may_flush_denormals =
        environment &&
        (llvm_get_denormal_mode(environment, LLVMFloatTypeInContext(context->llvm_context)) ||
         llvm_get_denormal_mode(environment, LLVMDoubleTypeInContext(context->llvm_context)));
    graph->inlines_helpers = !context->is_module_target || (function && uses_funclets(function));
  }
  graph->function = function;
  graph->instructions = 0;
  graph->unreachable = graph->touches_memory = graph->changes_edges = false;
  graph->nodes.count = graph->roots.count = graph->replaced.count = graph->externals.count = 0;
  graph->unmerged.count = graph->phis.count = graph->kept_phis.count =
      graph->operand_updates.count = 0;
  graph->regions.count = graph->reused.count = graph->expansions.count = 0;
  arena_rewind(&graph->arena);
  if (!graph->is_helper)
    arena_rewind(&context->scratch);
  map_clear(&graph->values);
  map_clear(&graph->phi_insert_points);
  map_clear(&graph->slot_pools);
  map_clear(&graph->observer_data);
  graph->scopes = graph->serials = 0;
  graph->insert_point = graph->entry = create_insert_point(graph, nullptr, 0);
  graph->entry->kind = INSERT_AT_ENTRY;
}

void free_graph(Graph *graph) {
  arena_free(&graph->arena);
  map_free(&graph->values);
  map_free(&graph->phi_insert_points);
  map_free(&graph->slot_pools);
  map_free(&graph->observer_data);
  void *arrays[] = {graph->nodes.items,     graph->roots.items,           graph->replaced.items,
                    graph->externals.items, graph->unmerged.items,        graph->phis.items,
                    graph->kept_phis.items, graph->operand_updates.items, graph->regions.items,
                    graph->reused.items,    graph->expansions.items};
  for (size_t i = 0; i < COUNT_OF(arrays); i++)
    free(arrays[i]);
}

void begin_instruction(Graph *graph, InsertPoint *insert_point) {
  ModuleContext *context = graph->context;
  graph->insert_point = insert_point;
  graph->step++;
  arena_rewind(&context->scratch);
  refill_fuel(context);
  context->budget.node_count += NODES_PER_INSTRUCTION;
  if (graph->arena.used > MAX_GRAPH_BYTES + 1024 * ++graph->instructions)
    report_limit_exceeded(context, "rewriting this function would take more memory than the limit");
}

InsertPoint *create_insert_point(Graph *graph, LLVMValueRef instruction, uint32_t scope) {
  InsertPoint *insert_point = NEW(&graph->arena, InsertPoint, 1);
  *insert_point = (InsertPoint){.kind = INSERT_BEFORE,
                                .scope = scope,
                                .anchor = instruction,
                                .debug_loc_source = instruction};
  return insert_point;
}

static bool has_own_edge(LLVMValueRef invoke) {
  LLVMBasicBlockRef next = LLVMGetNormalDest(invoke);
  return !LLVMGetNextUse(LLVMGetFirstUse(LLVMBasicBlockAsValue(next))) &&
         !LLVMIsAPHINode(LLVMGetFirstInstruction(next));
}

InsertPoint *get_insert_point_after(Graph *graph, LLVMValueRef instruction) {
  LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
  /* A block's phis share one insertion point. */
  LLVMBasicBlockRef block = opcode == LLVMPHI ? LLVMGetInstructionParent(instruction) : nullptr;
  LLVMValueRef key = block ? LLVMGetFirstInstruction(block) : nullptr;
  InsertPoint *insert_point = key ? map_get(&graph->phi_insert_points, key) : nullptr;
  if (insert_point || opcode == LLVMCallBr || (block && !llvm_get_first_insert_point(block)))
    return insert_point;
  insert_point = create_insert_point(graph, instruction, 0);
  insert_point->kind = INSERT_AFTER;
  graph->changes_edges |= opcode == LLVMInvoke;
  insert_point->splits_edge = opcode == LLVMInvoke && !has_own_edge(instruction);
  if (key)
    map_put(&graph->phi_insert_points, key, insert_point);
  return insert_point;
}

InsertPoint *get_insert_point_after_def(Graph *graph, Node *node) {
  if (graph->root)
    return graph->insert_point;
  if (node->kind == NODE_CONSTANT)
    return graph->entry;
  if (node->kind == NODE_EXTERNAL && !node->insert_point)
    node->insert_point = get_insert_point_after(graph, node->ref);
  return node->insert_point;
}

void cache_view(Graph *graph, Node *node, unsigned view, Node *value) {
  if (node->kind == NODE_CONSTANT && value->kind != NODE_CONSTANT)
    return;
  CachedView *cached =
      NEW(node->kind == NODE_CONSTANT ? &graph->context->arena : &graph->arena, CachedView, 1);
  *cached = (CachedView){node->views, value, view};
  node->views = cached;
}

Node *record_replacement(Graph *graph, Node *op, LLVMValueRef source, Node *result) {
  Node *record = op && op->kind == NODE_PENDING
                     ? op
                     : create_node(graph, NODE_REPLACED, OP_NONE, result->type, 0);
  record->kind = NODE_REPLACED;
  record->ref = source;
  record->result = result;
  map_put(&graph->values, source, record);
  APPEND(graph->replaced, record);
  return record;
}

Node *create_from_parts(Graph *graph, Type *type, Node **parts) {
  Node *node = create_node(graph, NODE_PARTS, OP_NONE, type, 0);
  node->parts = parts;
  return node;
}

Node *create_from_container(Graph *graph, Type *type, Node *container) {
  if (!container)
    return nullptr;
  Node **parts = NEW(&graph->arena, Node *, 1);
  parts[0] = container;
  return create_from_parts(graph, type, parts);
}
