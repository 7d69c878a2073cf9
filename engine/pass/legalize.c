#include "engine/pass/legalize.h"

#include <stdlib.h>

#include "engine/abi/call.h"
#include "engine/abi/exception.h"
#include "engine/abi/symbol.h"
#include "engine/abi/typed_attributes.h"
#include "engine/abi/variadic.h"
#include "engine/builder/phi.h"
#include "engine/commit/commit.h"
#include "engine/commit/undef.h"
#include "engine/ir/import.h"
#include "engine/ir/initializer.h"
#include "engine/ir/memory_type.h"
#include "engine/ir/operation.h"
#include "engine/llvm/opcode.h"
#include "engine/pass/legality.h"

enum { READ_AHEAD = 1024 }; /* bytes; instructions mostly lie in the order that they were made */

static void add_operand_update(Graph *graph, LLVMValueRef user, unsigned i, Node *value) {
  if (value && !has_failed(graph->context))
    APPEND(graph->operand_updates, ((OperandUpdate){user, i, value}));
  else
    flush_failure(graph->context, user);
}

static void keep_operand(Graph *graph, LLVMValueRef user, unsigned i, bool is_phi) {
  ModuleContext *context = graph->context;
  LLVMValueRef operand = LLVMGetOperand(user, i);
  Node *record = map_get(&graph->values, operand);
  bool replaced = record && record->kind == NODE_REPLACED;
  bool fresh = context->tables->settings.rematerialize_at_uses &&
               get_type(context, LLVMTypeOf(operand))->action == KIND_SPLIT;
  bool lacks_insert_point =
      replaced && record->result->kind == NODE_PARTS && !record->result->insert_point;
  if ((fresh || lacks_insert_point) && !is_phi) {
    begin_instruction(graph, create_insert_point(graph, user, 0));
    add_operand_update(graph, user, i, rematerialize_value(graph, import_value(graph, operand)));
  } else if (replaced) {
    record->state |= lacks_insert_point ? 0 : NODE_IS_LIVE;
  } else if (context->is_module_target && is_compound_constant(operand) &&
             !is_legal_constant(graph, operand)) {
    begin_instruction(graph, graph->entry);
    add_operand_update(graph, user, i, get_merged_value(graph, import_value(graph, operand)));
  }
}

static void keep_operands(Graph *graph, LLVMValueRef user, bool is_phi) {
  for (int i = 0, count = LLVMGetNumOperands(user); i < count; i++)
    keep_operand(graph, user, (unsigned)i, is_phi);
}

/* A kept value of an illegal type is entered, to tell it from one that is not defined yet. */
static void keep_instruction(Graph *graph, LLVMValueRef instruction, LLVMOpcode opcode) {
  if (opcode == LLVMPHI)
    APPEND(graph->kept_phis, instruction);
  else
    keep_operands(graph, instruction, false);
  bool unreachable = graph->unreachable;
  graph->unreachable = false;
  if (get_type(graph->context, LLVMTypeOf(instruction))->action)
    import_value(graph, instruction);
  graph->unreachable = unreachable;
}

/* Whether the parts of a phi's input can be ready at the end of its block. */
static bool can_split_input(Graph *graph, LLVMValueRef input) {
  LLVMOpcode opcode = LLVMGetInstructionOpcode(input);
  return opcode != LLVMCallBr && (opcode != LLVMPHI || graph->context->is_module_target ||
                                  get_insert_point_after(graph, input));
}

static Node *legalize_phi(Builder *builder, LLVMValueRef phi) {
  ModuleContext *context = builder->context;
  Graph *graph = builder->graph;
  Type *type = get_type(context, LLVMTypeOf(phi));
  if (type->action == TYPE_ACTION_UNSUPPORTED || type->is_too_big)
    return report_illegal_type(context, type);
  Node like = {.count = LLVMCountIncoming(phi),
               .source_instruction = phi,
               .insert_point = get_insert_point_after(graph, phi),
               .flags = read_flags(phi, OP_PHI, false)};
  context->budget.node_count +=
      (int64_t)OPERANDS_PER_OPERATION * like.count; /* for the first 16 parts */
  bool splittable = like.insert_point || context->is_module_target;
  bool known = true;
  for (unsigned i = 0; i < like.count; i++) {
    LLVMValueRef input = LLVMGetIncomingValue(phi, i);
    splittable &= can_split_input(graph, input);
    known &= map_get(&graph->values, input) || !LLVMIsAInstruction(input);
  }
  if (!splittable)
    return report_unsupported(context, "cannot split phi: no insertion point for its parts");
  Node **inputs = known ? NEW(&graph->arena, Node *, like.count) : nullptr;
  for (unsigned i = 0; known && i < like.count; i++)
    inputs[i] = import_value(graph, LLVMGetIncomingValue(phi, i));
  Node *result = has_failed(context) ? nullptr : create_phi(builder, &like, type, inputs);
  if (result && !known) {
    Node *open = create_from_container(graph, type, result);
    open->source_instruction = phi;
    APPEND(graph->phis, open);
  }
  return result;
}

