#include "engine/pass/verify.h"

#include "engine/abi/typed_attributes.h"
#include "engine/ir/import.h"
#include "engine/ir/initializer.h"
#include "engine/ir/memory_type.h"
#include "engine/ir/operation.h"
#include "engine/llvm/opcode.h"
#include "engine/pass/legality.h"

enum { MAX_ARTIFACT_DEPTH = 2 * MAX_LANES + MAX_DEPTH };

/* Whether the builder uses this operation to unmerge or merge a value. */
static bool is_artifact(LLVMValueRef value) {
  switch (LLVMGetInstructionOpcode(value)) {
  case LLVMShl:
  case LLVMLShr: return LLVMIsConstant(LLVMGetOperand(value, 1));
  case LLVMTrunc:
  case LLVMZExt:
  case LLVMOr:
  case LLVMBitCast:
  case LLVMExtractElement:
  case LLVMInsertElement:
  case LLVMShuffleVector:
  case LLVMExtractValue:
  case LLVMInsertValue: return true;
  default: return false;
  }
}

/* Whether only artifacts lead back from `value` to an argument or a call that may be illegal. */
static bool is_unmerge_artifact(Runtime *runtime, LLVMValueRef value) {
  for (unsigned steps = 0; steps < MAX_DEPTH && is_artifact(value); steps++) {
    LLVMOpcode opcode = LLVMGetInstructionOpcode(value);
    if (opcode == LLVMShl || opcode == LLVMOr || opcode == LLVMInsertElement ||
        opcode == LLVMInsertValue)
      return false;
    value = LLVMGetOperand(value, 0);
  }
  if (!get_type(runtime->context, LLVMTypeOf(value))->action)
    return false;
  if (LLVMIsAArgument(value))
    return runtime->context->target->keep_external;
  Node *source = LLVMIsAInstruction(value) ? import_instruction(runtime->graph, value) : nullptr;
  return source && (is_abi_boundary(runtime->lowering, source) ||
                    (source->state & NODE_HAS_FIXED_TYPE && is_legal_operation(runtime, source)));
}

/* Whether only artifacts lead from `value` to a user that needs the merged value. */
static bool is_merge_artifact(Runtime *runtime, LLVMValueRef value) {
  for (unsigned steps = 0; steps < MAX_ARTIFACT_DEPTH && is_artifact(value); steps++) {
    if (!get_type(runtime->context, LLVMTypeOf(value))->action || !LLVMGetFirstUse(value))
      return false;
    value = LLVMGetUser(LLVMGetFirstUse(value));
  }
  Node *user = import_instruction(runtime->graph, value);
  return is_abi_boundary(runtime->lowering, user) ||
         (user->state & NODE_HAS_FIXED_TYPE && is_legal_operation(runtime, user));
}

static bool has_legal_constants(Graph *graph, LLVMValueRef instruction) {
  ModuleContext *context = graph->context;
  for (int i = 0; context->is_module_target && i < LLVMGetNumOperands(instruction); i++) {
    LLVMValueRef operand = LLVMGetOperand(instruction, (unsigned)i);
    if (is_compound_constant(operand) && !get_type(context, LLVMTypeOf(operand))->action &&
        !is_legal_constant(graph, operand))
      return report_unsupported(context, "a constant expression holds an illegal type");
  }
  return true;
}

static void verify_instruction(Runtime *runtime, LLVMValueRef instruction, LLVMOpcode opcode) {
  ModuleContext *context = runtime->context;
  Node *op = import_instruction(runtime->graph, instruction);
  if (!has_legal_constants(runtime->graph, instruction) ||
      (context->is_module_target && is_call(opcode) &&
       !retype_attributes(runtime->abi, instruction)) ||
      is_abi_boundary(runtime->lowering, op))
    return;
  const Signature *signature =
      is_call(opcode) ? get_call_signature(runtime->abi, instruction) : nullptr;
  Type *illegal_type = nullptr;
  if ((opcode == LLVMAlloca || opcode == LLVMGetElementPtr) &&
      !is_legal_memory_type(context, op->accessed))
    report_unsupported(context, "%s is not legal in memory", format_type(context, op->accessed));
  else if (is_legal_operation(runtime, op) && signature && signature->changed)
    report_unsupported(context, "the call has more than %u arguments",
                       context->tables->settings.arguments);
  else if (is_legal_operation(runtime, op) ||
           (context->is_module_target && is_artifact(instruction) &&
            (is_unmerge_artifact(runtime, instruction) || is_merge_artifact(runtime, instruction))))
    return;
  else if (get_rule_kinds(context, op, &illegal_type))
    report_illegal_type(context, illegal_type);
  else
    report_unsupported(context, "the target forbids %s", get_operation(context, op->op)->name);
}

void verify_function(Runtime *runtime, LLVMValueRef function) {
  ModuleContext *context = runtime->context;
  CallLowering *lowering = runtime->lowering;
  begin_function(lowering, function);
  const Signature *signature = get_function_signature(runtime->abi, function);
  if ((signature && signature->changed) ||
      (context->is_module_target && LLVMGetIntrinsicID(function) &&
       !is_legal_intrinsic(lowering, function))) {
    report_unsupported(context, "its signature %s is not legal",
                       format_type(context, get_type(context, LLVMGlobalGetValueType(function))));
    flush_failure(context, function);
  }
  for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
       block = LLVMGetNextBasicBlock(block))
    for (LLVMValueRef at = LLVMGetFirstInstruction(block); at; at = LLVMGetNextInstruction(at)) {
      LLVMOpcode opcode = LLVMGetInstructionOpcode(at);
      if (is_trivially_legal(lowering, at, opcode))
        continue;
      begin_function(lowering, function);
      begin_instruction(runtime->graph, runtime->graph->entry);
      verify_instruction(runtime, at, opcode);
      if (has_failed(context))
        flush_failure(context, at);
    }
}
