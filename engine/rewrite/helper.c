#include "engine/rewrite/helper.h"

#include <stdio.h>

#include "engine/abi/attributes.h"
#include "engine/abi/call.h"
#include "engine/commit/liveness.h"
#include "engine/commit/materialize.h"
#include "engine/commit/undef.h"
#include "engine/ir/attribute.h"
#include "engine/ir/import.h"
#include "engine/llvm/cfg.h"
#include "engine/rewrite/evaluate.h"
#include "engine/runtime/coerce.h"

/* The attributes that select a function's instructions and floating-point environment, and how it
 * passes floats and uses the stack. A helper has those of its callers. */
static const char *const subtarget_attribute_names[] = {
    "target-cpu",      "target-features", "use-soft-float",   "noredzone",
    "noimplicitfloat", "strictfp",        "denormal-fp-math", "denormal-fp-math-f32"};

typedef struct {
  LLVMAttributeRef attributes[COUNT_OF(subtarget_attribute_names)];
} SubtargetAttributes;

struct Helper {
  Helper *next;
  SubtargetAttributes machine;
  const Rule *definition;
  LLVMValueRef function;
  Signature *signature;
  bool is_pure;
  RuleValue key[]; /* the arguments; of a value, only its type counts */
};

static RuleValue get_cache_key(RuleValue argument) {
  if (argument.tag == VALUE_NODE)
    argument.type = argument.value->type;
  else if (argument.tag == VALUE_OPCODE)
    argument.value = nullptr;
  return argument;
}

static SubtargetAttributes get_subtarget_attributes(const Graph *graph) {
  SubtargetAttributes machine = {};
  for (size_t i = 0; graph->environment && i < COUNT_OF(subtarget_attribute_names); i++) {
    unsigned length = (unsigned)strlen(subtarget_attribute_names[i]);
    unsigned kind = LLVMGetEnumAttributeKindForName(subtarget_attribute_names[i], length);
    machine.attributes[i] =
        kind ? LLVMGetEnumAttributeAtIndex(graph->environment, LLVMAttributeFunctionIndex, kind)
             : LLVMGetStringAttributeAtIndex(graph->environment, LLVMAttributeFunctionIndex,
                                             subtarget_attribute_names[i], length);
  }
  return machine;
}

static Helper *find_helper(Runtime *runtime, const Rule *definition, const RuleValue *arguments) {
  SubtargetAttributes machine = get_subtarget_attributes(runtime->graph);
  for (Helper *helper = *runtime->helpers; helper; helper = helper->next) {
    bool same =
        helper->definition == definition && !memcmp(&helper->machine, &machine, sizeof machine);
    for (unsigned i = 0; same && i < definition->parameters; i++) {
      RuleValue key = get_cache_key(arguments[i]);
      same = key.tag == helper->key[i].tag && key.size == helper->key[i].size &&
             key.number == helper->key[i].number;
    }
    if (same)
      return helper;
  }
  return nullptr;
}

static LLVMValueRef create_function(CallLowering *lowering, const Helper *helper) {
  ModuleContext *context = lowering->context;
  char name[256];
  size_t length = (size_t)snprintf(name, sizeof name, "__lathe_%s", helper->definition->name);
  for (unsigned i = 0; i < helper->definition->parameters && length < sizeof name; i++) {
    RuleValue key = helper->key[i];
    const char *word = key.tag == VALUE_OPCODE ? get_operation(context, key.size)->name
                       : key.tag == VALUE_NODE || key.tag == VALUE_TYPE
                           ? format_type(context, key.type)
                           : " ";
    if (!strchr(word, ' '))
      length += (size_t)snprintf(name + length, sizeof name - length, "_%s", word);
  }
  LLVMValueRef function = LLVMAddFunction(context->module, name, helper->signature->type);
  LLVMSetLinkage(function, LLVMInternalLinkage);
  convert_attributes(lowering, helper->signature, nullptr, function);
  add_attribute(context, function, LLVMAttributeFunctionIndex, ATTR_NOUNWIND, 0);
  for (size_t i = 0; i < COUNT_OF(subtarget_attribute_names); i++)
    if (helper->machine.attributes[i])
      LLVMAddAttributeAtIndex(function, LLVMAttributeFunctionIndex, helper->machine.attributes[i]);
  return function;
}

/* A list of values is returned as a struct. */
static Node *coerce_helper_result(Builder *builder, RuleValue item) {
  ModuleContext *context = builder->context;
  if (item.tag == VALUE_NODE || item.tag == VALUE_FAILED)
    return item.tag == VALUE_NODE ? item.value : nullptr;
  Type **members = NEW(&builder->graph->arena, Type *, item.size);
  for (uint32_t i = 0; item.tag == VALUE_LIST && i < item.size; i++)
    members[i] = item.items[i].tag == VALUE_NODE
                     ? item.items[i].value->type
                     : report_rule_error(context, "a helper must give values");
  Type *type = item.tag == VALUE_LIST ? get_struct_type(context, members, item.size)
                                      : report_rule_error(context, "a helper must give values");
  return type ? coerce_value(builder, item, type) : nullptr;
}

