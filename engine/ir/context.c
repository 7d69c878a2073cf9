#include "engine/ir/context.h"

#include <stdlib.h>

#include "engine/support/allocator.h"

ModuleContext *create_module_context(const Target *target, LLVMModuleRef module,
                                     const RunOptions *run, bool is_read_only) {
  ModuleContext *context = allocate_zeroed(1, sizeof *context);
  context->target = target;
  context->tables = target->tables;
  context->run = run;
  context->platform = get_platform(module);
  context->module = module;
  context->llvm_context = LLVMGetModuleContext(module);
  context->data_layout = LLVMGetModuleDataLayout(module);
  context->is_module_target = target->tables->settings.is_module_target;
  context->is_big_endian = LLVMByteOrder(context->data_layout) == LLVMBigEndian;
  context->is_read_only = is_read_only;
  context->budget = (Budget){.fuel = MAX_FUEL, .node_count = BASE_NODE_BUDGET};
  context->constants.constant_folder = LLVMCreateBuilderInContext(context->llvm_context);
  context->intrinsics = ZEROED(&context->arena, Intrinsic *, target->tables->operations_count);
  context->diagnostics.reports_unsupported = is_read_only || context->is_module_target;
  return context;
}

void destroy_module_context(ModuleContext *context) {
  map_free(&context->types.by_ref);
  map_free(&context->constants.by_ref);
  map_free(&context->constants.legality);
  LLVMDisposeBuilder(context->constants.constant_folder);
  free(context->operand_buffer.items);
  llvm_free_printer(context->diagnostics.printer);
  arena_free(&context->scratch);
  arena_free(&context->arena);
  free(context);
}
