#include "engine/pass/legality.h"

#include "engine/ir/attribute.h"
#include "engine/ir/import.h"
#include "engine/ir/initializer.h"
#include "engine/ir/memory_type.h"
#include "engine/ir/operation.h"
#include "engine/llvm/opcode.h"
#include "engine/rewrite/rule.h"

static bool is_trivially_legal_call(CallLowering *lowering, LLVMValueRef call) {
  LLVMValueRef callee = LLVMGetOperand(call, (unsigned)LLVMGetNumOperands(call) - 1);
  if (is_compound_constant(callee) && !is_legal_constant(lowering->graph, callee))
    return false;
  const Signature *signature = lowering->context->tables->settings.arguments
                                   ? get_call_signature(lowering->abi, call)
                                   : nullptr;
  return !(signature && signature->changed) && !has_typed_attributes(lowering->context, call);
}

bool is_trivially_legal(CallLowering *lowering, LLVMValueRef instruction, LLVMOpcode opcode) {
  ModuleContext *context = lowering->context;
  if (get_type(context, LLVMTypeOf(instruction))->rule_kinds)
    return false;
  /* Most operations have operands of their result's type. */
  bool same_types =
      (opcode >= LLVMAdd && opcode <= LLVMXor) || opcode == LLVMPHI || opcode == LLVMBr;
  int count = same_types && !context->is_module_target
                  ? 0
                  : LLVMGetNumOperands(instruction) - is_call(opcode);
  for (int i = 0; i < count; i++) {
    LLVMValueRef operand = LLVMGetOperand(instruction, (unsigned)i);
    if ((!same_types && get_type(context, LLVMTypeOf(operand))->rule_kinds) ||
        (context->is_module_target && is_compound_constant(operand) &&
         !is_legal_constant(lowering->graph, operand)))
      return false;
  }
  if (context->target->forbids &&
      get_operation(context, get_opcode(context, instruction, opcode))->matchers[PHASE_FORBID])
    return false;
  if (!context->is_module_target && !context->tables->settings.local_storage)
    return true;
  if (opcode == LLVMGetElementPtr)
    return is_legal_memory_type(context,
                                get_type(context, LLVMGetGEPSourceElementType(instruction)));
  if (opcode == LLVMAlloca)
    return is_legal_memory_type(context, get_type(context, LLVMGetAllocatedType(instruction)));
  return !context->is_module_target || !is_call(opcode) ||
         is_trivially_legal_call(lowering, instruction);
}

bool is_legal_operation(Runtime *runtime, Node *op) {
  Type *illegal_type;
  /* The members of an aggregate that LLVM dictates must be read somehow. */
  if (op->op == OP_EXTRACTVALUE && op->args[0]->kind == NODE_EXTERNAL && !op->type->rule_kinds &&
      LLVMIsAInstruction(op->args[0]->ref) && !LLVMIsAPHINode(op->args[0]->ref) &&
      import_operands(runtime->graph, op->args[0])->state & NODE_HAS_FIXED_TYPE)
    return true;
  return !get_rule_kinds(runtime->context, op, &illegal_type) && !is_forbidden(runtime, op);
}

bool is_abi_boundary(CallLowering *lowering, const Node *op) {
  if (!lowering->context->target->keep_external || op->state & NODE_HAS_FIXED_TYPE)
    return false;
  LLVMOpcode opcode = LLVMGetInstructionOpcode(op->source_instruction);
  return is_call(opcode) ? !get_call_signature(lowering->abi, op->source_instruction)
                         : opcode == LLVMRet &&
                               !get_function_signature(lowering->abi, lowering->graph->function);
}

bool is_legal_intrinsic(CallLowering *lowering, LLVMValueRef declaration) {
  ModuleContext *context = lowering->context;
  const Signature *signature = get_signature(lowering->abi, LLVMGlobalGetValueType(declaration));
  Node *call = create_node(lowering->graph, NODE_PENDING, OP_CALL, signature->result,
                           signature->parameter_count);
  call->state = NODE_HAS_FIXED_TYPE;
  for (uint32_t i = 0; i < call->count; i++) {
    call->args[i] =
        create_node(lowering->graph, NODE_ARGUMENT, OP_NONE, signature->parameters[i].type, 0);
    if (call->args[i]->type == context->types.i32 && LLVMGetFirstUse(declaration))
      call->args[i] = context->constants.void_node;
  }
  return !get_rule_kinds(context, call, &(Type *){nullptr});
}
