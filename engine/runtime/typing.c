#include "engine/runtime/typing.h"

#include "engine/runtime/coerce.h"

typedef struct {
  Runtime *runtime;
  const InstructionSpec *spec;
  const Operation *operation;
  Node *op;
  const OperandConstraint *slots;
  uint32_t last_slot;
  Type *bound[TYPE_VAR_U + 1];
} TypeInference;

static const OperandConstraint *get_constraint(const TypeInference *inference, uint32_t i) {
  return inference->slots + (i < inference->last_slot ? i : inference->last_slot);
}

static const OperandConstraint *get_result_constraint(const TypeInference *inference, uint32_t i) {
  return &inference->runtime->context->tables
              ->slots[inference->operation->slots + inference->operation->operands + i];
}

static void *report_type_error(const TypeInference *inference, const char *reason) {
  return report_rule_error(inference->runtime->context, "%s %s", inference->operation->name,
                           reason);
}

static inline Type *get_constrained_type(const TypeInference *inference,
                                         const OperandConstraint *slot) {
  Type *controlling_type = inference->bound[TYPE_VAR_T];
  if (slot->role <= TYPE_VAR_U)
    return slot->role == TYPE_VAR_NONE ? nullptr : inference->bound[slot->role];
  switch (slot->role) {
  case TYPE_VAR_MASK:
    return controlling_type ? get_mask_type(inference->runtime->context, controlling_type)
                            : nullptr;
  case TYPE_VAR_LANE: return controlling_type ? controlling_type->lane : nullptr;
  default: return get_integer_type(inference->runtime->context, slot->width);
  }
}

/* Where no value gives T: the stated result, the matched result, or a constant's own width. */
static Type *infer_controlling_type(const TypeInference *inference, const RuleValue *operands,
                                    Type *matched) {
  uint32_t width = 0;
  for (uint32_t i = 0; i < inference->op->count; i++)
    if (get_constraint(inference, i)->role == TYPE_VAR_T && is_number(operands[i]) &&
        operands[i].size)
      width = operands[i].size;
  bool gives_controlling_type =
      inference->operation->results == 1 && get_result_constraint(inference, 0)->role == TYPE_VAR_T;
  Type *stated = inference->op->op == OP_LOAD ? inference->spec->accessed : inference->spec->to;
  if (gives_controlling_type && stated)
    return stated;
  if (gives_controlling_type && matched->kind != TYPE_VOID && (!width || width == matched->width))
    return matched;
  return width ? get_integer_type(inference->runtime->context, width) : nullptr;
}

/* The type of a literal in a slot that does not fix one. */
static Type *get_literal_type(const TypeInference *inference, const OperandConstraint *slot,
                              RuleValue item) {
  Runtime *runtime = inference->runtime;
  ModuleContext *context = runtime->context;
  if (!is_number(item))
    return nullptr;
  if (slot->type_class == CLASS_CONDITION)
    return context->types.i1;
  if (item.size)
    return get_integer_type(context, item.size);
  bool counts = slot->type_class == CLASS_INDEX || slot->type_class == CLASS_INT;
  bool fits = item.tag == VALUE_NUMBER && item.number == (int32_t)item.number;
  return !counts ? nullptr : fits ? context->types.i32 : get_integer_type(context, 64);
}

static Node *report_operand_mismatch(const TypeInference *inference, uint32_t i, const Node *node,
                                     const Type *expected) {
  Runtime *runtime = inference->runtime;
  ModuleContext *context = runtime->context;
  if (expected && node->type != expected)
    return report_rule_error(context, "operand %u of %s cannot have type %s; expected %s", i + 1,
                             inference->operation->name, format_type(context, node->type),
                             format_type(context, expected));
  if (!has_type_class(node->type, get_constraint(inference, i)->type_class))
    return report_rule_error(context, "operand %u of %s cannot have type %s", i + 1,
                             inference->operation->name, format_type(context, node->type));
  return report_rule_error(context, "operand %u of %s must be a constant", i + 1,
                           inference->operation->name);
}

static Node *coerce_literal_operand(const TypeInference *inference, uint32_t i, RuleValue item,
                                    Type *type) {
  type = type ? type : get_literal_type(inference, get_constraint(inference, i), item);
  if (!type)
    return report_rule_error(
        inference->runtime->context,
        "the type of operand %u of %s is not known; write it before the operand", i + 1,
        inference->operation->name);
  return coerce_value(inference->runtime->builder, item, type);
}

static inline Node *check_operand(TypeInference *inference, uint32_t i, RuleValue item) {
  const OperandConstraint *slot = get_constraint(inference, i);
  Type *type = get_constrained_type(inference, slot);
  Node *node =
      item.tag == VALUE_NODE ? item.value : coerce_literal_operand(inference, i, item, type);
  if (!node)
    return nullptr;
  if ((type && node->type != type) || !has_type_class(node->type, slot->type_class) ||
      (slot->constant &&
       (node->kind != NODE_CONSTANT || node->state & (NODE_IS_POISON | NODE_IS_UNDEF))))
    return report_operand_mismatch(inference, i, node, type);
  if (slot->role <= TYPE_VAR_U)
    inference->bound[slot->role] = node->type;
  return node;
}

