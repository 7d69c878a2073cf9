#include "engine/commit/debug_info.h"

#include "engine/ir/constant.h"

enum { FRAGMENT_BYTES = 256 };

typedef struct {
  Materializer *materializer;
  LLVMDbgRecordRef record;
  uint64_t size; /* of the variable, or of the fragment that the record describes */
  bool reused;   /* one legal part covers the variable */
} RecordSplitter;

static void add_fragment(RecordSplitter *splitter, LLVMValueRef value, uint64_t offset,
                         uint64_t bits) {
  Materializer *materializer = splitter->materializer;
  value = value ? value : get_poison(materializer->context, materializer->context->types.i1)->ref;
  if (offset == 0 && bits >= splitter->size) {
    llvm_set_record_value(splitter->record, value);
    splitter->reused = true;
  } else if (offset < splitter->size && bits) {
    reserve_heap(&materializer->heap, FRAGMENT_BYTES);
    llvm_add_record_fragment(
        splitter->record, value, (unsigned)offset,
        (unsigned)(bits < splitter->size - offset ? bits : splitter->size - offset));
  }
}

static uint64_t get_size_in_bits(ModuleContext *context, const Type *type) {
  return type->kind < TYPE_VOID ? LLVMSizeOfTypeInBits(context->data_layout, type->ref) : 0;
}

/* Last part first, since each fragment goes right after the record. */
static void describe_parts(RecordSplitter *splitter, Node *node, uint64_t offset, uint64_t bits) {
  Materializer *materializer = splitter->materializer;
  ModuleContext *context = materializer->context;
  Type *type = node->type;
  if (type->action && type->action != TYPE_ACTION_UNSUPPORTED && node->kind == NODE_CONSTANT)
    get_parts(materializer->graph, node);
  if (!type->action || !node->parts ||
      (type->action == KIND_PROMOTE && type->kind == TYPE_VECTOR)) {
    add_fragment(splitter,
                 node->kind == NODE_PARTS && type->action ? nullptr : get_materialized_value(node),
                 offset, bits);
    return;
  }
  for (uint64_t i = type->parts; i-- > 0;) {
    uint64_t size = get_size_in_bits(context, get_part_type(type, i));
    uint64_t start =
        type->action == KIND_UNPACK ? 8 * get_member_offset(context, type, i) : i * size;
    if (start >= bits)
      continue;
    size = size < bits - start ? size : bits - start;
    if (type->action == KIND_EXPAND && context->is_big_endian)
      start = bits - start - size;
    describe_parts(splitter, node->parts[i], offset + start, size);
  }
}

static void split_record(Materializer *materializer, LLVMDbgRecordRef record, Node *node) {
  ModuleContext *context = materializer->context;
  RecordSplitter splitter = {materializer, record, llvm_get_record_bit_count(record), false};
  Type *type = node->type;
  /* A variable is often wider than its odd integer, and then the container fills it. */
  uint64_t bits = get_size_in_bits(
      context, type->action == KIND_PROMOTE && type->kind == TYPE_INT ? type->part : type);
  bool splits = splitter.size && llvm_is_simple_record(record);
  if (splits)
    describe_parts(&splitter, node, 0,
                   type->leaves == 1 || bits > splitter.size ? splitter.size : bits);
  if (splitter.reused)
    return;
  if (splits && LLVMDbgRecordGetKind(record) == LLVMDbgRecordValue && bits >= splitter.size)
    llvm_erase_record(record);
  else
    llvm_set_record_value(record, get_poison(context, context->types.i1)->ref);
}

void collect_debug_records(Materializer *materializer) {
  materializer->records.count = 0;
  for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(materializer->graph->function); block;
       block = LLVMGetNextBasicBlock(block))
    for (LLVMValueRef at = LLVMGetFirstInstruction(block); at; at = LLVMGetNextInstruction(at))
      for (LLVMDbgRecordRef record = LLVMGetFirstDbgRecord(at); record;
           record = LLVMGetNextDbgRecord(record)) {
        LLVMValueRef value = llvm_get_record_value(record);
        if (value && get_type(materializer->context, LLVMTypeOf(value))->action)
          APPEND(materializer->records, record);
      }
}

void update_debug_records(Materializer *materializer) {
  ModuleContext *context = materializer->context;
  for (size_t i = 0; i < materializer->records.count; i++) {
    LLVMValueRef value = llvm_get_record_value(materializer->records.items[i]);
    Node *known = map_get(&materializer->graph->values, value);
    Node *node = known && known->kind == NODE_REPLACED ? known->result
                 : context->is_module_target           ? import_constant(context, value)
                                                       : nullptr;
    refill_fuel(context);
    if (node)
      split_record(materializer, materializer->records.items[i], node);
  }
}
