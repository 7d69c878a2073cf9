#include "engine/probe.h"

#include "engine/pass/constant_expr.h"
#include "engine/rewrite/interpreter.h"
#include "engine/rewrite/rewriter.h"
#include "engine/rewrite/type_action.h"

static void intern_common_types(ModuleContext *context) {
  context->types.void_type = get_type(context, LLVMVoidTypeInContext(context->llvm_context));
  context->constants.void_node = ZEROED(&context->arena, Node, 1);
  *context->constants.void_node = (Node){.type = context->types.void_type, .kind = NODE_CONSTANT};
  context->types.i1 = get_integer_type(context, 1);
  context->types.i8 = get_integer_type(context, 8);
  context->types.i32 = get_integer_type(context, 32);
  context->types.slot_pointer = get_type(
      context, LLVMPointerTypeInContext(context->llvm_context,
                                        llvm_get_alloca_address_space(context->data_layout)));
  if (context->types.i1->action) {
    report_rule_error(context,
                      "the table of '%s' must keep i1 legal: compares and branches need it",
                      context->tables->name);
    flush_failure(context, nullptr);
  }
}

Runtime *open_module(const Target *target, LLVMModuleRef module, const RunOptions *run,
                     bool is_read_only) {
  ModuleContext *context = create_module_context(target, module, run, is_read_only);
  Abi *abi = ZEROED(&context->arena, Abi, 1);
  abi->context = context;
  Runtime *runtime = create_runtime(abi, get_rewriter_hooks(), get_evaluators(),
                                    ZEROED(&context->arena, Helper *, 1));
  context->types.apply_type_rules = apply_type_rules;
  context->types.type_rule_data = runtime;
  if (context->is_module_target && !is_read_only)
    runtime->graph->expand_constant = expand_constant;
  reset_graph(runtime->graph, nullptr);
  intern_common_types(context);
  return runtime;
}

RunResult close_module(Runtime *runtime) {
  ModuleContext *context = runtime->context;
  RunResult result = context->result;
  free_abi(runtime->abi);
  destroy_runtime(runtime);
  destroy_module_context(context);
  return result;
}

void begin_quiet_probe(Graph *graph, QuietProbe *probe) {
  ModuleContext *context = graph->context;
  *probe = (QuietProbe){context->run,
                        {.report = context->run->report, .data = context->run->data},
                        context->budget.fuel,
                        graph->roots.count};
  context->run = &probe->quiet_run;
}

void end_quiet_probe(Graph *graph, const QuietProbe *probe) {
  graph->context->run = probe->run;
  graph->context->budget.fuel = probe->fuel;
  graph->roots.count = probe->root_count;
}

void reset_probe(Runtime *runtime) {
  ModuleContext *context = runtime->context;
  clear_failure(context);
  begin_function(runtime->lowering, nullptr);
  refill_fuel(context);
  context->budget.node_count = BASE_NODE_BUDGET;
  context->diagnostics.stopped = false;
  runtime->stack.count = 0;
}

bool rewrite_with_fuel(Builder *builder, Node *op, int64_t fuel) {
  builder->context->budget.fuel = fuel;
  emit_node(builder, op);
  return builder->context->budget.fuel >= 0;
}