/* A stated or matched lane type takes the shape of the operands. */
static Type *infer_free_result(const TypeInference *inference, const OperandConstraint *slot,
                               Type *stated) {
  Runtime *runtime = inference->runtime;
  ModuleContext *context = runtime->context;
  bool lanewise = slot->type_class == CLASS_INT || slot->type_class == CLASS_FP ||
                  slot->type_class == CLASS_POINTERS;
  if (!stated)
    return report_type_error(inference, "needs 'to' and a type");
  Type *type = lanewise && inference->bound[TYPE_VAR_T]
                   ? get_type_with_lanes_of(context, inference->bound[TYPE_VAR_T], stated->lane)
                   : stated;
  if (type && (!has_type_class(type, slot->type_class) ||
               (inference->spec->to && stated->kind == TYPE_VECTOR && stated != type)))
    return report_rule_error(context, "%s cannot give %s", inference->operation->name,
                             format_type(context, stated));
  return type;
}

static Type *infer_result(const TypeInference *inference, const OperandConstraint *slot,
                          Type *stated) {
  Type *type = get_constrained_type(inference, slot);
  return type ? type : infer_free_result(inference, slot, stated);
}

static Type *infer_declared_result(const TypeInference *inference) {
  Runtime *runtime = inference->runtime;
  ModuleContext *context = runtime->context;
  const InstructionSpec *spec = inference->spec;
  uint32_t count = inference->operation->results;
  Type *stated = spec->to                   ? spec->to
                 : spec->source_instruction ? spec->source_instruction->type
                                            : nullptr;
  if (inference->operation->traits & TRAIT_UNDECLARED)
    return stated                 ? stated
           : inference->op->count ? inference->op->args[0]->type
                                  : context->types.void_type;
  if (!count)
    return context->types.void_type;
  if (count == 1)
    return infer_result(inference, get_result_constraint(inference, 0), stated);
  Type **members = NEW(&runtime->graph->arena, Type *, count);
  for (uint32_t i = 0; i < count; i++)
    members[i] =
        infer_result(inference, get_result_constraint(inference, i),
                     stated && stated->members && i < stated->parts ? stated->members[i] : nullptr);
  return get_struct_type(context, members, count);
}

static bool is_valid_cast(ModuleContext *context, unsigned op, const Type *from, const Type *to) {
  switch (op) {
  case OP_TRUNC:
  case OP_FPTRUNC: return to->width < from->width || to == from;
  case OP_ZEXT:
  case OP_SEXT:
  case OP_FPEXT: return to->width > from->width || to == from;
  case OP_PTRTOADDR: return to->lane == get_index_type(context, from);
  case OP_BITCAST:
    if (from->lane->kind == TYPE_PTR || to->lane->kind == TYPE_PTR)
      return from->lane == to->lane && from->lanes == to->lanes;
    return from->width && get_bit_count(from) == get_bit_count(to);
  default: return true;
  }
}

/* The type that `count` indices select in `type`, or nullptr. */
static Type *get_indexed_type(Type *type, Node *const *indices, uint32_t count, bool is_address) {
  for (uint32_t i = 0; i < count; i++) {
    int64_t index = get_constant_index(indices[i]);
    bool in_range = index >= 0 && (uint64_t)index < type->parts;
    if (type->kind == TYPE_STRUCT && in_range && indices[i]->type->width == 32)
      type = type->members[index];
    else if (type->kind == TYPE_ARRAY && (is_address || in_range))
      type = type->part;
    else if (type->kind == TYPE_VECTOR && is_address)
      type = type->lane;
    else
      return nullptr;
  }
  return type;
}

static Type *infer_gep_result(const TypeInference *inference) {
  Node *op = inference->op;
  Type *type = op->args[0]->type;
  for (uint32_t i = 1; i < op->count && type; i++) {
    const Type *index = op->args[i]->type;
    if (index->kind == TYPE_VECTOR && type->kind == TYPE_VECTOR && index->lanes != type->lanes)
      return report_type_error(inference, "has vectors of different lengths");
    type = index->kind == TYPE_VECTOR
               ? get_type_with_lanes_of(inference->runtime->context, index, type->lane)
               : type;
  }
  if (op->count > 2 && !get_indexed_type(op->accessed, op->args + 2, op->count - 2, true))
    return report_type_error(inference, "has an index that selects nothing");
  return type;
}

