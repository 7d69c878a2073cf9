#include "engine/commit/metadata.h"

#include "engine/ir/operation.h"

/* A policy is the condition under which a kind is copied. */
enum : uint16_t {
  KEEP = 0x1,
  DROP = 0x2, /* never holds */
  IF_SAME_OPCODE = 0x4,
  IF_SAME_FLOAT_OPCODE = 0x8,
  IF_ACCESS = 0x10,      /* it accesses only bytes that the source accessed */
  IF_READS = 0x20,       /* likewise, and it does not write */
  IF_STORES = 0x40,      /* likewise, and it is a store or a memory intrinsic */
  IF_LOADS_LANES = 0x80, /* it loads whole lanes of the source load */
  SHIFT_OFFSETS = 0x100, /* it accesses a known range of the source's bytes */
  IF_SAME_RESULT = 0x200,
  IF_NO_SLOTS = 0x400 /* the new signature passes nothing in the caller's stack slots */
};

static const struct {
  const char *name;
  uint16_t on_replacement, on_new_signature;
} policies[] = {
#define METADATA(name, on_replacement, on_new_signature) {name, on_replacement, on_new_signature},
#include "engine/policies.def"
};

/* Returns the row of `policies` for LLVM's `kind`, or -1. */
static int find_policy(Materializer *materializer, unsigned kind) {
  if (!materializer->metadata_kinds) {
    materializer->metadata_kinds = NEW(&materializer->context->arena, unsigned, COUNT_OF(policies));
    for (size_t i = 0; i < COUNT_OF(policies); i++)
      materializer->metadata_kinds[i] =
          LLVMGetMDKindIDInContext(materializer->context->llvm_context, policies[i].name,
                                   (unsigned)strlen(policies[i].name));
  }
  for (size_t i = 0; i < COUNT_OF(policies); i++)
    if (materializer->metadata_kinds[i] == kind)
      return (int)i;
  return -1;
}

/* Returns the attachments of `source` that have a policy. They are cached for the other
 * instructions that replace it. */
static const Attachments *get_attachments(Materializer *materializer, LLVMValueRef source) {
  if (materializer->attachments_of == source)
    return &materializer->attachments;
  size_t count;
  LLVMValueMetadataEntry *entries = LLVMInstructionGetAllMetadataOtherThanDebugLoc(source, &count);
  materializer->attachments_of = source;
  materializer->attachments.count = 0;
  for (unsigned i = 0; i < count; i++) {
    unsigned kind = LLVMValueMetadataEntriesGetKind(entries, i);
    int policy = find_policy(materializer, kind);
    if (policy >= 0)
      APPEND(
          materializer->attachments,
          ((Attachment){kind, (unsigned)policy, LLVMValueMetadataEntriesGetMetadata(entries, i)}));
  }
  LLVMDisposeValueMetadataEntries(entries);
  return &materializer->attachments;
}

static bool is_load_or_store(unsigned op) { return op == OP_LOAD || op == OP_STORE; }

/* Returns the number of bytes that a load or store instruction accesses. */
static uint64_t get_access_size(ModuleContext *context, LLVMValueRef access) {
  LLVMValueRef value = LLVMIsAStoreInst(access) ? LLVMGetOperand(access, 0) : access;
  return LLVMStoreSizeOfType(context->data_layout, LLVMTypeOf(value));
}

/* Returns the fields of a !tbaa.struct node that lie in `size` bytes from `offset`, relative to
 * `offset`. Returns nullptr if there are none, or if a field crosses a bound. */
static LLVMMetadataRef shift_struct_fields(ModuleContext *context, LLVMMetadataRef node,
                                           uint64_t offset, uint64_t size) {
  LLVMValueRef wrapper = LLVMMetadataAsValue(context->llvm_context, node);
  unsigned count = LLVMGetMDNodeNumOperands(wrapper), kept_count = 0;
  LLVMValueRef *operands = NEW(&context->scratch, LLVMValueRef, count);
  LLVMMetadataRef *kept = NEW(&context->scratch, LLVMMetadataRef, count);
  LLVMGetMDNodeOperands(wrapper, operands);
  for (LLVMValueRef *field = operands; field + 3 <= operands + count; field += 3) {
    if (!LLVMIsAConstantInt(field[0]) || !LLVMIsAConstantInt(field[1]) || !field[2])
      return nullptr;
    uint64_t start = LLVMConstIntGetZExtValue(field[0]);
    uint64_t end = start + LLVMConstIntGetZExtValue(field[1]);
    if (end <= offset || start >= offset + size)
      continue;
    if (start < offset || end > offset + size)
      return nullptr;
    kept[kept_count++] = LLVMValueAsMetadata(LLVMConstInt(LLVMTypeOf(field[0]), start - offset, 0));
    kept[kept_count++] = LLVMValueAsMetadata(field[1]);
    kept[kept_count++] = LLVMValueAsMetadata(field[2]);
  }
  return kept_count ? LLVMMDNodeInContext2(context->llvm_context, kept, kept_count) : nullptr;
}

