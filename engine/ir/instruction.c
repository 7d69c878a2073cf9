#include "engine/ir/instruction.h"

#include "engine/ir/constant.h"
#include "engine/llvm/opcode.h"

static LLVMValueRef build_shuffle(ModuleContext *context, LLVMBuilderRef ir_builder,
                                  const Node *op) {
  Node **lanes = NEW(&context->scratch, Node *, op->type->lanes);
  for (uint32_t k = 0; k < op->type->lanes; k++)
    lanes[k] = op->mask[k] < 0 ? get_poison(context, context->types.i32)
                               : get_constant(context, context->types.i32, op->mask[k]);
  LLVMValueRef mask =
      LLVMConstVector(get_llvm_values(context, lanes, op->type->lanes), op->type->lanes);
  return LLVMBuildShuffleVector(ir_builder, op->args[0]->ref, op->args[1]->ref, mask, "");
}

/* LLVM-C takes one index at a time. */
static LLVMValueRef build_member_access(LLVMBuilderRef ir_builder, LLVMValueRef aggregate,
                                        LLVMValueRef member, Node *const *indices, uint32_t count) {
  unsigned index = (unsigned)get_constant_index(indices[0]);
  if (!member || count > 1) {
    LLVMValueRef inner = LLVMBuildExtractValue(ir_builder, aggregate, index, "");
    inner =
        count > 1 ? build_member_access(ir_builder, inner, member, indices + 1, count - 1) : inner;
    if (!member)
      return inner;
    member = inner;
  }
  return LLVMBuildInsertValue(ir_builder, aggregate, member, index, "");
}

/* A placeholder for the first operand prevents LLVM's builder from folding the operation. */
static LLVMValueRef hide_first_operand(LLVMBuilderRef ir_builder, const Node *op, bool hides) {
  LLVMValueRef first = op->args[0]->ref;
  return hides && LLVMIsConstant(first) ? LLVMBuildFreeze(ir_builder, first, "") : first;
}

static LLVMValueRef restore_first_operand(const Node *op, LLVMValueRef placeholder,
                                          LLVMValueRef built) {
  if (placeholder != op->args[0]->ref) {
    LLVMSetOperand(built, 0, op->args[0]->ref);
    LLVMInstructionEraseFromParent(placeholder);
  }
  return built;
}

/* Builds an operation that may be NODE_IS_UNFOLDED. */
static inline LLVMValueRef build_foldable(LLVMBuilderRef ir_builder, const Node *op) {
  LLVMValueRef first = hide_first_operand(ir_builder, op, op->state & NODE_IS_UNFOLDED);
  Node *const *a = op->args;
  return restore_first_operand(
      op, first,
      op->op <= OP_FREM ? LLVMBuildBinOp(ir_builder, get_llvm_opcode(op->op), first, a[1]->ref, "")
      : op->op <= OP_BITCAST
          ? LLVMBuildCast(ir_builder, get_llvm_opcode(op->op), first, op->type->ref, "")
      : op->op == OP_FCMP
          ? LLVMBuildFCmp(ir_builder, (LLVMRealPredicate)op->predicate, first, a[1]->ref, "")
          : LLVMBuildInsertElement(ir_builder, first, a[1]->ref, a[2]->ref, ""));
}

/* A constant address of several lanes would have each index as a vector, of a type that may not be
 * legal. */
static LLVMValueRef build_gep(ModuleContext *context, LLVMBuilderRef ir_builder, const Node *op) {
  LLVMValueRef base = hide_first_operand(ir_builder, op,
                                         op->type->kind == TYPE_VECTOR &&
                                             ir_builder != context->constants.constant_folder);
  return restore_first_operand(
      op, base,
      LLVMBuildGEPWithNoWrapFlags(ir_builder, op->accessed->ref, base,
                                  get_llvm_values(context, op->args + 1, op->count - 1),
                                  op->count - 1, "", get_llvm_gep_flags(op->flags)));
}

static LLVMValueRef build_cmpxchg(LLVMBuilderRef ir_builder, const Node *op) {
  bool from_exchange = LLVMIsAAtomicCmpXchgInst(op->source_instruction);
  LLVMValueRef exchange = LLVMBuildAtomicCmpXchgSyncScope(
      ir_builder, op->args[0]->ref, op->args[1]->ref, op->args[2]->ref,
      from_exchange ? LLVMGetCmpXchgSuccessOrdering(op->source_instruction)
                    : LLVMGetOrdering(op->source_instruction),
      from_exchange ? LLVMGetCmpXchgFailureOrdering(op->source_instruction)
                    : LLVMAtomicOrderingMonotonic,
      LLVMGetAtomicSyncScopeID(op->source_instruction));
  LLVMSetWeak(exchange, from_exchange && LLVMGetWeak(op->source_instruction));
  return exchange;
}

