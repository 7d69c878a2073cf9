#include "engine/abi/call.h"

#include "engine/abi/attributes.h"
#include "engine/abi/tail_call.h"
#include "engine/abi/variadic.h"
#include "engine/builder/view.h"
#include "engine/ir/attribute.h"
#include "engine/ir/constant.h"
#include "engine/ir/cse.h"
#include "engine/ir/import.h"
#include "engine/ir/memory_type.h"

static Node *emit_slot_access(Builder *builder, Node *pointer, uint64_t offset, Type *type,
                              Node *stored) {
  pointer = emit_pointer_offset(builder, pointer, (int64_t)offset, FLAG_INBOUNDS);
  Node *access =
      stored ? OP(builder->graph, OP_STORE, builder->context->types.void_type, stored, pointer)
             : OP(builder->graph, OP_LOAD, type, pointer);
  if (access)
    access->alignment =
        encode_alignment(LLVMABIAlignmentOfType(builder->context->data_layout, type->ref));
  return emit_node(builder, access);
}

static Node *emit_load(Builder *builder, Node *pointer, uint64_t offset, Type *type) {
  return emit_slot_access(builder, pointer, offset, type, nullptr);
}

static bool emit_store(Builder *builder, Node *pointer, uint64_t offset, Node *value) {
  return emit_slot_access(builder, pointer, offset, value->type, value);
}

static Node *create_argument(Graph *graph, Type *type) {
  return create_node(graph, NODE_ARGUMENT, OP_NONE, type, 0);
}

bool check_signature(ModuleContext *context, const Signature *signature, LLVMValueRef owner) {
  if (signature->unsupported_type)
    return report_illegal_type(context, signature->unsupported_type);
  return consume_node_budget(context, signature->flat_count / OPERANDS_PER_OPERATION) &&
         (!owner || check_signature_attributes(context, signature, owner));
}

Node **lower_formal_arguments(CallLowering *lowering, const Signature *signature) {
  Graph *graph = lowering->graph;
  ModuleContext *context = lowering->context;
  Node **flat = lowering->arguments = NEW(&graph->arena, Node *, signature->flat_count + 1);
  flat[signature->flat_count] = create_argument(graph, context->types.slot_pointer);
  for (uint32_t i = 0; i < signature->flat_count; i++)
    flat[i] = i < signature->direct_count
                  ? create_argument(graph, signature->flat[i])
                  : emit_load(lowering->builder, flat[signature->flat_count],
                              get_member_offset(context, signature->overflow_struct,
                                                i - signature->direct_count),
                              signature->flat[i]);
  Node **values = NEW(&graph->arena, Node *, signature->parameter_count);
  for (uint32_t i = 0; i < signature->parameter_count && !has_failed(context); i++) {
    const Parameter *p = &signature->parameters[i];
    values[i] = p->is_byval ? emit_load(lowering->builder, flat[p->first], 0, p->type)
                            : unflatten_value(graph, p->type, &(Node **){flat + p->first});
  }
  return has_failed(context) ? nullptr : values;
}

void bind_arguments(CallLowering *lowering, const Signature *signature, LLVMValueRef function) {
  for (uint32_t i = 0; i < signature->direct_count; i++)
    lowering->arguments[i]->ref = LLVMGetParam(function, i);
  if (signature->overflow_struct)
    lowering->arguments[signature->flat_count]->ref =
        LLVMGetParam(function, signature->direct_count);
}

/* A promoted value that is marked zeroext or signext is passed extended. */
static Node *apply_extension(Builder *builder, Node *value, LLVMValueRef owner, unsigned index) {
  ModuleContext *context = builder->context;
  if (value->type->action != KIND_PROMOTE)
    return value;
  unsigned view =
      get_call_attribute(context, owner, index, ATTR_ZEROEXT)   ? context->target->zext_view
      : get_call_attribute(context, owner, index, ATTR_SIGNEXT) ? context->target->sext_view
                                                                : 0;
  Node *container = view ? get_view(builder, value, view) : value;
  return container == value ? value : create_from_container(builder->graph, value->type, container);
}

/* Fills `out` with the s->result_count values that carry the result `value`. */
static bool flatten_result(Builder *builder, const Signature *signature, Node *value, Node **out) {
  Graph *graph = builder->graph;
  Node **leaves = NEW(&graph->arena, Node *, signature->result->leaves);
  if (!value || !flatten_value(graph, value, leaves))
    return false;
  for (uint64_t i = 0; out && i < signature->result->leaves; i++) {
    Node *leaf = leaves[i];
    if (is_returned_as_integer(builder->context, signature, i, leaf->type))
      leaf = emit_node(builder, OP(graph, OP_BITCAST,
                                   get_integer_type(builder->context, leaf->type->width), leaf));
    out = leaf ? flatten_value(graph, leaf, out) : nullptr;
  }
  return out;
}

