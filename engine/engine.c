#include "engine/engine.h"

#include <stdlib.h>

#include "engine/abi/linkage.h"
#include "engine/abi/symbol.h"
#include "engine/ir/attribute.h"
#include "engine/pass/combine.h"
#include "engine/pass/globals.h"
#include "engine/pass/legality.h"
#include "engine/pass/legalize.h"
#include "engine/pass/verify.h"
#include "engine/probe.h"
#include "engine/rewrite/helper.h"

static bool is_selected(Abi *abi, LLVMValueRef function) {
  return abi->context->is_module_target ||
         (!LLVMIsDeclaration(function) &&
          (!abi->context->tables->settings.kernels_only || is_kernel(abi, function)));
}

static void run_pass(Legalizer *legalizer, LLVMValueRef function) {
  Runtime *runtime = legalizer->runtime;
  ModuleContext *context = runtime->context;
  if (context->diagnostics.stopped || !is_selected(runtime->abi, function))
    return;
  if (target_legalizes(context->target))
    legalize_function(legalizer, function);
  /* As with LLVM's own passes, one that only optimizes skips optnone functions. */
  bool is_skipped = !target_legalizes(context->target) &&
                    get_attribute(context, function, LLVMAttributeFunctionIndex, ATTR_OPTNONE);
  if (context->target->combines && !is_skipped)
    combine_function(runtime, function);
}

/* Declarations that only illegal or forbidden calls needed. */
static void erase_unused_intrinsics(CallLowering *lowering) {
  ModuleContext *context = lowering->context;
  for (LLVMValueRef next, at = LLVMGetFirstFunction(context->module); at; at = next) {
    next = LLVMGetNextFunction(at);
    unsigned id = LLVMGetIntrinsicID(at);
    if (!id || LLVMGetFirstUse(at))
      continue;
    unsigned op =
        id < context->target->intrinsic_limit ? context->target->op_of_intrinsic[id] : OP_NONE;
    if (!is_legal_intrinsic(lowering, at) || get_operation(context, op)->matchers[PHASE_FORBID]) {
      LLVMDeleteFunction(at);
      context->result.changed = true;
    }
  }
}

static void run_module_target(Legalizer *legalizer) {
  Runtime *runtime = legalizer->runtime;
  ModuleContext *context = runtime->context;
  CallLowering *lowering = runtime->lowering;
  legalize_globals(lowering);
  check_linkage(lowering);
  ValueVector replaced = {0};
  LLVMValueRef last = LLVMGetLastFunction(context->module); /* helpers come after it */
  for (LLVMValueRef at = LLVMGetFirstFunction(context->module); at && !context->diagnostics.stopped;
       at = at == last ? nullptr : LLVMGetNextFunction(at)) {
    LLVMValueRef function = legalize_function(legalizer, at);
    if (function != at) {
      APPEND(replaced, at);
      APPEND(replaced, function);
    }
  }
  erase_unused_helpers(runtime);
  replace_symbols(runtime->abi, &replaced);
  free(replaced.items);
  bool combines = context->target->combines && !context->result.errors;
  for (LLVMValueRef at = LLVMGetFirstFunction(context->module); combines && at;
       at = LLVMGetNextFunction(at))
    if (!LLVMIsDeclaration(at))
      combine_function(runtime, at);
  erase_unused_intrinsics(lowering);
}

static RunResult apply_target(const Target *target, LLVMModuleRef module, LLVMValueRef function,
                              const RunOptions *run) {
  Runtime *runtime = open_module(target, module, run, false);
  Legalizer legalizer = {.runtime = runtime};
  if (!runtime->context->result.errors && function)
    run_pass(&legalizer, function);
  else if (!runtime->context->result.errors && runtime->context->is_module_target)
    run_module_target(&legalizer);
  else if (!runtime->context->result.errors)
    for (LLVMValueRef at = LLVMGetFirstFunction(module); at; at = LLVMGetNextFunction(at))
      run_pass(&legalizer, at);
  free_legalizer(&legalizer);
  return close_module(runtime);
}

RunResult engine_apply(const Target *target, LLVMModuleRef module, const RunOptions *run) {
  return apply_target(target, module, nullptr, run);
}

RunResult engine_apply_function(const Target *target, LLVMValueRef function,
                                const RunOptions *run) {
  return apply_target(target, LLVMGetGlobalParent(function), function, run);
}

RunResult engine_verify(const Target *target, LLVMModuleRef module, const RunOptions *run) {
  Runtime *runtime = open_module(target, module, run, true);
  bool is_ready = !runtime->context->result.errors;
  if (is_ready && runtime->context->is_module_target)
    legalize_globals(runtime->lowering);
  for (LLVMValueRef at = LLVMGetFirstFunction(module); is_ready && at; at = LLVMGetNextFunction(at))
    if (is_selected(runtime->abi, at))
      verify_function(runtime, at);
  return close_module(runtime);
}
