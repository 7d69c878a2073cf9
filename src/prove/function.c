/* Runs a function: constants, branches, loops and calls.
 *
 * Each block has the condition under which control waits at it. The earliest waiting block in
 * reverse post-order runs next, so a block outside loops runs once, and a loop runs to its end
 * before what follows it. */
#include <stdlib.h>

#include "src/prove/semantics.h"

enum { MAX_CALL_DEPTH = 16, MAX_BLOCK_RUNS = 2048 };

typedef struct {
  LLVMBasicBlockRef ref;
  Term waiting;
  unsigned unroll_count;
} Block;

typedef struct {
  SymbolicState *b;
  Map values, incoming; /* the second holds what each phi will be */
  Map blocks;
  VECTOR(Block *) post_order;
  Value result;
} Call;

static Value lookup_value(const Map *map, LLVMValueRef ref) {
  const Value *value = map_get(map, ref);
  return value ? *value : (Value){0};
}

/* Paths outside the guard keep what they had. */
static void assign(Call *call, Map *map, LLVMValueRef ref, Term guard, Value value) {
  SmtContext *smt = call->b->smt;
  Value *kept = NEW(&smt->arena, Value, 1);
  *kept = mk_value_ite(smt, guard, value, lookup_value(map, ref));
  map_put(map, ref, kept);
}

static Term mk_integer_constant(Z3_context z, LLVMValueRef ref) {
  unsigned width = LLVMGetIntTypeWidth(LLVMTypeOf(ref));
  if (width <= 64)
    return mk_number(z, width, LLVMConstIntGetSExtValue(ref));
  char *text = LLVMPrintValueToString(ref);
  Term value = Z3_mk_numeral(z, strchr(text, ' ') + 1, Z3_mk_bv_sort(z, width));
  LLVMDisposeMessage(text);
  return value;
}

static Value get_value(Call *call, LLVMValueRef ref);

static Value *get_operand_values(Call *call, LLVMValueRef ref, unsigned count) {
  Value *operands = NEW(&call->b->smt->arena, Value, count + 1);
  for (unsigned i = 0; i < count; i++)
    operands[i] = get_value(call, LLVMGetOperand(ref, i));
  return operands;
}

static void read_scalar_constant(Call *call, LLVMValueRef ref, Lane *lane) {
  SmtContext *smt = call->b->smt;
  unsigned width = get_term_width(smt->z, lane->bits);
  size_t length;
  if (LLVMIsPoison(ref)) {
    lane->poison = Z3_mk_true(smt->z);
  } else if (LLVMIsUndef(ref)) {
    lane->bits = create_nondet_variable(call->b, width);
  } else if (LLVMIsAConstantInt(ref) || LLVMIsAConstantFP(ref)) {
    LLVMTypeRef integer = LLVMIntTypeInContext(LLVMGetTypeContext(lane->type), width);
    ref = LLVMConstBitCast(ref, integer);
    if (LLVMIsAConstantInt(ref))
      lane->bits = mk_integer_constant(smt->z, ref);
    else
      mark_unsupported(smt, "a constant of this format");
  } else if (LLVMIsAGlobalValue(ref)) {
    lane->bits = mk_uninterpreted(smt, LLVMGetValueName2(ref, &length), nullptr, 0, width);
  } else if (!LLVMIsNull(ref)) {
    mark_unsupported(smt, "a value that is used before it is defined");
  }
}

static Value get_value(Call *call, LLVMValueRef ref) {
  Value value = lookup_value(&call->values, ref);
  if (value.lanes)
    return value;
  LLVMTypeRef type = LLVMTypeOf(ref);
  value = create_value(call->b->smt, type);
  if (LLVMIsAConstantExpr(ref)) {
    unsigned count = (unsigned)LLVMGetNumOperands(ref);
    run_instruction(call->b, ref, get_operand_values(call, ref, count), count, value);
  } else if (LLVMIsConstant(ref) &&
             (get_member_count(type) || LLVMGetTypeKind(type) == LLVMVectorTypeKind)) {
    for (unsigned i = 0, filled = 0; filled < value.count; i++) {
      Value member = get_value(call, LLVMGetAggregateElement(ref, i));
      memcpy(value.lanes + filled, member.lanes, member.count * sizeof(Lane));
      filled += member.count;
    }
  } else if (value.count) {
    read_scalar_constant(call, ref, value.lanes);
  }
  return value;
}

static void follow_edge(Call *call, LLVMBasicBlockRef from, LLVMBasicBlockRef to, Term condition) {
  Z3_context z = call->b->smt->z;
  Term guard = mk_and(z, call->b->guard, condition);
  Block *block = map_get(&call->blocks, to);
  if (is_false(z, guard))
    return;
  for (LLVMValueRef phi = LLVMGetFirstInstruction(to); LLVMIsAPHINode(phi);
       phi = LLVMGetNextInstruction(phi)) {
    unsigned i = 0;
    while (LLVMGetIncomingBlock(phi, i) != from)
      i++;
    if (is_false(z, block->waiting))
      map_put(&call->incoming, phi, nullptr);
    assign(call, &call->incoming, phi, guard, get_value(call, LLVMGetIncomingValue(phi, i)));
  }
  block->waiting = mk_or(z, block->waiting, guard);
}

