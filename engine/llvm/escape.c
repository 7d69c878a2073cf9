/* The transfer function of each kind of LLVM value. points_to.c has the abstract memory. */
#include "engine/llvm/escape.h"

#include <stdlib.h>

#include "engine/llvm/bindings.h"
#include "engine/llvm/points_to.h"

/* Past this much work, everything counts as escaped. */
enum { BASE_FUEL = 1 << 24, FUEL_PER_INSTRUCTION = 512 };
enum { MAX_INITIALIZER_DEPTH = 64 }; /* deeper members share one field */

struct EscapeAnalysis {
  FlowGraph graph;
  LLVMTargetDataRef layout;
};

static bool is_module_local(LLVMValueRef global) {
  return LLVMGetLinkage(global) == LLVMInternalLinkage ||
         LLVMGetLinkage(global) == LLVMPrivateLinkage;
}

static bool has_prefix(LLVMValueRef value, const char *prefix) {
  size_t length;
  const char *name = LLVMGetValueName2(value, &length);
  return length >= strlen(prefix) && !memcmp(name, prefix, strlen(prefix));
}

/* Returns the points-to set of `value`, and makes the current node depend on it. */
static const PointsToSet *read_set(FlowGraph *graph, LLVMValueRef value) {
  static const PointsToSet empty_set = {};
  bool has_address = LLVMIsAInstruction(value) || LLVMIsAArgument(value) ||
                     LLVMIsAGlobalValue(value) ||
                     (LLVMIsConstant(value) && LLVMGetNumOperands(value) > 0);
  return has_address ? &read_flow_node(graph, get_flow_node(graph, value))->set : &empty_set;
}

static const PointsToSet *read_operand(FlowGraph *graph, const FlowNode *node, unsigned index) {
  return read_set(graph, LLVMGetOperand(node->value, index));
}

static void join_operands(FlowGraph *graph, FlowNode *node, unsigned first, unsigned end,
                          Offsets shift) {
  for (unsigned i = first; i < end; i++)
    join_set(graph, node, &node->set, read_operand(graph, node, i), shift);
}

static void escape_operands(FlowGraph *graph, const FlowNode *node, unsigned first, unsigned end) {
  for (unsigned i = first; i < end; i++)
    escape_set(graph, read_operand(graph, node, i));
}

static uint64_t get_store_size(const EscapeAnalysis *analysis, LLVMValueRef value) {
  return llvm_get_fixed_size(analysis->layout, LLVMTypeOf(value), UNKNOWN_SIZE);
}

/* The elements of an array share their fields. */
static void store_initializer(EscapeAnalysis *analysis, FlowNode *global, LLVMValueRef constant,
                              Offsets offsets, unsigned depth) {
  FlowGraph *graph = &analysis->graph;
  bool is_struct = LLVMIsAConstantStruct(constant);
  if ((!is_struct && !LLVMIsAConstantArray(constant)) || depth == MAX_INITIALIZER_DEPTH) {
    store_field(graph, global, offsets, get_store_size(analysis, constant),
                read_set(graph, constant));
    return;
  }
  LLVMTypeRef type = LLVMTypeOf(constant);
  for (unsigned i = 0, count = (unsigned)LLVMGetNumOperands(constant); i < count; i++) {
    Offsets member = offsets;
    if (is_struct)
      member.offset += (int64_t)LLVMOffsetOfElement(analysis->layout, type, i);
    else if (count > 1)
      member.stride =
          compute_gcd(member.stride, LLVMABISizeOfType(analysis->layout, LLVMGetElementType(type)));
    store_initializer(analysis, global, LLVMGetOperand(constant, i), member, depth + 1);
  }
}

/* Assembly can name a member of llvm.used. A rename protects those that are not local. */
static void evaluate_used_list(FlowGraph *graph, LLVMValueRef list) {
  for (int i = 0; list && i < LLVMGetNumOperands(list); i++) {
    LLVMValueRef member = LLVMGetOperand(list, (unsigned)i);
    if (!LLVMIsAGlobalValue(member) || is_module_local(member))
      escape_set(graph, read_set(graph, member));
  }
}