static void set_pending_phi_inputs(Graph *graph) {
  ModuleContext *context = graph->context;
  graph->unreachable = false;
  for (size_t p = 0; p < graph->phis.count; p++) {
    LLVMValueRef phi = graph->phis.items[p]->source_instruction;
    for (unsigned i = 0, count = LLVMCountIncoming(phi); i < count && !has_failed(context); i++) {
      begin_instruction(graph, graph->entry);
      set_phi_input(graph, graph->phis.items[p]->parts[0], i,
                    import_value(graph, LLVMGetIncomingValue(phi, i)));
    }
    /* The phi is incomplete, so the graph cannot be committed. */
    if (has_failed(context)) {
      context->diagnostics.failure = FAILURE_ERROR;
      context->diagnostics.stopped = true;
      flush_failure(context, phi);
      return;
    }
  }
  for (size_t p = 0; p < graph->kept_phis.count; p++)
    keep_operands(graph, graph->kept_phis.items[p], true);
}

static bool retype_alloca(ModuleContext *context, Node *op) {
  if (is_legal_memory_type(context, op->accessed))
    return true;
  Type *storage = get_memory_type(context, op->accessed);
  if (!storage)
    return false;
  llvm_set_allocated_type(op->source_instruction, storage->ref);
  op->accessed = storage;
  return context->result.changed = true;
}

/* Returns nullptr without a failure if the instruction can stay. */
static Node *legalize_instruction(Runtime *runtime, Node *op, LLVMOpcode opcode) {
  ModuleContext *context = runtime->context;
  Graph *graph = runtime->graph;
  CallLowering *lowering = runtime->lowering;
  Abi *abi = runtime->abi;
  Type *illegal_type = nullptr;
  unsigned rule_kinds = get_rule_kinds(context, op, &illegal_type);
  if (has_failed(context) || (opcode == LLVMAlloca && !retype_alloca(context, op)) ||
      (context->is_module_target && is_call(opcode) &&
       !retype_attributes(abi, op->source_instruction)) ||
      is_abi_boundary(lowering, op))
    return nullptr;
  if (rule_kinds & TYPE_ACTION_UNSUPPORTED || (rule_kinds && illegal_type->is_too_big))
    return report_illegal_type(context, illegal_type);
  if (opcode == LLVMRet && lowering->signature)
    return lower_return(lowering, op->count ? op->args[0] : context->constants.void_node);
  if (rule_kinds && (opcode == LLVMLandingPad || opcode == LLVMResume))
    return lower_exception(graph, op);
  if (is_call(opcode) && rule_kinds && op->state & NODE_HAS_FIXED_TYPE && op->op < OP_FIRST_NAMED)
    return report_unsupported(context, "%s is not legal in %s", format_type(context, illegal_type),
                              LLVMIsAInlineAsm(LLVMGetCalledValue(op->source_instruction))
                                  ? "inline assembly"
                                  : "an intrinsic that has no rule");
  if (opcode == LLVMVAArg && context->is_module_target && op->type->action &&
      op->type->kind == TYPE_INT && !can_split_variadic_argument(abi, graph->function, op->type))
    return report_unsupported(
        context,
        "%s is not legal, and a variadic argument of that type cannot be read in parts "
        "from this va_list",
        format_type(context, op->type));
  Signature *signature =
      is_call(opcode) ? get_call_signature(abi, op->source_instruction) : nullptr;
  if (signature && (signature->changed || rule_kinds))
    return lower_call(
        lowering, signature,
        import_value(graph, get_callee_symbol(abi, op->source_instruction, signature)), op->args,
        op->count, op->source_instruction);
  bool stays = (opcode != LLVMGetElementPtr || is_legal_memory_type(context, op->accessed)) &&
               (opcode != LLVMExtractValue || op->args[0]->kind != NODE_PARTS) &&
               (rule_kinds && opcode != LLVMExtractValue ? false : is_legal_operation(runtime, op));
  if (stays || has_failed(context))
    return nullptr;
  Expansion expansion = begin_expansion(graph, op);
  Node *result = emit_node(runtime->builder, op);
  if (result && !has_failed(context))
    end_expansion(graph, expansion, op, result);
  return result;
}

/* What is legal may still need work: to read a value that exists only as members, or to return
 * under the new signature. */
static bool depends_on_rewrite(CallLowering *lowering, LLVMValueRef instruction,
                               LLVMOpcode opcode) {
  if (opcode != LLVMExtractValue)
    return opcode == LLVMRet && lowering->tail_call;
  Node *record = map_get(&lowering->graph->values, LLVMGetOperand(instruction, 0));
  return record && record->kind == NODE_REPLACED && record->result->kind == NODE_PARTS;
}

