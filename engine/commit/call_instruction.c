#include "engine/commit/call_instruction.h"

#include "engine/abi/attributes.h"
#include "engine/abi/call.h"
#include "engine/commit/metadata.h"
#include "engine/ir/attribute.h"
#include "engine/ir/constant.h"
#include "engine/ir/intrinsic.h"
#include "engine/ir/operation.h"
#include "engine/llvm/opcode.h"

static LLVMValueRef build_call_with_bundles(Materializer *materializer, const Node *node,
                                            LLVMValueRef *refs) {
  LLVMValueRef source_instruction = node->source_instruction;
  unsigned bundle_count = LLVMGetNumOperandBundles(source_instruction);
  unsigned count = node->count - 1 - count_bundle_operands(source_instruction);
  LLVMOperandBundleRef *bundles =
      NEW(&materializer->graph->arena, LLVMOperandBundleRef, bundle_count);
  for (unsigned i = 0, next = count; i < bundle_count; i++) {
    LLVMOperandBundleRef old = LLVMGetOperandBundleAtIndex(source_instruction, i);
    size_t length;
    const char *tag = LLVMGetOperandBundleTag(old, &length);
    bundles[i] =
        LLVMCreateOperandBundle(tag, length, refs + next, LLVMGetNumOperandBundleArgs(old));
    next += LLVMGetNumOperandBundleArgs(old);
    LLVMDisposeOperandBundle(old);
  }
  LLVMTypeRef type = node->signature->type;
  LLVMValueRef callee = refs[node->count - 1];
  LLVMValueRef call = LLVMIsAInvokeInst(source_instruction)
                          ? LLVMBuildInvokeWithOperandBundles(
                                materializer->ir_builder, type, callee, refs, count,
                                LLVMGetNormalDest(source_instruction),
                                LLVMGetUnwindDest(source_instruction), bundles, bundle_count, "")
                          : LLVMBuildCallWithOperandBundles(materializer->ir_builder, type, callee,
                                                            refs, count, bundles, bundle_count, "");
  for (unsigned i = 0; i < bundle_count; i++)
    LLVMDisposeOperandBundle(bundles[i]);
  return call;
}

LLVMValueRef materialize_call(Materializer *materializer, const Node *node) {
  const Signature *signature = node->signature;
  LLVMValueRef source_instruction = node->source_instruction;
  LLVMValueRef *refs = get_llvm_values(materializer->context, node->args, node->count);
  if (!source_instruction) {
    LLVMValueRef call = LLVMBuildCall2(materializer->ir_builder, signature->type,
                                       refs[node->count - 1], refs, node->count - 1, "");
    if (materializer->graph->is_strict)
      add_attribute(materializer->context, call, LLVMAttributeFunctionIndex, ATTR_STRICTFP, 0);
    return call;
  }
  LLVMValueRef call = build_call_with_bundles(materializer, node, refs);
  LLVMSetInstructionCallConv(call, LLVMGetInstructionCallConv(source_instruction));
  convert_attributes(materializer->lowering, signature, source_instruction, call);
  copy_call_metadata(materializer, signature, source_instruction, call);
  if (!LLVMIsACallInst(source_instruction))
    return call;
  LLVMSetTailCallKind(call, (LLVMTailCallKind)node->predicate);
  if (read_flags(source_instruction, OP_CALL, false))
    apply_flags(call, OP_CALL, read_flags(source_instruction, OP_CALL, false));
  return call;
}

LLVMValueRef materialize_exception(Materializer *materializer, const Node *node) {
  if (!LLVMIsALandingPadInst(node->source_instruction))
    return LLVMBuildResume(materializer->ir_builder, node->args[0]->ref);
  LLVMValueRef pad =
      LLVMBuildLandingPad(materializer->ir_builder, node->type->ref, nullptr, node->count, "");
  LLVMSetCleanup(pad, LLVMIsCleanup(node->source_instruction));
  for (uint32_t i = 0; i < node->count; i++)
    LLVMAddClause(pad, node->args[i]->ref);
  return pad;
}

/* Whether `value` is what became of the source's `operand`. */
static bool replaces_operand(Graph *graph, const Node *value, LLVMValueRef operand) {
  const Node *record = map_get(&graph->values, operand);
  return value->ref == (!record                         ? operand
                        : record->kind == NODE_REPLACED ? get_materialized_value(record->result)
                                                        : get_materialized_value(record));
}

/* A pointer that the source call had too keeps its alignment. It keeps its other attributes if the
 * call repeats the source. */
static void inherit_attributes(Graph *graph, const Node *node, LLVMValueRef call) {
  ModuleContext *context = graph->context;
  LLVMValueRef source = LLVMIsACallInst(node->source_instruction);
  bool repeats = source && LLVMGetIntrinsicID(LLVMGetCalledValue(source)) ==
                               context->target->intrinsic_of_op[node->op];
  if (repeats)
    llvm_copy_attributes(source, LLVMAttributeFunctionIndex, call, LLVMAttributeFunctionIndex);
  for (uint32_t i = 0; source && i < node->count; i++)
    for (unsigned k = 0; k < LLVMGetNumArgOperands(source); k++) {
      if (node->args[i]->type->lane->kind != TYPE_PTR ||
          !replaces_operand(graph, node->args[i], LLVMGetOperand(source, k)))
        continue;
      LLVMAttributeRef alignment = get_attribute(context, source, k + 1, ATTR_ALIGN);
      if (repeats && i == k && !(node->state & NODE_IS_FRAGMENT))
        llvm_copy_attributes(source, k + 1, call, i + 1);
      else if (alignment)
        LLVMAddCallSiteAttribute(call, i + 1, alignment);
    }
  Node **address = node->alignment > 1 ? find_address_operand(context, node) : nullptr;
  if (address)
    add_attribute(context, call, (unsigned)(address - node->args) + 1, ATTR_ALIGN,
                  get_alignment(node));
}

LLVMValueRef materialize_intrinsic(Materializer *materializer, const Node *node) {
  ModuleContext *context = materializer->context;
  Intrinsic *intrinsic = node->intrinsic;
  if (!intrinsic->function)
    intrinsic->function =
        LLVMGetIntrinsicDeclaration(context->module, context->target->intrinsic_of_op[node->op],
                                    intrinsic->overloads, (size_t)intrinsic->overload_count);
  LLVMValueRef call =
      LLVMBuildCall2(materializer->ir_builder, intrinsic->type, intrinsic->function,
                     get_llvm_values(context, node->args, node->count), node->count, "");
  if (is_memory_operation(context, node->op))
    inherit_attributes(materializer->graph, node, call);
  if (materializer->graph->is_strict)
    add_attribute(context, call, LLVMAttributeFunctionIndex, ATTR_STRICTFP, 0);
  return call;
}