static void evaluate_variable(EscapeAnalysis *analysis, FlowNode *node) {
  FlowGraph *graph = &analysis->graph;
  LLVMValueRef initializer = LLVMGetInitializer(node->value);
  const char *section = LLVMGetSection(node->value);
  add_own_address(graph, node);
  if (has_prefix(node->value, "llvm.used") || has_prefix(node->value, "llvm.compiler.used")) {
    evaluate_used_list(graph, initializer);
    return;
  }
  if (section && !strcmp(section, "llvm.metadata"))
    return;
  /* The loader and other objects read a named section. */
  if (!is_module_local(node->value) || (section && *section) ||
      LLVMIsExternallyInitialized(node->value))
    escape_object(graph, node);
  if (initializer)
    store_initializer(analysis, node, initializer, (Offsets){}, 0);
}

static void evaluate_function(FlowGraph *graph, FlowNode *node) {
  LLVMValueRef function = node->value;
  add_own_address(graph, node);
  if (LLVMIsDeclaration(function))
    return;
  if (LLVMHasPersonalityFn(function))
    escape_set(graph, read_set(graph, LLVMGetPersonalityFn(function)));
  read_flow_node(graph, node);
  if (!node->has_escaped && !node->has_external_name && is_module_local(function))
    return;
  escape_set(graph, &node->returned);
  for (LLVMValueRef parameter = LLVMGetFirstParam(function); parameter;
       parameter = LLVMGetNextParam(parameter))
    add_external(graph, get_flow_node(graph, parameter));
}

/* An alias or an ifunc. One that has its function's type is renamed with that function. */
static void evaluate_alias(FlowGraph *graph, FlowNode *node) {
  const PointsToSet *operand = read_operand(graph, node, 0);
  if (LLVMIsAGlobalAlias(node->value))
    join_set(graph, node, &node->set, operand, (Offsets){});
  for (size_t i = 0; LLVMIsAGlobalIFunc(node->value) && i < operand->addresses.count; i++)
    join_set(graph, node, &node->set,
             &read_flow_node(graph, operand->addresses.items[i].object)->returned, (Offsets){});
  if (llvm_is_interposable(node->value))
    add_external(graph, node);
  for (size_t i = 0; !is_module_local(node->value) && i < node->set.addresses.count; i++) {
    FlowNode *object = node->set.addresses.items[i].object;
    LLVMTypeRef type = LLVMGlobalGetValueType(node->value);
    if (!object->is_function || LLVMGlobalGetValueType(object->value) != type ||
        LLVMIsFunctionVarArg(type)) {
      escape_object(graph, object);
    } else if (!object->has_external_name) {
      object->has_external_name = true;
      notify_dependents(graph, object);
    }
  }
}

static void call_external_code(FlowGraph *graph, FlowNode *call) {
  escape_operands(graph, call, 0, LLVMGetNumArgOperands(call->value));
  add_external(graph, call);
}

static void call_intrinsic(FlowGraph *graph, FlowNode *call, LLVMValueRef callee) {
  static const char *const inert_prefixes[] = {"llvm.lifetime.", "llvm.memset", "llvm.invariant.",
                                               "llvm.prefetch",  "llvm.assume", "llvm.objectsize",
                                               "llvm.fake.use"};
  for (size_t i = 0; i < COUNT_OF(inert_prefixes); i++)
    if (has_prefix(callee, inert_prefixes[i]))
      return;
  if (has_prefix(callee, "llvm.memcpy") || has_prefix(callee, "llvm.memmove")) {
    LLVMValueRef length = LLVMIsAConstantInt(LLVMGetOperand(call->value, 2));
    uint64_t size = length ? LLVMConstIntGetZExtValue(length) : UNKNOWN_SIZE;
    copy_fields(graph, read_operand(graph, call, 0), read_operand(graph, call, 1),
                size < UNKNOWN_SIZE ? size : UNKNOWN_SIZE);
  } else if (llvm_may_read(call->value) || llvm_has_side_effects(call->value)) {
    call_external_code(graph, call);
  } else {
    join_operands(graph, call, 0, LLVMGetNumArgOperands(call->value), ANY_OFFSET);
  }
}

