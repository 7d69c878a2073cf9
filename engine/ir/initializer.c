#include "engine/ir/initializer.h"

#include "engine/ir/constant.h"
#include "engine/ir/instruction.h"
#include "engine/ir/memory_type.h"
#include "engine/ir/operation.h"
#include "engine/llvm/opcode.h"

static bool has_legal_operands(Graph *graph, LLVMValueRef constant) {
  ModuleContext *context = graph->context;
  bool is_gep = LLVMIsAConstantExpr(constant) && LLVMGetConstOpcode(constant) == LLVMGetElementPtr;
  if (is_gep &&
      !is_legal_memory_type(context, get_type(context, LLVMGetGEPSourceElementType(constant))))
    return false;
  for (int i = 0, count = LLVMGetNumOperands(constant); i < count; i++) {
    LLVMValueRef operand = LLVMGetOperand(constant, (unsigned)i);
    if (!(is_gep && LLVMTypeOf(operand) == context->types.i32->ref) &&
        !is_legal_constant(graph, operand))
      return false;
  }
  return true;
}

bool is_legal_constant(Graph *graph, LLVMValueRef constant) {
  ModuleContext *context = graph->context;
  if (!is_legal_memory_type(context, get_type(context, LLVMTypeOf(constant))))
    return false;
  if (!is_compound_constant(constant))
    return true;
  void *known = map_get(&context->constants.legality, constant);
  if (!known) {
    bool legal = context->constants.depth++ < MAX_TYPE_DEPTH && has_legal_operands(graph, constant);
    context->constants.depth--;
    map_put(&context->constants.legality, constant, known = legal ? (void *)constant : graph);
  }
  return known == constant;
}

static void *report_unsupported_relocation(ModuleContext *context, Type *type) {
  return report_unsupported(context, "unsupported relocation in constant of type %s",
                            format_type(context, type));
}

/* Sets the bits of `constant`, taken as one integer, from bit `first` of `bytes`. */
static bool write_bits(ModuleContext *context, LLVMValueRef constant, uint8_t *bytes,
                       uint64_t first) {
  Type *type = get_type(context, LLVMTypeOf(constant));
  if (LLVMIsUndef(constant) || LLVMIsNull(constant))
    return true;
  if (LLVMIsAConstantExpr(constant))
    return LLVMGetConstOpcode(constant) == LLVMBitCast &&
           write_bits(context, LLVMGetOperand(constant, 0), bytes, first);
  if (type->kind == TYPE_VECTOR) {
    for (uint32_t k = 0; k < type->lanes; k++)
      if (!write_bits(context, LLVMGetAggregateElement(constant, k), bytes,
                      first + (uint64_t)(context->is_big_endian ? type->lanes - 1 - k : k) *
                                  type->width))
        return false;
    return true;
  }
  if (type->kind == TYPE_FP)
    constant = LLVMConstBitCast(constant, LLVMIntTypeInContext(context->llvm_context, type->width));
  if (!LLVMIsAConstantInt(constant))
    return false;
  const uint64_t *words = llvm_get_int_words(constant);
  for (uint32_t i = 0; i < (type->width + 63) / 64; i++)
    for (uint64_t word = words[i]; word; word &= word - 1) {
      uint64_t bit = first + 64 * i + (unsigned)__builtin_ctzll(word);
      bytes[bit / 8] |= (uint8_t)(1U << bit % 8);
    }
  return true;
}

/* `storage` is an integer of whole bytes, or an array of them. */
static LLVMValueRef convert_bits(Graph *graph, LLVMValueRef constant, Type *type, Type *storage) {
  ModuleContext *context = graph->context;
  uint64_t stored = (get_bit_count(type) + 7) / 8;
  uint8_t *bytes = ZEROED(&graph->arena, uint8_t, stored);
  if (!write_bits(context, constant, bytes, 0))
    return report_unsupported_relocation(context, type);
  Type *unit = storage->part;
  uint64_t size = unit->width / 8;
  char *units = NEW(&graph->arena, char, storage->parts *size);
  uint64_t value = 0;
  for (uint64_t i = 0; i < storage->parts; i++) {
    value = 0;
    for (uint64_t j = 0, address = i * size; j < size && address < stored; j++, address++)
      value |= (uint64_t)bytes[context->is_big_endian ? stored - 1 - address : address]
               << 8 * (context->is_big_endian ? size - 1 - j : j);
    memcpy(units + i * size, (char *)&value + (BYTE_ORDER == BIG_ENDIAN ? 8 - size : 0), size);
  }
  return storage == unit ? LLVMConstInt(unit->ref, value, false)
                         : LLVMConstDataArray(unit->ref, units, storage->parts * size);
}

/* An address in a wide integer: its low part is the address, and the rest is zero. */
static LLVMValueRef convert_address(Graph *graph, LLVMValueRef pointer, Type *type, Type *storage) {
  ModuleContext *context = graph->context;
  Type *unit = storage->part;
  if (storage == unit || unit->width != get_type(context, LLVMTypeOf(pointer))->width ||
      type->width % unit->width)
    return report_unsupported_relocation(context, type);
  if (!(pointer = legalize_constant(graph, pointer)))
    return nullptr;
  LLVMValueRef *units = NEW(&graph->arena, LLVMValueRef, storage->parts);
  for (uint64_t i = 0; i < storage->parts; i++)
    units[i] = LLVMConstNull(unit->ref);
  units[context->is_big_endian ? type->width / unit->width - 1 : 0] =
      LLVMConstPtrToInt(pointer, unit->ref);
  return LLVMConstArray2(unit->ref, units, storage->parts);
}