/* Builds the graph of the helper's body, for a function that returns `result`. */
static Node *build_helper_graph(Frame *frame, Helper *helper, Type *result) {
  Runtime *runtime = frame->runtime;
  ModuleContext *context = runtime->context;
  Graph *graph = runtime->graph;
  CallLowering *lowering = runtime->lowering;
  unsigned count = helper->definition->parameters;
  LLVMTypeRef types[count + 1];
  unsigned values = 0;
  for (unsigned i = 0; i < count; i++)
    if (helper->key[i].tag == VALUE_NODE)
      types[values++] = helper->key[i].type->ref;
  begin_function(lowering, nullptr);
  Signature *signature = helper->signature =
      get_signature(runtime->abi, LLVMFunctionType(result->ref, types, values, false));
  Node **actual = check_signature(context, signature, nullptr)
                      ? lower_formal_arguments(lowering, signature)
                      : nullptr;
  if (!actual)
    return nullptr;
  RuleValue arguments[helper->definition->variables + 1];
  for (unsigned i = 0; i < count; i++)
    arguments[i] = helper->key[i].tag == VALUE_NODE ? make_node_value(*actual++) : helper->key[i];
  lowering->signature = signature;
  graph->touches_memory = false;
  graph->insert_point = graph->start = create_insert_point(graph, nullptr, ++graph->scopes);
  Frame inner = {runtime, frame->nodes, frame->rule, nullptr,
                 &(Match){.op = context->constants.void_node}};
  Expansion expansion = begin_expansion(graph, context->constants.void_node);
  Node *value = coerce_helper_result(runtime->builder,
                                     eval_definition(&inner, helper->definition, arguments));
  if (value)
    end_expansion(graph, expansion, context->constants.void_node, value);
  helper->is_pure = !graph->touches_memory;
  return value;
}

/* The result's type decides where the arguments go, so the body runs once to find it. */
static bool define_helper(Frame *frame, Helper *helper) {
  Runtime *runtime = frame->runtime;
  Materializer *materializer = runtime->materializer;
  CallLowering *lowering = runtime->lowering;
  Node *value = build_helper_graph(frame, helper, runtime->context->types.void_type);
  value = value ? build_helper_graph(frame, helper, value->type) : nullptr;
  if (!value || !lower_return(lowering, value))
    return false;
  compute_liveness(materializer);
  if (!freeze_repeated_operands(materializer))
    return false;
  Graph *graph = runtime->graph;
  graph->function = helper->function = create_function(lowering, helper);
  bind_arguments(lowering, helper->signature, helper->function);
  LLVMPositionBuilderAtEnd(
      materializer->ir_builder,
      LLVMAppendBasicBlockInContext(runtime->context->llvm_context, helper->function, ""));
  LLVMSetCurrentDebugLocation2(materializer->ir_builder, nullptr);
  LLVMValueRef end = graph->start->anchor = LLVMBuildUnreachable(materializer->ir_builder);
  materialize_graph(materializer);
  LLVMInstructionEraseFromParent(end);
  sort_predecessors(helper->function);
  return true;
}

static Helper *create_helper(Frame *frame, const Rule *definition, const RuleValue *arguments) {
  Runtime *runtime = frame->runtime;
  Helper *helper = arena_alloc(&runtime->context->arena,
                               sizeof *helper + definition->parameters * sizeof(RuleValue));
  *helper = (Helper){.machine = get_subtarget_attributes(runtime->graph), .definition = definition};
  for (unsigned i = 0; i < definition->parameters; i++)
    helper->key[i] = get_cache_key(arguments[i]);
  Frame inner = *frame;
  inner.runtime = create_helper_runtime(runtime);
  bool defined = define_helper(&inner, helper);
  destroy_runtime(inner.runtime);
  if (!defined)
    return nullptr;
  helper->next = *runtime->helpers;
  return *runtime->helpers = helper;
}

RuleValue call_helper(Frame *frame, const Rule *definition, RuleValue *arguments) {
  Runtime *runtime = frame->runtime;
  Graph *graph = runtime->graph;
  bool in_place = graph->inlines_helpers || graph->root || runtime->context->is_read_only ||
                  runtime->context->types.rule_depth;
  Node **values = NEW(&graph->arena, Node *, definition->parameters);
  uint32_t count = 0;
  bool all_constant = true;
  for (unsigned i = 0; i < definition->parameters; i++) {
    in_place |= arguments[i].tag == VALUE_LIST || arguments[i].tag == VALUE_BIGINT;
    if (arguments[i].tag == VALUE_NODE) {
      values[count++] = arguments[i].value;
      all_constant &= arguments[i].value->kind == NODE_CONSTANT;
      in_place |= arguments[i].value->type->kind >= TYPE_VOID;
      /* Its accesses inherit volatility and atomicity only when it is inlined. */
      in_place |= arguments[i].value->type->lane->kind == TYPE_PTR &&
                  frame->match->op->state & (NODE_IS_VOLATILE | NODE_IS_ATOMIC);
    }
  }
  /* On constants the body folds away, where it may branch at all. */
  if (in_place || (all_constant && !graph->insert_point_depth))
    return eval_definition(frame, definition, arguments);
  Helper *helper = find_helper(runtime, definition, arguments);
  if (!helper && !(helper = create_helper(frame, definition, arguments)))
    return make_failure();
  Node *callee = import_value(graph, helper->function);
  callee->is_pure = helper->is_pure;
  graph->touches_memory |= !helper->is_pure;
  return make_node_value(
      lower_call(runtime->lowering, helper->signature, callee, values, count, nullptr));
}

void erase_unused_helpers(Runtime *runtime) {
  for (const Helper *helper = *runtime->helpers; helper; helper = helper->next)
    if (!LLVMGetFirstUse(helper->function))
      LLVMDeleteFunction(helper->function);
  *runtime->helpers = nullptr;
}