static void call_function(FlowGraph *graph, FlowNode *call, FlowNode *callee) {
  LLVMValueRef function = callee->value;
  if (LLVMGetIntrinsicID(function)) {
    call_intrinsic(graph, call, function);
    return;
  }
  if (LLVMIsDeclaration(function) || llvm_is_interposable(function)) {
    if (llvm_is_allocation(call->value))
      add_own_address(graph, call);
    else if (!llvm_is_deallocation(call->value))
      call_external_code(graph, call);
  }
  if (LLVMIsDeclaration(function))
    return;
  unsigned argument_count = LLVMGetNumArgOperands(call->value), index = 0;
  for (; index < argument_count && index < LLVMCountParams(function); index++) {
    FlowNode *parameter = get_flow_node(graph, LLVMGetParam(function, index));
    join_set(graph, parameter, &parameter->set, read_operand(graph, call, index), (Offsets){});
  }
  escape_operands(graph, call, index, argument_count);
  join_set(graph, call, &call->set, &read_flow_node(graph, callee)->returned, (Offsets){});
}

static void evaluate_call(FlowGraph *graph, FlowNode *call) {
  LLVMValueRef callee = LLVMGetCalledValue(call->value);
  const PointsToSet *targets = read_set(graph, callee);
  if (!LLVMGetIntrinsicID(callee)) /* the operands of its bundles */
    escape_operands(graph, call, LLVMGetNumArgOperands(call->value),
                    (unsigned)LLVMGetNumOperands(call->value) - 1);
  if (targets->is_external || LLVMIsAInlineAsm(callee))
    call_external_code(graph, call);
  for (size_t i = 0; i < targets->addresses.count && graph->fuel >= 0; i++) {
    FlowNode *target = targets->addresses.items[i].object;
    if (target->is_function)
      call_function(graph, call, target);
    else
      call_external_code(graph, call);
  }
}

/* `node` is an instruction or a constant expression. */
static void evaluate_operation(EscapeAnalysis *analysis, FlowNode *node, LLVMOpcode opcode) {
  FlowGraph *graph = &analysis->graph;
  unsigned count = (unsigned)LLVMGetNumOperands(node->value);
  switch (opcode) {
  case LLVMAlloca: add_own_address(graph, node); break;
  case LLVMGetElementPtr: {
    Offsets shift;
    llvm_get_gep_offsets(analysis->layout, node->value, &shift.offset, &shift.stride);
    join_operands(graph, node, 0, 1, shift);
    break;
  }
  case LLVMLoad:
    load_set(graph, node, read_operand(graph, node, 0), get_store_size(analysis, node->value));
    break;
  case LLVMStore:
    store_set(graph, read_operand(graph, node, 1),
              get_store_size(analysis, LLVMGetOperand(node->value, 0)),
              read_operand(graph, node, 0));
    break;
  case LLVMAtomicRMW:
  case LLVMAtomicCmpXchg: {
    uint64_t size = get_store_size(analysis, LLVMGetOperand(node->value, 1));
    load_set(graph, node, read_operand(graph, node, 0), size);
    join_operands(graph, node, count - 1, count, ANY_OFFSET);
    store_set(graph, read_operand(graph, node, 0), size, read_set(graph, node->value));
    break;
  }
  case LLVMCall:
  case LLVMInvoke:
  case LLVMCallBr: evaluate_call(graph, node); break;
  case LLVMRet: {
    FlowNode *function =
        get_flow_node(graph, LLVMGetBasicBlockParent(LLVMGetInstructionParent(node->value)));
    if (count)
      join_set(graph, function, &function->returned, read_operand(graph, node, 0), (Offsets){});
    break;
  }
  case LLVMLandingPad:
  case LLVMResume:
  case LLVMCatchPad:
  case LLVMCleanupPad:
  case LLVMVAArg:
    escape_operands(graph, node, 0, count);
    add_external(graph, node);
    break;
  case LLVMIntToPtr:
    join_operands(graph, node, 0, 1, (Offsets){});
    add_external(graph, node);
    break;
  case LLVMICmp:
  case LLVMFCmp:
  case LLVMBr:
  case LLVMSwitch:
  case LLVMIndirectBr: break;
  case LLVMExtractElement: join_operands(graph, node, 0, 1, (Offsets){}); break;
  case LLVMInsertElement: join_operands(graph, node, 0, 2, (Offsets){}); break;
  case LLVMSelect: join_operands(graph, node, 1, count, (Offsets){}); break;
  case LLVMPHI:
  case LLVMFreeze:
  case LLVMBitCast:
  case LLVMAddrSpaceCast:
  case LLVMPtrToInt:
  case LLVMShuffleVector:
  case LLVMExtractValue:
  case LLVMInsertValue: join_operands(graph, node, 0, count, (Offsets){}); break;
  default: join_operands(graph, node, 0, count, ANY_OFFSET);
  }
}