/* The inverse of flatten_result. */
static Node *unflatten_result(Builder *builder, const Signature *signature, Node **carriers) {
  Graph *graph = builder->graph;
  Type **types = NEW(&graph->arena, Type *, signature->result->leaves);
  Node **leaves = NEW(&graph->arena, Node *, signature->result->leaves);
  list_leaf_types(signature->result, types);
  for (uint64_t i = 0; i < signature->result->leaves; i++) {
    leaves[i] =
        is_returned_as_integer(builder->context, signature, i, types[i])
            ? emit_node(builder, OP(graph, OP_BITCAST, types[i],
                                    unflatten_value(
                                        graph, get_integer_type(builder->context, types[i]->width),
                                        &carriers)))
            : *carriers++;
    if (!leaves[i])
      return nullptr;
  }
  return unflatten_value(graph, signature->result, &leaves);
}

Node *lower_return(CallLowering *lowering, Node *value) {
  Graph *graph = lowering->graph;
  Builder *builder = lowering->builder;
  const Signature *signature = lowering->signature;
  Node **leaves = ZEROED(&graph->arena, Node *, signature->result_count + 1);
  Node *node = create_node(graph, NODE_RETURN, OP_NONE, lowering->context->types.void_type, 1);
  node->count = signature->result_count > 0;
  node->args[0] = lowering->tail_call;
  lowering->tail_call = nullptr;
  if (!node->args[0]) {
    value = apply_extension(builder, value, graph->function, LLVMAttributeReturnIndex);
    if (!flatten_result(builder, signature, value, leaves))
      return nullptr;
    for (uint32_t i = 0; i < signature->pointers; i++)
      if (!emit_store(builder, lowering->arguments[i], 0, leaves[i + 1]))
        return nullptr;
    node->args[0] =
        signature->result_count > 1 && !signature->pointers
            ? get_merged_value(graph, create_from_parts(graph, signature->returned, leaves))
            : leaves[0];
  }
  APPEND(graph->roots, node);
  return has_failed(lowering->context) ? nullptr : append_node(graph, node);
}

/* `byval` promises the callee a copy, and cannot mark an argument that goes through memory. */
static Node *copy_byval_argument(Builder *builder, Node *pointer, LLVMValueRef call,
                                 unsigned index) {
  ModuleContext *context = builder->context;
  LLVMAttributeRef by_value = get_call_attribute(context, call, index, ATTR_BYVAL);
  if (!by_value)
    return pointer;
  Type *type = get_type(context, LLVMGetTypeAttributeValue(by_value));
  Node *slot = pointer->type == context->types.slot_pointer
                   ? allocate_stack_slot(builder->graph, type)
                   : report_unsupported(context, "this byval argument cannot go through memory");
  LLVMAttributeRef alignment = get_call_attribute(context, call, index, ATTR_ALIGN);
  if (slot && alignment && get_alignment(slot) < LLVMGetEnumAttributeValue(alignment))
    slot->alignment = encode_alignment(LLVMGetEnumAttributeValue(alignment));
  Node *size = get_constant(context, get_index_type(context, pointer->type),
                            (int64_t)get_alloc_size(context, type));
  return emit_node(builder, OP(builder->graph, context->target->memcpy_op, context->types.void_type,
                               slot, pointer, size, get_constant(context, context->types.i1, 0)))
             ? slot
             : nullptr;
}

static bool pass_parameter(Builder *builder, const Signature *signature, uint32_t i, Node *value,
                           LLVMValueRef source_instruction, bool is_forwarded, Node **flat) {
  const Parameter *p = &signature->parameters[i];
  if (p->is_byval)
    return (flat[p->first] = allocate_stack_slot(builder->graph, p->type)) &&
           emit_store(builder, flat[p->first], 0, value);
  value = p->first >= signature->direct_count && p->type->kind == TYPE_PTR && !is_forwarded
              ? copy_byval_argument(builder, value, source_instruction, i + 1)
              : apply_extension(builder, value, source_instruction, i + 1);
  return value && flatten_value(builder->graph, value, flat + p->first);
}

/* In memory order, since the callee reads them from memory. Returns the end. */
static Node **pass_variadic_argument(CallLowering *lowering, Node *value, Node *callee,
                                     Node **out) {
  ModuleContext *context = lowering->context;
  if (value->type->action && !can_split_variadic_argument(lowering->abi, callee->ref, value->type))
    return report_unsupported(
        context, "%s is not legal, and a variadic argument of that type cannot be split",
        format_type(context, value->type));
  Node **end = flatten_value(lowering->graph, value, out);
  for (Node **last = end; end && context->is_big_endian && out < --last; out++) {
    Node *first = *out;
    *out = *last;
    *last = first;
  }
  return end;
}

/* If `is_forwarded`, the result pointers are the caller's own; see tail_call.h. */
static Node **pass_fixed_arguments(CallLowering *lowering, const Signature *signature, Node **args,
                                   LLVMValueRef source_instruction, bool is_forwarded,
                                   Node **flat) {
  for (uint32_t i = 0; i < signature->pointers; i++)
    if (!(flat[i] = is_forwarded
                        ? lowering->arguments[i]
                        : allocate_stack_slot(lowering->graph, signature->result_parts[i + 1])))
      return nullptr;
  for (uint32_t i = 0; i < signature->parameter_count; i++)
    if (!pass_parameter(lowering->builder, signature, i, args[i], source_instruction, is_forwarded,
                        flat))
      return nullptr;
  return flat;
}