static void run_branch(Call *call, LLVMValueRef ref) {
  Z3_context z = call->b->smt->z;
  LLVMBasicBlockRef from = LLVMGetInstructionParent(ref);
  bool is_switch = LLVMIsASwitchInst(ref);
  Term otherwise = Z3_mk_true(z);
  if (is_switch || LLVMIsConditional(ref)) {
    Lane tested =
        get_value(call, is_switch ? LLVMGetOperand(ref, 0) : LLVMGetCondition(ref)).lanes[0];
    add_undefined_condition(call->b, tested.poison);
    for (unsigned i = 1; i < LLVMGetNumSuccessors(ref); i++) {
      Term key =
          is_switch ? mk_integer_constant(z, LLVMGetSwitchCaseValue(ref, i)) : mk_number(z, 1, 0);
      Term taken = mk_eq(z, tested.bits, key);
      follow_edge(call, from, LLVMGetSuccessor(ref, i), taken);
      otherwise = mk_and(z, otherwise, mk_not(z, taken));
    }
  }
  follow_edge(call, from, LLVMGetSuccessor(ref, 0), otherwise);
}

static void run_terminator(Call *call, LLVMValueRef ref) {
  SmtContext *smt = call->b->smt;
  switch (LLVMGetInstructionOpcode(ref)) {
  case LLVMBr:
  case LLVMSwitch: run_branch(call, ref); break;
  case LLVMUnreachable: add_undefined_condition(call->b, Z3_mk_true(smt->z)); break;
  case LLVMRet:
    if (LLVMGetNumOperands(ref))
      call->result =
          mk_value_ite(smt, call->b->guard, get_value(call, LLVMGetOperand(ref, 0)), call->result);
    break;
  default: mark_unsupported(smt, "exception handling or an indirect branch");
  }
}

static Value compute(Call *call, LLVMValueRef ref) {
  if (LLVMIsAPHINode(ref))
    return lookup_value(&call->incoming, ref);
  LLVMValueRef callee = LLVMIsACallInst(ref) ? LLVMGetCalledValue(ref) : nullptr;
  unsigned count = callee ? LLVMGetNumArgOperands(ref) : (unsigned)LLVMGetNumOperands(ref);
  Value *operands = get_operand_values(call, ref, count);
  if (LLVMIsAFunction(callee) && !LLVMIsDeclaration(callee) &&
      LLVMGetCalledFunctionType(ref) == LLVMGlobalGetValueType(callee))
    return run_function(call->b, callee, operands);
  Value result = create_value(call->b->smt, LLVMTypeOf(ref));
  if (!call->b->smt->unsupported)
    run_instruction(call->b, ref, operands, count, result);
  return result;
}

static void run_block(Call *call, Block *block) {
  SymbolicState *state = call->b;
  Z3_context z = state->smt->z;
  state->guard = block->waiting;
  block->waiting = Z3_mk_false(z);
  if (++block->unroll_count > state->smt->unroll_count) {
    state->unfinished = mk_or(z, state->unfinished, state->guard);
    return;
  }
  LLVMValueRef last = LLVMGetLastInstruction(block->ref);
  for (LLVMValueRef at = LLVMGetFirstInstruction(block->ref); at != last;
       at = LLVMGetNextInstruction(at))
    assign(call, &call->values, at, state->guard, compute(call, at));
  run_terminator(call, last);
}

static void order_blocks(Call *call, LLVMBasicBlockRef ref) {
  if (map_get(&call->blocks, ref))
    return;
  Block *block = NEW(&call->b->smt->arena, Block, 1);
  *block = (Block){ref, Z3_mk_false(call->b->smt->z), 0};
  map_put(&call->blocks, ref, block);
  LLVMValueRef last = LLVMGetLastInstruction(ref);
  for (unsigned i = LLVMGetNumSuccessors(last); i--;)
    order_blocks(call, LLVMGetSuccessor(last, i));
  APPEND(call->post_order, block);
}

static Block *find_next_block(const Call *call) {
  for (size_t i = call->post_order.count; i--;)
    if (!is_false(call->b->smt->z, call->post_order.items[i]->waiting))
      return call->post_order.items[i];
  return nullptr;
}

Value run_function(SymbolicState *state, LLVMValueRef function, const Value *arguments) {
  SmtContext *smt = state->smt;
  Call call = {.b = state};
  Term guard = state->guard;
  for (unsigned i = 0; i < LLVMCountParams(function); i++)
    assign(&call, &call.values, LLVMGetParam(function, i), guard, arguments[i]);
  order_blocks(&call, LLVMGetEntryBasicBlock(function));
  ((Block *)map_get(&call.blocks, LLVMGetEntryBasicBlock(function)))->waiting = guard;
  if (++state->depth > MAX_CALL_DEPTH)
    mark_unsupported(smt, "recursion");
  unsigned runs = 0;
  for (Block *block; !smt->unsupported && (block = find_next_block(&call)); run_block(&call, block))
    if (++runs > MAX_BLOCK_RUNS)
      mark_unsupported(smt, "so many branches");
  state->depth--;
  state->guard = guard;
  map_free(&call.values);
  map_free(&call.incoming);
  map_free(&call.blocks);
  free(call.post_order.items);
  return call.result.lanes ? call.result
                           : create_value(smt, LLVMGetReturnType(LLVMGlobalGetValueType(function)));
}
