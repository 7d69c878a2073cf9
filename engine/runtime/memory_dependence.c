#include "engine/runtime/memory_dependence.h"

#include "engine/ir/import.h"
#include "engine/runtime/list.h"

typedef struct {
  LLVMValueRef base;
  int64_t offset;
  uint64_t size;
} MemoryLocation;

static uint64_t get_scan_limit(uint64_t accesses) { return 64 + 8 * accesses; }

/* The bytes of a load or store that is neither volatile nor atomic. */
static bool get_memory_location(ModuleContext *context, LLVMValueRef access,
                                MemoryLocation *extent) {
  LLVMOpcode opcode = LLVMGetInstructionOpcode(access);
  if ((opcode != LLVMLoad && opcode != LLVMStore) || LLVMGetVolatile(access) ||
      LLVMIsAtomic(access))
    return false;
  Type *type =
      get_type(context, LLVMTypeOf(opcode == LLVMLoad ? access : LLVMGetOperand(access, 0)));
  extent->base = llvm_strip_offsets(context->data_layout,
                                    LLVMGetOperand(access, opcode == LLVMStore), &extent->offset);
  extent->size = get_bit_count(type) / 8;
  return type->width && type->width % 8 == 0 && extent->offset == (int32_t)extent->offset;
}

static bool may_clobber(ModuleContext *context, LLVMValueRef other, const MemoryLocation *whole,
                        bool stores) {
  if (!llvm_has_side_effects(other) && !(stores && llvm_may_read(other)))
    return false;
  MemoryLocation extent;
  return !get_memory_location(context, other, &extent) || extent.base != whole->base ||
         (extent.offset < whole->offset + (int64_t)whole->size &&
          whole->offset < extent.offset + (int64_t)extent.size);
}

/* Whether all the accesses, which touch `whole`, could move down to the instruction being combined.
 * If so, they are marked. */
static bool can_sink_accesses(Runtime *runtime, const RuleValue *accesses, uint32_t count,
                              const MemoryLocation *whole) {
  Map members = {0};
  for (uint32_t i = 0; i < count; i++)
    map_put(&members, accesses[i].value->ref, runtime);
  uint32_t left = count;
  LLVMValueRef at = runtime->graph->root->ref;
  for (uint64_t steps = get_scan_limit(count); left && at && steps;
       steps--, at = LLVMGetPreviousInstruction(at))
    if (map_get(&members, at))
      left--;
    else if (at != runtime->graph->root->ref &&
             may_clobber(runtime->context, at, whole, accesses[0].value->op == OP_STORE))
      break;
  map_free(&members);
  for (uint32_t i = 0; !left && i < count; i++)
    accesses[i].value->is_safe_to_sink = true;
  return !left;
}

/* A second freeze may choose another value, so nothing else may see the first. */
static bool is_used_only_by_root(Graph *graph, LLVMValueRef value) {
  LLVMBasicBlockRef block = LLVMGetInstructionParent(value);
  for (unsigned steps = 0; steps < MAX_DEPTH && value != graph->root->ref; steps++) {
    LLVMUseRef use = LLVMGetFirstUse(value);
    if (!use || LLVMGetNextUse(use))
      return false;
    value = LLVMGetUser(use);
  }
  return value == graph->root->ref && LLVMGetInstructionParent(value) == block;
}

bool is_safe_to_sink(Runtime *runtime, Node *node) {
  Graph *graph = runtime->graph;
  if (node->kind == NODE_PENDING)
    return true;
  if (node->op == OP_FREEZE)
    return graph->root && node->kind == NODE_EXTERNAL && is_used_only_by_root(graph, node->ref);
  if (node->kind != NODE_EXTERNAL)
    return !(get_operation(runtime->context, node->op)->traits & (TRAIT_READS | TRAIT_EFFECT));
  if (node->is_safe_to_sink || (node->op != OP_STORE && !llvm_may_read(node->ref)))
    return true;
  MemoryLocation extent;
  return graph->root && can_sink_accesses(runtime, (RuleValue[]){make_node_value(node)}, 1,
                                          get_memory_location(runtime->context, node->ref, &extent)
                                              ? &extent
                                              : &(MemoryLocation){0});
}

RuleValue are_adjacent_accesses(Runtime *runtime, RuleValue list) {
  Graph *graph = runtime->graph;
  MemoryLocation whole = {0};
  for (uint32_t i = 0; i < list.size; i++) {
    Node *access = list.items[i].value;
    MemoryLocation extent;
    if (!graph->root || list.items[i].tag != VALUE_NODE || access->kind != NODE_EXTERNAL ||
        get_node_opcode(graph, access) != get_node_opcode(graph, list.items[0].value) ||
        (access->op == OP_LOAD && !has_one_use(access)) ||
        !get_memory_location(runtime->context, access->ref, &extent) ||
        (i && (extent.base != whole.base || extent.offset != whole.offset + (int64_t)whole.size)))
      return make_bool(false);
    whole =
        (MemoryLocation){extent.base, i ? whole.offset : extent.offset, whole.size + extent.size};
  }
  return make_bool(list.size > 1 && can_sink_accesses(runtime, list.items, list.size, &whole));
}

RuleValue find_lane_stores(Graph *graph, Node *vector) {
  uint32_t left = vector->type->lanes;
  Node **stores = ZEROED(&graph->arena, Node *, left);
  LLVMValueRef at = graph->root ? graph->root->ref : nullptr;
  for (uint64_t steps = get_scan_limit(left); left && at && steps;
       steps--, at = LLVMGetPreviousInstruction(at)) {
    LLVMValueRef lane =
        LLVMIsAStoreInst(at) ? LLVMIsAExtractElementInst(LLVMGetOperand(at, 0)) : nullptr;
    int64_t k = lane && LLVMGetOperand(lane, 0) == vector->ref
                    ? get_constant_index(import_value(graph, LLVMGetOperand(lane, 1)))
                    : -1;
    if (k >= 0 && k < vector->type->lanes && !stores[k]) {
      stores[k] = import_value(graph, at);
      left--;
    }
  }
  return create_node_list(graph->context, stores, left ? 0 : vector->type->lanes);
}

RuleValue erase_stores(Runtime *runtime, RuleValue list) {
  for (uint32_t i = 0; i < list.size; i++) {
    Node *store = list.items[i].value;
    if (!runtime->graph->root || list.items[i].tag != VALUE_NODE || store->kind != NODE_EXTERNAL ||
        get_node_opcode(runtime->graph, store) != OP_STORE)
      return make_type(
          report_rule_error(runtime->context, "'erase' takes stores, in a combine rule"));
    if (!is_safe_to_sink(runtime, store))
      return make_type(report_unsupported(
          runtime->context, "memory is used between this store and the rule's instruction"));
    APPEND(runtime->erased, store);
  }
  return make_void();
}