static Node *store_overflow_arguments(CallLowering *lowering, const Signature *signature,
                                      Node **flat, bool is_forwarded) {
  Node *block = is_forwarded ? lowering->arguments[lowering->signature->flat_count]
                             : allocate_stack_slot(lowering->graph, signature->overflow_struct);
  for (uint32_t i = signature->direct_count; block && i < signature->flat_count; i++)
    if (!emit_store(lowering->builder, block,
                    get_member_offset(lowering->context, signature->overflow_struct,
                                      i - signature->direct_count),
                    flat[i]))
      return nullptr;
  return block;
}

static Node *load_result(Builder *builder, const Signature *signature, Node *call,
                         Node **pointers) {
  Node **leaves = NEW(&builder->graph->arena, Node *, signature->result_count + 1);
  leaves[0] = call;
  for (uint32_t i = 0; i < signature->pointers; i++)
    if (!(leaves[i + 1] = emit_load(builder, pointers[i], 0, signature->result_parts[i + 1])))
      return nullptr;
  if (signature->result_count > 1 && !signature->pointers &&
      !(leaves = get_parts(builder->graph, call)))
    return nullptr;
  return unflatten_result(builder, signature, leaves);
}

uint32_t count_bundle_operands(LLVMValueRef call) {
  return call && LLVMGetNumOperandBundles(call)
             ? (uint32_t)LLVMGetNumOperands(call) - LLVMGetNumArgOperands(call) - 1 -
                   (LLVMIsAInvokeInst(call) ? 2 : 0)
             : 0;
}

Node *lower_call(CallLowering *lowering, Signature *signature, Node *callee, Node **args,
                 uint32_t count, LLVMValueRef source_instruction) {
  Graph *graph = lowering->graph;
  ModuleContext *context = lowering->context;
  bool is_forwarded = check_signature(context, signature, source_instruction) &&
                      should_forward_tail_call(lowering, signature, source_instruction);
  if (has_failed(context))
    return nullptr;
  uint64_t inline_storage = signature->direct_count + 2 + count_bundle_operands(source_instruction);
  for (uint32_t i = signature->parameter_count; i < count; i++)
    inline_storage += args[i]->type->leaves;
  if (!consume_node_budget(context,
                           (inline_storage - signature->direct_count) / OPERANDS_PER_OPERATION))
    return nullptr;
  Node **flat = pass_fixed_arguments(lowering, signature, args, source_instruction, is_forwarded,
                                     NEW(&graph->arena, Node *, signature->flat_count));
  if (!flat)
    return nullptr;
  Node **operands = memcpy(NEW(&graph->arena, Node *, inline_storage), flat,
                           signature->direct_count * sizeof(Node *));
  Node **end = operands + signature->direct_count;
  if (signature->overflow_struct &&
      !(*end++ = store_overflow_arguments(lowering, signature, flat, is_forwarded)))
    return nullptr;
  for (uint32_t i = signature->parameter_count; i < count; i++) {
    Node *value = apply_extension(lowering->builder, args[i], source_instruction, i + 1);
    if (!value || !(end = pass_variadic_argument(lowering, value, callee, end)))
      return nullptr;
  }
  for (uint32_t i = 0; i < count_bundle_operands(source_instruction); i++) {
    Node *operand = import_value(graph, LLVMGetOperand(source_instruction, count + i));
    if (operand->type->action)
      return report_unsupported(context, "%s is not legal in an operand bundle",
                                format_type(context, operand->type));
    if (!(*end++ = get_merged_value(graph, operand)))
      return nullptr;
  }
  *end++ = callee;

  bool pure = !source_instruction && callee->is_pure && !signature->slot_count;
  Node *call = create_node(graph, NODE_CALL, OP_NONE, signature->returned, 0);
  call->args = operands;
  call->count = (uint32_t)(end - operands);
  call->signature = signature;
  call->source_instruction = source_instruction;
  if (LLVMIsACallInst(source_instruction))
    call->predicate = get_tail_call_kind(context, signature, source_instruction, is_forwarded);
  graph->has_other_opcode = true;
  if (!(call = pure ? find_or_append_node(graph, call) : append_node(graph, call)))
    return nullptr;
  if (!pure)
    APPEND(graph->roots, call);
  if (is_forwarded && lowering->signature) {
    lowering->tail_call = call;
    return signature->result->kind == TYPE_VOID ? context->constants.void_node
                                                : get_poison(context, signature->result);
  }
  if (source_instruction && LLVMIsAInvokeInst(source_instruction)) {
    graph->insert_point = call->insert_point = get_insert_point_after(graph, source_instruction);
    call->insert_point->after = call;
  }
  return load_result(lowering->builder, signature, call, flat);
}
