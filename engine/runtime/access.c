#include "engine/runtime/access.h"

#include "engine/ir/attribute.h"
#include "engine/ir/import.h"
#include "engine/ir/operation.h"

static bool is_address_of(ModuleContext *context, const Node *access, const Node *pointer) {
  for (uint32_t i = 0; i < access->count; i++)
    if (access->args[i] == pointer && is_address_operand(context, access, i))
      return true;
  return false;
}

/* Returns the alignment of `pointer`, which is one of the addresses of `access`. */
static uint64_t get_address_alignment(Graph *graph, const Node *access, const Node *pointer) {
  if (pointer == *find_address_operand(graph->context, access))
    return get_alignment(access);
  LLVMValueRef call = LLVMIsACallInst(access->source_instruction);
  for (unsigned i = 0; call && i < LLVMGetNumArgOperands(call); i++) {
    LLVMAttributeRef alignment = get_attribute(graph->context, call, i + 1, ATTR_ALIGN);
    if (alignment && import_value(graph, LLVMGetOperand(call, i)) == pointer)
      return LLVMGetEnumAttributeValue(alignment);
  }
  return 1;
}

static bool is_stack_slot_address(const Node *pointer) {
  while (pointer->kind == NODE_OPERATION && pointer->op == OP_GETELEMENTPTR)
    pointer = pointer->args[0];
  return pointer->kind == NODE_OPERATION && pointer->op == OP_ALLOCA &&
         !pointer->source_instruction;
}

static const Type *get_accessed_type(const Node *access) {
  return access->op == OP_LOAD ? access->type : access->args[access->op != OP_STORE]->type;
}

/* Whether one load can be atomic and read all that the atomic `root` does. */
static bool is_covering_load(const Node *op, const Node *root) {
  uint64_t bits = get_bit_count(op->type);
  return op->op == OP_LOAD && op->type->kind <= TYPE_PTR && bits >= 8 && !(bits & (bits - 1)) &&
         bits >= get_bit_count(get_accessed_type(root)) && 8 * get_alignment(op) >= bits;
}

/* Makes the instruction `op` atomic like `root`, or refuses. */
static bool inherit_atomicity(ModuleContext *context, Node *op, const Node *root,
                              bool is_fragment) {
  if (root->op >= OP_FIRST_NAMED)
    return report_unsupported(context, "%s is atomic, and %s would not be",
                              get_operation(context, root->op)->name,
                              get_operation(context, op->op)->name);
  bool is_same_kind = op->op == root->op || (op->op == OP_CMPXCHG && root->op == OP_ATOMICRMW);
  bool is_whole = is_fragment && is_same_kind &&
                  get_bit_count(get_accessed_type(op)) == get_bit_count(get_accessed_type(root));
  if (is_fragment && is_same_kind && !is_whole)
    return report_unsupported(context, "an atomic access cannot be split");
  if (!is_whole && !is_covering_load(op, root))
    return report_unsupported(context, "the matched access is atomic, and this %s would not be",
                              get_operation(context, op->op)->name);
  op->source_instruction = root->source_instruction;
  op->state |= NODE_IS_ATOMIC;
  return true;
}

/* An access that replaces a volatile or atomic one must be so too, unless it is to a stack slot of
 * the rule or says `nonatomic`. A target intrinsic has its own semantics, so it is exempt. */
static bool inherit_ordering(ModuleContext *context, Node *op, const Node *root,
                             const InstructionSpec *spec, bool is_fragment) {
  unsigned missing = root->state & (NODE_IS_VOLATILE | NODE_IS_ATOMIC) & ~op->state;
  if (spec->flags & FLAG_NONATOMIC)
    missing &= ~(unsigned)NODE_IS_ATOMIC;
  if (!missing || is_stack_slot_address(*find_address_operand(context, op)))
    return true;
  if (op->op >= OP_FIRST_NAMED)
    return llvm_is_target_intrinsic(context->target->intrinsic_of_op[op->op]) ||
           report_unsupported(context, "the matched access is %s, and %s would not be",
                              missing & NODE_IS_ATOMIC ? "atomic" : "volatile",
                              get_operation(context, op->op)->name);
  op->state |= missing & NODE_IS_VOLATILE;
  return !(missing & NODE_IS_ATOMIC) || inherit_atomicity(context, op, root, is_fragment);
}

