#include "engine/pass/globals.h"

#include "engine/abi/analysis.h"
#include "engine/abi/typed_attributes.h"
#include "engine/ir/initializer.h"
#include "engine/ir/memory_type.h"
#include "engine/runtime/runtime.h"

/* Returns the legal form of a constant of `owner`, or nullptr if there is nothing to set. */
static LLVMValueRef get_replacement_constant(CallLowering *lowering, LLVMValueRef owner,
                                             LLVMValueRef constant) {
  ModuleContext *context = lowering->context;
  Graph *graph = lowering->graph;
  if (is_legal_constant(graph, constant))
    return nullptr;
  begin_function(lowering, nullptr);
  begin_instruction(graph, graph->entry);
  LLVMValueRef legal = context->is_read_only
                           ? report_unsupported(context, "its constant holds an illegal type")
                           : legalize_constant(graph, constant);
  if (!legal)
    flush_failure(context, owner);
  context->result.changed |= legal != nullptr;
  return legal;
}

static Type *get_global_memory_type(ModuleContext *context, LLVMValueRef global, Type *type) {
  Type *storage = context->is_read_only
                      ? report_unsupported(context, "%s is not legal", format_type(context, type))
                      : get_memory_type(context, type);
  if (!storage)
    flush_failure(context, global);
  context->result.changed |= storage != nullptr;
  return storage;
}

static void legalize_variable(CallLowering *lowering, LLVMValueRef global) {
  ModuleContext *context = lowering->context;
  Type *type = get_type(context, LLVMGlobalGetValueType(global));
  Type *storage =
      is_legal_memory_type(context, type) ? type : get_global_memory_type(context, global, type);
  LLVMValueRef old = LLVMGetInitializer(global);
  LLVMValueRef initializer =
      storage && old ? get_replacement_constant(lowering, global, old) : nullptr;
  if (storage && storage != type && (initializer || !old)) {
    if (!llvm_get_alignment(global) && LLVMTypeIsSized(type->ref))
      LLVMSetAlignment(global, old ? LLVMPreferredAlignmentOfGlobal(context->data_layout, global)
                                   : LLVMABIAlignmentOfType(context->data_layout, type->ref));
    llvm_set_value_type(global, storage->ref);
  }
  if (initializer)
    LLVMSetInitializer(global, initializer);
}

static void legalize_alias(CallLowering *lowering, LLVMValueRef alias) {
  ModuleContext *context = lowering->context;
  Type *type = get_type(context, LLVMGlobalGetValueType(alias));
  Type *storage =
      is_legal_memory_type(context, type) ? nullptr : get_global_memory_type(context, alias, type);
  if (storage)
    llvm_set_value_type(alias, storage->ref);
  LLVMValueRef aliasee = get_replacement_constant(lowering, alias, LLVMGetOperand(alias, 0));
  if (aliasee)
    LLVMSetOperand(alias, 0, aliasee);
  const Signature *signature = get_alias_signature(lowering->abi, alias);
  if (signature && (signature->unsupported_type || context->is_read_only)) {
    report_unsupported(context, "its signature %s is not legal", format_type(context, type));
    flush_failure(context, alias);
  } else if (signature) {
    APPEND(lowering->abi->aliases, alias);
  }
}

static void legalize_function_data(CallLowering *lowering, LLVMValueRef function) {
  LLVMValueRef data;
  if (LLVMHasPrefixData(function) &&
      (data = get_replacement_constant(lowering, function, LLVMGetPrefixData(function))))
    LLVMSetPrefixData(function, data);
  if (LLVMHasPrologueData(function) &&
      (data = get_replacement_constant(lowering, function, LLVMGetPrologueData(function))))
    LLVMSetPrologueData(function, data);
  if (!retype_attributes(lowering->abi, function))
    flush_failure(lowering->context, function);
}

void legalize_globals(CallLowering *lowering) {
  ModuleContext *context = lowering->context;
  for (LLVMValueRef at = LLVMGetFirstFunction(context->module); at; at = LLVMGetNextFunction(at)) {
    analyze_signature(lowering->abi, at);
    legalize_function_data(lowering, at);
  }
  /* LLVM fixes the types of its own lists, such as llvm.global_ctors. */
  for (LLVMValueRef at = LLVMGetFirstGlobal(context->module); at; at = LLVMGetNextGlobal(at))
    if (LLVMGetLinkage(at) != LLVMAppendingLinkage ||
        strncmp(LLVMGetValueName2(at, &(size_t){0}), "llvm.global_", strlen("llvm.global_")) != 0)
      legalize_variable(lowering, at);
  for (LLVMValueRef at = LLVMGetFirstGlobalAlias(context->module); at;
       at = LLVMGetNextGlobalAlias(at))
    legalize_alias(lowering, at);
  for (LLVMValueRef at = LLVMGetFirstGlobalIFunc(context->module); at;
       at = LLVMGetNextGlobalIFunc(at))
    legalize_alias(lowering, at);
}