static LLVMValueRef convert_elements(Graph *graph, LLVMValueRef constant, Type *type,
                                     Type *storage) {
  uint64_t actual = type->kind == TYPE_VECTOR ? type->lanes : type->parts;
  uint64_t count = storage->kind == TYPE_VECTOR ? actual : storage->parts;
  LLVMValueRef *elements = NEW(&graph->arena, LLVMValueRef, count);
  for (uint64_t i = 0; count > actual && i < count; i++)
    elements[i] = LLVMConstNull(get_part_type(storage, i)->ref);
  for (unsigned i = 0; i < actual; i++) {
    LLVMValueRef element =
        LLVMIsAConstantExpr(constant)
            ? LLVMConstExtractElement(
                  constant, get_constant(graph->context, graph->context->types.i32, i)->ref)
            : LLVMGetAggregateElement(constant, i);
    if (!(elements[type->memory_fields ? type->memory_fields[i] : i] =
              legalize_constant(graph, element)))
      return nullptr;
  }
  if (storage->kind == TYPE_STRUCT)
    return LLVMConstNamedStruct(storage->ref, elements, (unsigned)count);
  return storage->kind == TYPE_VECTOR ? LLVMConstVector(elements, (unsigned)count)
                                      : LLVMConstArray2(storage->part->ref, elements, count);
}

static Node *fold_relocatable(void *data, Node *op) {
  Graph *graph = data;
  op->ref = build_instruction(graph->context, graph->context->constants.constant_folder, op);
  return op;
}

static Node *legalize_operand(Graph *graph, LLVMValueRef expression, unsigned i, bool is_index) {
  ModuleContext *context = graph->context;
  LLVMValueRef ref = LLVMGetOperand(expression, i);
  Node *node = import_constant(context, ref);
  Type *type = get_type(context, LLVMTypeOf(ref));
  if (node && (!type->action || (is_index && type == context->types.i32)))
    return node;
  if (node && is_index && type->kind == TYPE_INT && node->state & NODE_IS_INT) {
    Type *index = get_index_type(context, get_type(context, LLVMTypeOf(expression)));
    return get_constant(context,
                        index->action && node->number == (int32_t)node->number ? context->types.i32
                                                                               : index,
                        node->number);
  }
  node = create_node(graph, NODE_EXTERNAL, OP_NONE, type, 0);
  node->ref =
      type->action ? report_unsupported_relocation(context, type) : legalize_constant(graph, ref);
  return node->ref ? node : nullptr;
}

/* An expression of a legal type, made again from legal operands. */
static LLVMValueRef convert_expression(Graph *graph, LLVMValueRef expression, Type *type) {
  ModuleContext *context = graph->context;
  LLVMOpcode opcode = LLVMGetConstOpcode(expression);
  if (opcode == LLVMShuffleVector)
    return report_unsupported_relocation(context, type);
  Node *op = create_node(graph, NODE_PENDING, get_opcode(context, expression, opcode), type,
                         (uint32_t)LLVMGetNumOperands(expression));
  for (unsigned i = 0; i < op->count; i++)
    if (!(op->args[i] =
              legalize_operand(graph, expression, i, opcode == LLVMGetElementPtr && i > 0)))
      return nullptr;
  if (opcode != LLVMGetElementPtr)
    return fold_relocatable(graph, op)->ref;
  op->accessed = get_type(context, LLVMGetGEPSourceElementType(expression));
  op->flags = read_flags(expression, OP_GETELEMENTPTR, true);
  op = retype_gep(graph, op, fold_relocatable, graph);
  return op ? op->ref : nullptr;
}

static LLVMValueRef convert_constant(Graph *graph, LLVMValueRef constant, Type *type,
                                     Type *storage) {
  if (LLVMIsUndef(constant))
    return LLVMIsPoison(constant) ? LLVMGetPoison(storage->ref) : LLVMGetUndef(storage->ref);
  if (LLVMIsNull(constant))
    return LLVMConstNull(storage->ref);
  LLVMOpcode opcode = LLVMIsAConstantExpr(constant) ? LLVMGetConstOpcode(constant) : 0;
  bool small_integer = type->kind == TYPE_INT && type->width % 8 == 0 && type->width <= 64;
  if (opcode && storage == type &&
      !(opcode == LLVMBitCast && small_integer &&
        !is_compound_constant(LLVMGetOperand(constant, 0))))
    return convert_expression(graph, constant, type);
  if (is_aggregate(type) || storage->kind == TYPE_VECTOR || is_stored_by_lane(graph->context, type))
    return convert_elements(graph, constant, type, storage);
  if (opcode == LLVMPtrToInt && type->kind == TYPE_INT)
    return convert_address(graph, LLVMGetOperand(constant, 0), type, storage);
  return convert_bits(graph, constant, type, storage);
}

LLVMValueRef legalize_constant(Graph *graph, LLVMValueRef constant) {
  ModuleContext *context = graph->context;
  if (is_legal_constant(graph, constant))
    return constant;
  Type *type = get_type(context, LLVMTypeOf(constant));
  Type *storage = context->constants.depth < MAX_TYPE_DEPTH
                      ? get_memory_type(context, type)
                      : report_unsupported(context, "a constant nests too deeply");
  context->constants.depth++;
  LLVMValueRef legal = storage ? convert_constant(graph, constant, type, storage) : nullptr;
  context->constants.depth--;
  return legal;
}
