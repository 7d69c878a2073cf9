#include "engine/abi/tail_call.h"

#include "engine/ir/attribute.h"

/* Back ends return at least this many integers, and as many floats or vectors, in registers. They
 * may pass a larger result in the caller's frame, which a tail call cannot. */
enum { RESULT_REGISTER_COUNT = 2 };

enum { TAIL_CALL_CONVENTION = 18, SWIFT_TAIL_CALL_CONVENTION = 20 }; /* LLVM-C has no names */

typedef struct {
  uint64_t integers, others;
} RegisterCounts;

static bool is_marked_tail(LLVMValueRef instruction) {
  return instruction && LLVMIsACallInst(instruction) &&
         LLVMGetTailCallKind(instruction) == LLVMTailCallKindTail;
}

static bool returns_only(LLVMValueRef instruction, LLVMValueRef value) {
  return LLVMIsAReturnInst(instruction) &&
         (!LLVMGetNumOperands(instruction) || LLVMGetOperand(instruction, 0) == value);
}

static bool is_in_tail_position(LLVMValueRef call) {
  return is_marked_tail(call) && returns_only(LLVMGetNextInstruction(call), call);
}

static bool has_tail_convention(LLVMValueRef call) {
  unsigned convention = LLVMGetInstructionCallConv(call);
  LLVMValueRef caller = LLVMGetBasicBlockParent(LLVMGetInstructionParent(call));
  return (convention == TAIL_CALL_CONVENTION || convention == SWIFT_TAIL_CALL_CONVENTION) &&
         convention == LLVMGetFunctionCallConv(caller);
}

bool is_guaranteed_tail_call(LLVMValueRef instruction) {
  return is_musttail(instruction) ||
         (is_in_tail_position(instruction) && has_tail_convention(instruction));
}

bool duplicate_returns(LLVMValueRef function) {
  unsigned convention = LLVMGetFunctionCallConv(function);
  if (convention != TAIL_CALL_CONVENTION && convention != SWIFT_TAIL_CALL_CONVENTION)
    return false;
  LLVMBuilderRef ir_builder = LLVMCreateBuilderInContext(LLVMGetValueContext(function));
  bool changed = false;
  for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
       block = LLVMGetNextBasicBlock(block)) {
    LLVMValueRef branch = LLVMGetLastInstruction(block);
    LLVMValueRef call = LLVMGetPreviousInstruction(branch);
    if (!LLVMIsABranchInst(branch) || LLVMIsConditional(branch) || !is_marked_tail(call) ||
        !has_tail_convention(call))
      continue;
    LLVMBasicBlockRef successor = LLVMGetSuccessor(branch, 0);
    LLVMValueRef ret = llvm_get_first_insert_point(successor);
    if (!LLVMIsAReturnInst(ret))
      continue;
    bool is_void = !LLVMGetNumOperands(ret);
    if (!is_void && llvm_translate_phi(LLVMGetOperand(ret, 0), successor, block) != call)
      continue;
    llvm_remove_predecessor(successor, block);
    LLVMPositionBuilderBefore(ir_builder, branch);
    LLVMBuildRet(ir_builder, is_void ? nullptr : call);
    LLVMInstructionEraseFromParent(branch);
    changed = true;
  }
  LLVMDisposeBuilder(ir_builder);
  return changed;
}

static void count_registers(ModuleContext *context, const Type *type, RegisterCounts *counts) {
  uint64_t word_bits = 8 * (uint64_t)LLVMPointerSize(context->data_layout);
  if (type->kind == TYPE_INT || type->kind == TYPE_PTR)
    counts->integers += (type->width + word_bits - 1) / word_bits;
  else
    counts->others += type->kind <= TYPE_VECTOR;
  for (uint64_t i = 0; is_aggregate(type) && i < type->parts; i++)
    count_registers(context, get_part_type(type, i), counts);
}

static bool grows_past(RegisterCounts before, RegisterCounts after, uint64_t limit) {
  return (after.integers > limit && after.integers > before.integers) ||
         (after.others > limit && after.others > before.others);
}

static bool may_return_in_memory(ModuleContext *context, const Signature *signature) {
  RegisterCounts before = {}, after = {};
  count_registers(context, signature->result, &before);
  count_registers(context, signature->returned, &after);
  return grows_past(before, after, RESULT_REGISTER_COUNT);
}