static Type *infer_shuffle_result(const TypeInference *inference, RuleValue mask) {
  Runtime *runtime = inference->runtime;
  ModuleContext *context = runtime->context;
  if (mask.tag != VALUE_LIST)
    return report_type_error(inference, "needs a list of numbers as its mask");
  inference->op->mask = NEW(&runtime->graph->arena, int, mask.size);
  for (uint32_t k = 0; k < mask.size; k++) {
    RuleValue lane = mask.items[k];
    bool unused = lane.tag == VALUE_POISON;
    if (!unused && (lane.tag != VALUE_NUMBER || lane.number < -1 ||
                    lane.number >= 2 * (int64_t)inference->bound[TYPE_VAR_T]->lanes))
      return report_rule_error(context, "a shuffle mask cannot hold %s",
                               describe_value(context, lane));
    inference->op->mask[k] = unused ? -1 : (int)lane.number;
  }
  return get_vector_type(context, mask.size, inference->bound[TYPE_VAR_T]->lane);
}

static Type *infer_result_type(TypeInference *inference, const RuleValue *mask) {
  Runtime *runtime = inference->runtime;
  ModuleContext *context = runtime->context;
  Node *op = inference->op;
  const InstructionSpec *spec = inference->spec;
  Type *controlling_type = inference->bound[TYPE_VAR_T];
  switch (op->op) {
  case OP_SHUFFLEVECTOR: return infer_shuffle_result(inference, *mask);
  case OP_GETELEMENTPTR:
  case OP_ALLOCA:
    op->accessed = spec->accessed             ? spec->accessed
                   : spec->source_instruction ? spec->source_instruction->accessed
                                              : nullptr;
    if (!op->accessed || !LLVMTypeIsSized(op->accessed->ref))
      return report_type_error(inference, "needs a type with a size");
    return op->op == OP_GETELEMENTPTR ? infer_gep_result(inference)
           : spec->source_instruction ? spec->source_instruction->type
                                      : context->types.slot_pointer;
  case OP_EXTRACTVALUE:
  case OP_INSERTVALUE: {
    uint32_t first = op->op == OP_EXTRACTVALUE ? 1 : 2;
    Type *member = op->count > first ? get_indexed_type(controlling_type, op->args + first,
                                                        op->count - first, false)
                                     : nullptr;
    if (!member || (first == 2 && member != op->args[1]->type))
      return report_type_error(inference,
                               "has indices that do not select a member of the right type");
    return first == 1 ? member : controlling_type;
  }
  case OP_SELECT:
    if (op->args[0]->type->kind == TYPE_VECTOR &&
        op->args[0]->type != get_mask_type(context, controlling_type))
      return report_type_error(inference, "has a mask of another length");
    return controlling_type;
  case OP_LOAD:
  case OP_STORE:
  case OP_VA_ARG:
    if (!controlling_type || !LLVMTypeIsSized(controlling_type->ref))
      return report_type_error(inference, "needs a type with a size");
    return op->op == OP_STORE ? context->types.void_type : controlling_type;
  default: {
    Type *type = infer_declared_result(inference);
    if (type && op->op >= OP_TRUNC && op->op <= OP_BITCAST &&
        !is_valid_cast(context, op->op, controlling_type, type))
      return report_rule_error(context, "%s cannot turn %s into %s", inference->operation->name,
                               format_type(context, controlling_type), format_type(context, type));
    return type;
  }
  }
}

Node *infer_instruction_types(Frame *frame, const InstructionSpec *spec, const RuleValue *operands,
                              uint32_t count) {
  Runtime *runtime = frame->runtime;
  ModuleContext *context = runtime->context;
  const Operation *operation = get_operation(context, spec->op);
  bool variadic = operation->traits & (TRAIT_VARIADIC | TRAIT_UNDECLARED);
  if (variadic ? count + 1 < operation->operands : count != operation->operands)
    return report_rule_error(context, "%s cannot take %u operands", operation->name, count);
  count -= spec->op == OP_SHUFFLEVECTOR; /* its mask follows */
  Node *op = create_node(runtime->graph, NODE_PENDING, spec->op, nullptr, count);
  const OperandConstraint *slots = get_operand_constraint(context, spec->op, 0);
  uint32_t last_slot = (uint32_t)(get_operand_constraint(context, spec->op, UINT32_MAX) - slots);
  TypeInference inference = {runtime, spec, operation, op, slots, last_slot, {nullptr}};
  for (uint32_t i = count; i-- > 0;)
    if (operands[i].tag == VALUE_NODE && get_constraint(&inference, i)->role <= TYPE_VAR_U)
      inference.bound[get_constraint(&inference, i)->role] = operands[i].value->type;
  if (!inference.bound[TYPE_VAR_T])
    inference.bound[TYPE_VAR_T] =
        infer_controlling_type(&inference, operands, frame->match->op->type);
  for (uint32_t i = 0; i < count; i++)
    if (!(op->args[i] = check_operand(&inference, i, operands[i])))
      return nullptr;
  op->type = infer_result_type(&inference, operands + count);
  op->insert_point = runtime->graph->insert_point;
  return op->type ? op : nullptr;
}