static bool has_only_addresses_of(ModuleContext *context, const Node *op, const Node *root) {
  for (uint32_t i = 0; op->op >= OP_FIRST_NAMED && i < op->count; i++)
    if (is_address_operand(context, op, i) && !is_address_of(context, root, op->args[i]))
      return false;
  return true;
}

/* Makes `op` a fragment of `root`. Unless `is_lane`, its address is one of those of `root`. */
static void inherit_location(Graph *graph, Node *op, const Node *root, const InstructionSpec *spec,
                             bool is_lane) {
  uint64_t alignment =
      is_lane ? get_alignment(root)
              : get_address_alignment(graph, root, *find_address_operand(graph->context, op));
  op->source_instruction = root->source_instruction;
  op->alignment = encode_alignment(alignment | (uint64_t)spec->offset);
  op->state |= spec->has_offset ? NODE_IS_FRAGMENT : root->state & NODE_IS_FRAGMENT;
  if (!spec->alignment && (is_lane || has_only_addresses_of(graph->context, op, root)))
    op->state |= root->state & NODE_HAS_METADATA;
  bool is_known = !is_lane && root->source_offset != UNKNOWN_OFFSET;
  op->source_offset = is_known ? root->source_offset + spec->offset : UNKNOWN_OFFSET;
}

bool inherit_access(Builder *builder, Node *op, const Node *root, const InstructionSpec *spec) {
  ModuleContext *context = builder->context;
  Node **address = find_address_operand(context, op);
  Node **root_address =
      is_memory_operation(context, root->op) ? find_address_operand(context, root) : nullptr;
  if (spec->has_offset &&
      (!address || !root_address || (spec->offset && (*address)->type->kind != TYPE_PTR)))
    return report_rule_error(context,
                             "'at' makes a piece of the matched access, and there is none");
  if (!address)
    return true;

  bool is_read_modify_write = op->op == OP_ATOMICRMW || op->op == OP_CMPXCHG;
  bool is_root_address = root_address && is_address_of(context, root, *address);
  bool is_lane = spec->has_offset && !is_root_address && (*root_address)->type->kind == TYPE_VECTOR;
  bool is_fragment = is_lane || (is_root_address &&
                                 (op->op == root->op || is_read_modify_write || spec->has_offset));
  if (is_read_modify_write && !(is_fragment && root->state & NODE_IS_ATOMIC))
    return report_rule_error(context,
                             "an atomic operation can only replace one at the same address");

  op->state &= (uint16_t)~NODE_HAS_METADATA;
  op->source_offset = UNKNOWN_OFFSET;
  if (op->op >= OP_FIRST_NAMED) {
    op->state |= get_intrinsic_ordering(context, op);
    op->source_instruction = root_address
                                 ? root->source_instruction
                                 : op->source_instruction; /* for the alignment of its addresses */
  } else if (op->op != OP_VA_ARG) {
    op->source_instruction = nullptr;
  }
  if (is_fragment)
    inherit_location(builder->graph, op, root, spec, is_lane);
  if (spec->alignment)
    op->alignment = encode_alignment((uint64_t)spec->alignment);
  if (root_address && !inherit_ordering(context, op, root, spec, is_fragment))
    return false;
  /* A volatile or masked access may lie outside every object. */
  bool is_inside = is_fragment && (root->op == OP_LOAD || root->op == OP_STORE) &&
                   !(root->state & NODE_IS_VOLATILE);
  return !spec->offset || (*address = emit_pointer_offset(builder, *address, spec->offset,
                                                          is_inside ? FLAG_INBOUNDS : 0));
}
