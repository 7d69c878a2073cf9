#include "engine/runtime/runtime.h"

#include <stdlib.h>

typedef struct {
  Runtime runtime;
  Graph graph;
  Builder builder;
  CallLowering lowering;
  Materializer materializer;
} RuntimeStorage;

Runtime *create_runtime(Abi *abi, const BuilderHooks *hooks, Evaluator *const *evaluators,
                        Helper **helpers) {
  ModuleContext *context = abi->context;
  RuntimeStorage *storage = lathe_reallocate(nullptr, sizeof *storage);
  Graph *graph = &storage->graph;
  Builder *builder = &storage->builder;
  *storage = (RuntimeStorage){{context, graph, builder, abi, &storage->lowering,
                               &storage->materializer, evaluators, .helpers = helpers},
                              {.context = context, .callback_data = &storage->runtime},
                              {context, graph, hooks, &storage->runtime},
                              {context, graph, builder, .abi = abi},
                              {context, graph, builder, abi, &storage->lowering,
                               .ir_builder = LLVMCreateBuilderInContext(context->llvm_context)}};
  return &storage->runtime;
}

Runtime *create_helper_runtime(const Runtime *caller) {
  Runtime *runtime =
      create_runtime(caller->abi, caller->builder->hooks, caller->evaluators, caller->helpers);
  runtime->graph->is_helper = true;
  runtime->graph->environment = caller->graph->environment;
  return runtime;
}

void destroy_runtime(Runtime *runtime) {
  free_materializer(runtime->materializer);
  free_graph(runtime->graph);
  free(runtime->stack.items);
  free(runtime->erased.items);
  free(runtime);
}

void begin_function(CallLowering *lowering, LLVMValueRef function) {
  lowering->signature = nullptr;
  lowering->tail_call = nullptr;
  reset_graph(lowering->graph, function);
}