static void evaluate_node(EscapeAnalysis *analysis, FlowNode *node) {
  FlowGraph *graph = &analysis->graph;
  LLVMValueRef value = node->value;
  if (node->has_escaped)
    escape_contents(graph, node);
  if (LLVMIsAInstruction(value))
    evaluate_operation(analysis, node, LLVMGetInstructionOpcode(value));
  else if (LLVMIsAConstantExpr(value))
    evaluate_operation(analysis, node, LLVMGetConstOpcode(value));
  else if (node->is_function)
    evaluate_function(graph, node);
  else if (LLVMIsAGlobalVariable(value))
    evaluate_variable(analysis, node);
  else if (LLVMIsAGlobalValue(value))
    evaluate_alias(graph, node);
  else if (LLVMIsConstant(value))
    join_operands(graph, node, 0, (unsigned)LLVMGetNumOperands(value), (Offsets){});
}

EscapeAnalysis *analyze_escapes(LLVMModuleRef module) {
  EscapeAnalysis *analysis = allocate_zeroed(1, sizeof *analysis);
  analysis->layout = LLVMGetModuleDataLayout(module);
  FlowGraph *graph = &analysis->graph;
  graph->fuel = BASE_FUEL;
  for (LLVMValueRef at = LLVMGetFirstFunction(module); at; at = LLVMGetNextFunction(at))
    get_flow_node(graph, at);
  for (LLVMValueRef at = LLVMGetFirstGlobal(module); at; at = LLVMGetNextGlobal(at))
    get_flow_node(graph, at);
  for (LLVMValueRef at = LLVMGetFirstGlobalAlias(module); at; at = LLVMGetNextGlobalAlias(at))
    get_flow_node(graph, at);
  for (LLVMValueRef at = LLVMGetFirstGlobalIFunc(module); at; at = LLVMGetNextGlobalIFunc(at))
    get_flow_node(graph, at);
  for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
       function = LLVMGetNextFunction(function))
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
         block = LLVMGetNextBasicBlock(block))
      for (LLVMValueRef at = LLVMGetFirstInstruction(block); at; at = LLVMGetNextInstruction(at)) {
        get_flow_node(graph, at);
        graph->fuel += FUEL_PER_INSTRUCTION;
      }
  while (graph->fuel >= 0 && pop_flow_node(graph))
    evaluate_node(analysis, graph->current);
  return analysis;
}

void free_escape_analysis(EscapeAnalysis *analysis) {
  if (analysis)
    free_flow_graph(&analysis->graph);
  free(analysis);
}

bool may_escape(const EscapeAnalysis *analysis, LLVMValueRef function) {
  const FlowNode *node = map_get(&analysis->graph.nodes, function);
  return analysis->graph.fuel < 0 || node->has_escaped;
}

bool may_call_external_code(const EscapeAnalysis *analysis, LLVMValueRef call) {
  const FlowNode *callee = map_get(&analysis->graph.nodes, LLVMGetCalledValue(call));
  if (analysis->graph.fuel < 0 || (callee && callee->set.is_external))
    return true;
  for (size_t i = 0; callee && i < callee->set.addresses.count; i++) {
    const FlowNode *target = callee->set.addresses.items[i].object;
    if (target->is_function
            ? LLVMIsDeclaration(target->value) &&
                  LLVMGlobalGetValueType(target->value) != LLVMGetCalledFunctionType(call)
            : target->has_escaped)
      return true;
  }
  return false;
}
