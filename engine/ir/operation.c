#include "engine/ir/operation.h"

#include "engine/llvm/opcode.h"

enum { MAX_VECTOR_TYPES = 8 };

typedef struct {
  Type *types[MAX_VECTOR_TYPES];
  unsigned count;
} VectorTypeSet;

static inline void collect_actions(Type *type, bool has_fixed_type, unsigned *rule_kinds,
                                   Type **illegal_type);

unsigned get_opcode(ModuleContext *context, LLVMValueRef instruction, LLVMOpcode opcode) {
  static const uint8_t ops[LLVMPtrToAddr + 1] = {
#define X(op, opcode) [LLVM##opcode] = OP_##op,
      OPCODES(X)
#undef X
  };
  if (opcode != LLVMCall)
    return ops[opcode];
  unsigned id = LLVMGetIntrinsicID(LLVMGetCalledValue(instruction));
  unsigned op = id < context->target->intrinsic_limit ? context->target->op_of_intrinsic[id] : 0;
  return op ? op : OP_CALL;
}

static void collect_member_actions(Type *type, unsigned *rule_kinds, Type **illegal_type) {
  for (uint64_t i = 0; i < (type->members ? type->parts : 1); i++)
    collect_actions(get_part_type(type, i), true, rule_kinds, illegal_type);
}

static inline void collect_actions(Type *type, bool has_fixed_type, unsigned *rule_kinds,
                                   Type **illegal_type) {
  if (has_fixed_type && type->action == KIND_UNPACK) {
    collect_member_actions(type, rule_kinds, illegal_type);
    return;
  }
  if (type->rule_kinds &&
      (!*rule_kinds || type->action == TYPE_ACTION_UNSUPPORTED || type->is_too_big))
    *illegal_type = type;
  *rule_kinds |= type->rule_kinds;
}

/* LLVM itself spells indices and immediates as i32, so these are legal under any table. */
static bool is_immediate(ModuleContext *context, const Node *op, uint32_t i) {
  if (op->args[i]->type != context->types.i32 || op->args[i]->kind != NODE_CONSTANT)
    return false;
  if (op->op == OP_GETELEMENTPTR || op->op == OP_SWITCH)
    return op->op == OP_GETELEMENTPTR;
  const OperandConstraint *slot = get_operand_constraint(context, op->op, i);
  return slot->constant || (op->op < OP_FIRST_NAMED && slot->type_class == CLASS_INDEX);
}

unsigned get_rule_kinds(ModuleContext *context, const Node *op, Type **illegal_type) {
  unsigned rule_kinds = 0;
  bool has_fixed_type = op->state & NODE_HAS_FIXED_TYPE;
  collect_actions(op->type, has_fixed_type, &rule_kinds, illegal_type);
  for (uint32_t i = 0; i < op->count; i++)
    if (op->args[i]->type->rule_kinds && !is_immediate(context, op, i))
      collect_actions(op->args[i]->type, has_fixed_type && op->op < OP_FIRST_NAMED, &rule_kinds,
                      illegal_type);
  for (int i = (int)op->count;
       op->state & NODE_HAS_BUNDLES && i < LLVMGetNumOperands(op->source_instruction) - 1; i++)
    collect_actions(
        get_type(context, LLVMTypeOf(LLVMGetOperand(op->source_instruction, (unsigned)i))), false,
        &rule_kinds, illegal_type);
  return rule_kinds;
}

static void add_vector_type(VectorTypeSet *found, Type *type) {
  for (unsigned i = 0; i < found->count; i++)
    if (found->types[i] == type)
      return;
  if (type->kind == TYPE_VECTOR && found->count < MAX_VECTOR_TYPES)
    found->types[found->count++] = type;
}

uint32_t get_split_lane_count(ModuleContext *context, const Node *op) {
  VectorTypeSet found = {0};
  add_vector_type(&found, op->type);
  for (uint64_t i = 0; op->type->members && i < op->type->parts; i++)
    add_vector_type(&found, op->type->members[i]);
  for (uint32_t i = 0; i < op->count; i++)
    add_vector_type(&found, op->args[i]->type);
  bool shared = true;
  for (unsigned i = 1; i < found.count; i++)
    shared &= found.types[i]->part_lanes == found.types[0]->part_lanes;
  for (unsigned i = 0; i < found.count; i++) {
    uint32_t lanes = found.types[i]->part_lanes;
    bool fits = lanes > 1;
    for (unsigned j = 0; j < found.count && fits && !shared; j++)
      fits = !get_vector_type(context, lanes, found.types[j]->lane)->action;
    if (fits)
      return lanes;
  }
  return 1;
}

bool is_address_operand(ModuleContext *context, const Node *op, uint32_t index) {
  if (op->op == OP_LOAD || op->op == OP_STORE)
    return index == (op->op == OP_STORE);
  return op->args[index]->type->lane->kind == TYPE_PTR &&
         get_operand_constraint(context, op->op, index)->role != TYPE_VAR_T;
}

Node **find_address_operand(ModuleContext *context, const Node *op) {
  if (op->op == OP_LOAD || op->op == OP_STORE)
    return &op->args[op->op == OP_STORE];
  for (uint32_t i = 0; i < op->count; i++)
    if (is_address_operand(context, op, i))
      return &op->args[i];
  return nullptr;
}

unsigned get_intrinsic_ordering(ModuleContext *context, const Node *op) {
  unsigned state =
      llvm_is_element_atomic(context->target->intrinsic_of_op[op->op]) ? NODE_IS_ATOMIC : 0;
  /* The `const i1` operand of an intrinsic that accesses memory is its volatile flag. */
  for (uint32_t i = 0; i < op->count; i++)
    if (get_operand_constraint(context, op->op, i)->constant &&
        op->args[i]->type == context->types.i1 && op->args[i]->number)
      state |= NODE_IS_VOLATILE;
  return state;
}