/* Returns the conditions that hold for the memory access `node`, whose source has `source_op`. */
static unsigned get_access_conditions(ModuleContext *context, const Node *node,
                                      unsigned source_op) {
  bool writes = get_operation(context, node->op)->traits & TRAIT_EFFECT;
  bool stores = node->op == OP_STORE || (writes && node->op >= OP_FIRST_NAMED);
  unsigned conditions = IF_ACCESS | (writes ? 0 : IF_READS) | (stores ? IF_STORES : 0);
  if (!is_load_or_store(node->op) || node->source_offset == UNKNOWN_OFFSET)
    return conditions;
  conditions |= SHIFT_OFFSETS;
  if (!is_load_or_store(source_op))
    return conditions;
  uint64_t offset = (uint64_t)node->source_offset;
  if (offset + get_access_size(context, node->ref) >
      get_access_size(context, node->source_instruction))
    return 0;
  const Type *lane = node->type->lane;
  bool loads_lanes = node->op == OP_LOAD &&
                     get_type(context, LLVMTypeOf(node->source_instruction))->lane == lane &&
                     (!offset || (lane->width && 8 * offset % lane->width == 0));
  return conditions | (loads_lanes ? IF_LOADS_LANES : 0);
}

void copy_metadata(Materializer *materializer, const Node *node) {
  ModuleContext *context = materializer->context;
  unsigned source_op = get_opcode(context, node->source_instruction,
                                  LLVMGetInstructionOpcode(node->source_instruction));
  unsigned conditions = KEEP;
  if (source_op == node->op)
    conditions |= IF_SAME_OPCODE | (node->type->lane->kind == TYPE_FP ? IF_SAME_FLOAT_OPCODE : 0);
  if (is_memory_operation(context, node->op))
    conditions |= get_access_conditions(context, node, source_op);
  const Attachments *attachments = get_attachments(materializer, node->source_instruction);
  for (size_t i = 0; i < attachments->count; i++) {
    const Attachment *attachment = &attachments->items[i];
    unsigned condition = policies[attachment->policy].on_replacement & conditions;
    LLVMMetadataRef copy = attachment->node;
    if (condition == SHIFT_OFFSETS)
      copy = shift_struct_fields(context, copy, (uint64_t)node->source_offset,
                                 get_access_size(context, node->ref));
    if (condition)
      llvm_set_metadata(node->ref, attachment->kind, copy);
  }
}

static unsigned get_signature_conditions(const Signature *signature) {
  return KEEP | (signature->result == signature->returned ? IF_SAME_RESULT : 0) |
         (signature->slot_count || signature->is_kernel ? 0 : IF_NO_SLOTS);
}

void copy_call_metadata(Materializer *materializer, const Signature *signature, LLVMValueRef source,
                        LLVMValueRef call) {
  if (!llvm_has_metadata(source))
    return;
  const Attachments *attachments = get_attachments(materializer, source);
  for (size_t i = 0; i < attachments->count; i++) {
    const Attachment *attachment = &attachments->items[i];
    if (policies[attachment->policy].on_new_signature & get_signature_conditions(signature))
      llvm_set_metadata(call, attachment->kind, attachment->node);
  }
}

void filter_function_metadata(Materializer *materializer, const Signature *signature,
                              LLVMValueRef function) {
  size_t count;
  LLVMValueMetadataEntry *entries = LLVMGlobalCopyAllMetadata(function, &count);
  for (unsigned i = 0; i < count; i++) {
    unsigned kind = LLVMValueMetadataEntriesGetKind(entries, i);
    int policy = find_policy(materializer, kind);
    if (policy >= 0 && !(policies[policy].on_new_signature & get_signature_conditions(signature)))
      LLVMGlobalEraseMetadata(function, kind);
  }
  LLVMDisposeValueMetadataEntries(entries);
}