/* Returns the ordering of op's source. A load has only its acquiring half. */
static LLVMAtomicOrdering get_ordering(const Node *op) {
  LLVMAtomicOrdering ordering = LLVMIsAAtomicCmpXchgInst(op->source_instruction)
                                    ? LLVMGetCmpXchgSuccessOrdering(op->source_instruction)
                                    : LLVMGetOrdering(op->source_instruction);
  if (op->op == OP_LOAD && ordering == LLVMAtomicOrderingRelease)
    return LLVMAtomicOrderingMonotonic;
  if (op->op == OP_LOAD && ordering == LLVMAtomicOrderingAcquireRelease)
    return LLVMAtomicOrderingAcquire;
  return ordering;
}

static LLVMValueRef build_access(LLVMBuilderRef ir_builder, const Node *op) {
  LLVMValueRef first = op->args[0]->ref;
  LLVMValueRef access =
      op->op == OP_LOAD    ? LLVMBuildLoad2(ir_builder, op->type->ref, first, "")
      : op->op == OP_STORE ? LLVMBuildStore(ir_builder, first, op->args[1]->ref)
      : op->op == OP_CMPXCHG
          ? build_cmpxchg(ir_builder, op)
          : LLVMBuildAtomicRMW(ir_builder, (LLVMAtomicRMWBinOp)(op->predicate - RMW_BASE), first,
                               op->args[1]->ref, LLVMAtomicOrderingMonotonic, false);
  llvm_set_alignment(access, get_alignment(op));
  if (op->state & NODE_IS_VOLATILE)
    LLVMSetVolatile(access, true);
  if (op->state & NODE_IS_ATOMIC && op->op != OP_CMPXCHG) {
    LLVMSetOrdering(access, get_ordering(op));
    LLVMSetAtomicSyncScopeID(access, LLVMGetAtomicSyncScopeID(op->source_instruction));
  }
  return access;
}

static LLVMValueRef update_in_place(const Node *op) {
  LLVMSetOperand(op->source_instruction, 0, op->args[0]->ref);
  for (uint32_t i = 1; i < op->count; i++)
    LLVMSetSwitchCaseValue(op->source_instruction, i, op->args[i]->ref);
  return op->source_instruction;
}

LLVMValueRef build_instruction(ModuleContext *context, LLVMBuilderRef b, const Node *op) {
  Node *const *a = op->args;
  if (op->op <= OP_BITCAST || op->op == OP_FCMP || op->op == OP_INSERTELEMENT)
    return build_foldable(b, op);
  switch (op->op) {
  case OP_FNEG: return LLVMBuildFNeg(b, a[0]->ref, "");
  case OP_ICMP: return LLVMBuildICmp(b, (LLVMIntPredicate)op->predicate, a[0]->ref, a[1]->ref, "");
  case OP_SELECT: return LLVMBuildSelect(b, a[0]->ref, a[1]->ref, a[2]->ref, "");
  case OP_EXTRACTELEMENT: return LLVMBuildExtractElement(b, a[0]->ref, a[1]->ref, "");
  case OP_SHUFFLEVECTOR: return build_shuffle(context, b, op);
  case OP_FREEZE: return LLVMBuildFreeze(b, a[0]->ref, "");
  case OP_GETELEMENTPTR: return build_gep(context, b, op);
  case OP_EXTRACTVALUE: return build_member_access(b, a[0]->ref, nullptr, a + 1, op->count - 1);
  case OP_INSERTVALUE: return build_member_access(b, a[0]->ref, a[1]->ref, a + 2, op->count - 2);
  case OP_LOAD:
  case OP_STORE:
  case OP_ATOMICRMW:
  case OP_CMPXCHG: return build_access(b, op);
  case OP_VA_ARG: return LLVMBuildVAArg(b, a[0]->ref, op->type->ref, "");
  case OP_SWITCH:
  case OP_ALLOCA: {
    if (op->source_instruction)
      return update_in_place(op);
    LLVMValueRef slot = LLVMBuildAlloca(b, op->accessed->ref, "");
    llvm_set_alignment(slot, get_alignment(op));
    return slot;
  }
  default: return nullptr;
  }
}

static bool depends_on_denormal_mode(unsigned op) {
  return (op >= OP_FADD && op <= OP_FREM) || op == OP_FCMP || op == OP_FPTRUNC || op == OP_FPEXT;
}

/* Applies the function's denormal mode to the operands. Returns false if the mode is dynamic. */
static bool flush_operands(Graph *graph, Node *op) {
  for (uint32_t i = 0; i < op->count; i++) {
    LLVMValueRef flushed = llvm_flush_denormals(graph->environment, op->args[i]->ref, false);
    if (!flushed)
      return false;
    op->args[i] = import_constant(graph->context, flushed);
  }
  return true;
}

Node *fold_constant(Graph *graph, Node *op) {
  ModuleContext *context = graph->context;
  bool flushes = graph->may_flush_denormals && depends_on_denormal_mode(op->op);
  LLVMValueRef folded = !flushes || flush_operands(graph, op)
                            ? build_instruction(context, context->constants.constant_folder, op)
                            : nullptr;
  if (LLVMIsAInstruction(folded)) {
    LLVMDeleteInstruction(folded);
    return nullptr;
  }
  if (folded && flushes && op->op != OP_FCMP)
    folded = llvm_flush_denormals(graph->environment, folded, true);
  op->state |= folded ? 0 : NODE_IS_UNFOLDED;
  return folded ? import_constant(context, folded) : nullptr;
}