static bool exceeds_argument_registers(ModuleContext *context, const Signature *signature) {
  RegisterCounts before = {}, after = {.integers = signature->overflow_struct != nullptr};
  for (uint32_t i = 0; i < signature->parameter_count; i++)
    count_registers(context, signature->parameters[i].type, &before);
  for (uint32_t i = 0; i < signature->direct_count; i++)
    count_registers(context, signature->flat[i], &after);
  unsigned limit = context->platform->musttail_register_count;
  return limit && grows_past(before, after, limit);
}

static bool has_same_extension(Graph *graph, LLVMValueRef call, unsigned id) {
  return !get_attribute(graph->context, graph->function, LLVMAttributeReturnIndex, id) ||
         get_call_attribute(graph->context, call, LLVMAttributeReturnIndex, id);
}

/* Whether the byval argument `index` of `call` is the caller's own copy from the same index. */
static bool forwards_own_copy(CallLowering *lowering, LLVMValueRef call, uint32_t index) {
  const Signature *own = lowering->signature;
  return own && index < own->parameter_count && own->parameters[index].first >= own->direct_count &&
         LLVMGetOperand(call, index) == LLVMGetParam(lowering->graph->function, index) &&
         get_attribute(lowering->context, lowering->graph->function, index + 1, ATTR_BYVAL);
}

/* Returns why `call` cannot forward its caller's pointers and result, or nullptr if it can. */
static const char *find_forwarding_obstacle(CallLowering *lowering, const Signature *signature,
                                            LLVMValueRef call) {
  const Signature *own = lowering->signature;
  bool has_own_slots =
      own && (!signature->pointers || own->result == signature->result) &&
      (!signature->overflow_struct || own->overflow_struct == signature->overflow_struct);
  if (signature->is_kernel || (signature->slot_count && !has_own_slots))
    return "it would need stack slots in the caller's frame";
  for (uint32_t i = 0; signature->overflow_struct && i < signature->parameter_count; i++)
    if (signature->parameters[i].first >= signature->direct_count &&
        get_call_attribute(lowering->context, call, i + 1, ATTR_BYVAL) &&
        !forwards_own_copy(lowering, call, i))
      return "a byval argument would need a copy in the caller's frame";
  if (signature->result->action == KIND_PROMOTE &&
      !(has_same_extension(lowering->graph, call, ATTR_ZEROEXT) &&
        has_same_extension(lowering->graph, call, ATTR_SIGNEXT)))
    return "its result would have to be extended";
  if (signature->result->action && !own && LLVMGetFirstUse(call))
    return "its caller keeps the old result type";
  return nullptr;
}

bool should_forward_tail_call(CallLowering *lowering, const Signature *signature,
                              LLVMValueRef call) {
  ModuleContext *context = lowering->context;
  if (!is_musttail(call) && !is_in_tail_position(call))
    return false;
  const char *obstacle = find_forwarding_obstacle(lowering, signature, call);
  if (!is_guaranteed_tail_call(call))
    return !obstacle;
  if (!obstacle && signature->result->action && may_return_in_memory(context, signature))
    obstacle = "its result has too many parts for registers; 'results = pointers' in the table "
               "avoids that";
  if (!obstacle && exceeds_argument_registers(context, signature))
    obstacle = "its arguments have too many parts for registers";
  if (obstacle)
    report_unsupported(context, "this %s call cannot stay a tail call: %s",
                       is_musttail(call) ? "musttail" : "tailcc", obstacle);
  return !obstacle;
}

LLVMTailCallKind get_tail_call_kind(ModuleContext *context, const Signature *signature,
                                    LLVMValueRef call, bool is_forwarded) {
  LLVMTailCallKind kind = LLVMGetTailCallKind(call);
  if (kind == LLVMTailCallKindTail && !is_forwarded &&
      (signature->slot_count || signature->is_kernel))
    return LLVMTailCallKindNone;
  /* The convention guarantees the elimination of a `tail` call too. */
  unsigned limit = context->platform->tailcc_musttail_argument_count;
  bool would_lose_arguments = kind == LLVMTailCallKindMustTail && has_tail_convention(call) &&
                              limit && signature->direct_count > limit;
  return would_lose_arguments ? LLVMTailCallKindTail : kind;
}