static void visit_instruction(Runtime *runtime, const WorkItem *work_item, uint32_t scope) {
  Graph *graph = runtime->graph;
  ModuleContext *context = runtime->context;
  LLVMValueRef instruction = work_item->instruction;
  LLVMOpcode opcode = work_item->opcode;
  if (work_item->is_plain && !depends_on_rewrite(runtime->lowering, instruction, opcode))
    return;
  unsigned kind = get_opcode(context, instruction, opcode);
  bool is_unrewritable = kind == OP_PHI
                             ? !get_type(context, LLVMTypeOf(instruction))->action
                             : !context->is_module_target && (kind == OP_NONE || kind == OP_CALL);
  if (is_unrewritable) {
    keep_instruction(graph, instruction, opcode);
    return;
  }
  size_t roots = graph->roots.count;
  begin_instruction(graph, create_insert_point(graph, instruction, scope));
  Node *op = kind == OP_PHI ? nullptr : import_instruction(graph, instruction);
  Node *result =
      op ? legalize_instruction(runtime, op, opcode) : legalize_phi(runtime->builder, instruction);
  if (result && !has_failed(context)) {
    record_replacement(graph, op, instruction, result);
    return;
  }
  graph->roots.count = roots;
  /* A refused call no longer matches its caller's new signature, and the IR must stay valid. */
  if (has_failed(context) && runtime->lowering->signature && is_musttail(instruction))
    LLVMSetTailCallKind(instruction, LLVMTailCallKindTail);
  if (has_failed(context))
    flush_failure(context, instruction);
  keep_instruction(graph, instruction, opcode);
}

/* Lists the instructions that may need work, in layout order, which is the fastest to read. The
 * others have legal operands, and the commit finds from their uses which operands are live.
 * Returns whether any instruction is illegal. */
static bool build_worklist(Legalizer *legalizer, LLVMValueRef function) {
  Runtime *runtime = legalizer->runtime;
  bool all_plain = true;
  legalizer->worklist.count = 0;
  for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
       block = LLVMGetNextBasicBlock(block))
    for (LLVMValueRef at = LLVMGetFirstInstruction(block); at; at = LLVMGetNextInstruction(at)) {
      __builtin_prefetch((const char *)at + READ_AHEAD);
      __builtin_prefetch((const char *)at + READ_AHEAD + 64);
      LLVMOpcode opcode = LLVMGetInstructionOpcode(at);
      bool is_plain = is_trivially_legal(runtime->lowering, at, opcode);
      if (!is_plain || opcode == LLVMRet || opcode == LLVMExtractValue)
        APPEND(legalizer->worklist, ((WorkItem){at, block, opcode, is_plain}));
      all_plain &= is_plain;
    }
  return !all_plain;
}

static void visit_blocks(Legalizer *legalizer, LLVMValueRef function) {
  Runtime *runtime = legalizer->runtime;
  map_clear(&legalizer->first_work_items);
  Graph *graph = runtime->graph;
  const WorkItem *end = legalizer->worklist.items + legalizer->worklist.count;
  for (WorkItem *work_item = legalizer->worklist.items; work_item < end; work_item++)
    if (work_item == legalizer->worklist.items || work_item->block != work_item[-1].block)
      map_put(&legalizer->first_work_items, work_item->block, work_item);
  size_t reachable = order_blocks(function, &legalizer->blocks);
  for (size_t i = 0; i < legalizer->blocks.count; i++) {
    LLVMBasicBlockRef block = legalizer->blocks.items[i];
    uint32_t scope = ++graph->scopes;
    graph->unreachable = i >= reachable;
    for (const WorkItem *work_item = map_get(&legalizer->first_work_items, block);
         work_item && work_item < end && work_item->block == block &&
         !runtime->context->diagnostics.stopped;
         work_item++)
      visit_instruction(runtime, work_item, scope);
  }
}

static void legalize_signature(CallLowering *lowering, const Signature *signature) {
  Graph *graph = lowering->graph;
  LLVMValueRef function = graph->function;
  begin_instruction(graph, graph->entry);
  Node **arguments = check_signature(lowering->context, signature, function)
                         ? lower_formal_arguments(lowering, signature)
                         : nullptr;
  if (!arguments) {
    flush_failure(lowering->context, function);
    return;
  }
  lowering->signature = signature;
  for (unsigned i = 0; i < signature->parameter_count; i++)
    record_replacement(graph, nullptr, LLVMGetParam(function, i), arguments[i]);
}

void free_legalizer(Legalizer *legalizer) {
  free(legalizer->worklist.items);
  free(legalizer->blocks.items);
  map_free(&legalizer->first_work_items);
}

LLVMValueRef legalize_function(Legalizer *legalizer, LLVMValueRef function) {
  Runtime *runtime = legalizer->runtime;
  const Signature *signature = get_function_signature(runtime->abi, function);
  bool retyped = signature && signature->changed;
  if (!build_worklist(legalizer, function) && !retyped)
    return function;
  begin_function(runtime->lowering, function);
  if (retyped)
    legalize_signature(runtime->lowering, signature);
  if (legalizer->worklist.count)
    visit_blocks(legalizer, function);
  if (!runtime->context->diagnostics.stopped)
    set_pending_phi_inputs(runtime->graph);
  return commit_graph(runtime->materializer);
}
