#include "engine/abi/symbol.h"

#include <stdio.h>

#include <llvm-c/Comdat.h>

#include "engine/abi/variadic.h"
#include "engine/ir/diagnostic.h"

/* A module may already hold the new name, if part of it was legalized before. */
static bool merge_symbols(ModuleContext *context, LLVMValueRef existing, LLVMValueRef global) {
  bool redundant = LLVMIsAFunction(global) && LLVMIsDeclaration(global);
  LLVMValueRef dropped = redundant ? global : existing;
  if (LLVMIsAFunction(dropped) && LLVMIsDeclaration(dropped) &&
      LLVMTypeOf(existing) == LLVMTypeOf(global)) {
    LLVMReplaceAllUsesWith(dropped, redundant ? existing : global);
    LLVMDeleteFunction(dropped);
    return !redundant;
  }
  report_unsupported(context, "cannot rename it: a symbol with the new name is already defined");
  flush_failure(context, global);
  return false;
}

const char *append_target_suffix(ModuleContext *context, const char *name, size_t length) {
  size_t size = length + strlen(context->tables->name) + sizeof "__";
  char *renamed = NEW(&context->scratch, char, size);
  snprintf(renamed, size, "%.*s__%s", (int)length, name, context->tables->name);
  return renamed;
}

/* nullptr if it keeps its name. */
static const char *get_new_name(ModuleContext *context, LLVMValueRef global) {
  size_t length;
  const char *name = LLVMGetValueName2(global, &length);
  if (has_local_linkage(global) || context->target->keep_symbols || !length)
    return nullptr;
  return append_target_suffix(context, name, length);
}

LLVMValueRef get_callee_symbol(Abi *abi, LLVMValueRef call, const Signature *signature) {
  ModuleContext *context = abi->context;
  LLVMValueRef callee = LLVMGetCalledValue(call);
  bool lacks_prototype = signature->changed && LLVMIsAFunction(callee) &&
                         LLVMIsDeclaration(callee) && !get_function_signature(abi, callee)->changed;
  const char *name = lacks_prototype ? get_new_name(context, callee) : nullptr;
  LLVMValueRef symbol = name ? llvm_get_named_value(context->module, name) : callee;
  if (!symbol) {
    symbol = LLVMAddFunction(context->module, name, signature->type);
    LLVMSetLinkage(symbol, LLVMGetLinkage(callee));
    LLVMSetFunctionCallConv(symbol, LLVMGetInstructionCallConv(call));
  }
  return symbol;
}

/* A comdat named after the symbol is renamed with it; `comdats` notes the new one. */
static void rename_symbol(ModuleContext *context, LLVMValueRef global, Map *comdats) {
  size_t length;
  const char *name = LLVMGetValueName2(global, &length);
  const char *renamed = get_new_name(context, global);
  if (!renamed)
    return;
  LLVMValueRef existing = llvm_get_named_value(context->module, renamed);
  if (existing && !merge_symbols(context, existing, global))
    return;
  LLVMComdatRef comdat = LLVMIsAFunction(global) ? LLVMGetComdat(global) : nullptr;
  size_t comdat_length;
  const char *comdat_name = comdat ? llvm_get_comdat_name(comdat, &comdat_length) : nullptr;
  if (comdat && comdat_length == length && !memcmp(comdat_name, name, length)) {
    LLVMComdatRef moved = LLVMGetOrInsertComdat(context->module, renamed);
    LLVMSetComdatSelectionKind(moved, LLVMGetComdatSelectionKind(comdat));
    map_put(comdats, comdat, moved);
  }
  LLVMSetValueName2(global, renamed, strlen(renamed));
}

static void update_comdat(LLVMValueRef global, const Map *comdats) {
  LLVMComdatRef moved = LLVMGetComdat(global) ? map_get(comdats, LLVMGetComdat(global)) : nullptr;
  if (moved)
    LLVMSetComdat(global, moved);
}

/* A call may list vector variants of its callee by name. Their types change even if its own does
 * not, and a vectorizer would call them by the old types. */
static void drop_vector_variants(ModuleContext *context) {
  static const char key[] = "vector-function-abi-variant";
  for (LLVMValueRef at = LLVMGetFirstFunction(context->module); at; at = LLVMGetNextFunction(at)) {
    LLVMRemoveStringAttributeAtIndex(at, LLVMAttributeFunctionIndex, key, sizeof key - 1);
    for (LLVMUseRef use = LLVMGetFirstUse(at); use; use = LLVMGetNextUse(use))
      if (LLVMIsACallInst(LLVMGetUser(use)))
        LLVMRemoveCallSiteStringAttribute(LLVMGetUser(use), LLVMAttributeFunctionIndex, key,
                                          sizeof key - 1);
  }
}

void replace_symbols(Abi *abi, const ValueVector *functions) {
  ModuleContext *context = abi->context;
  Map comdats = {0};
  if (functions->count)
    drop_vector_variants(context);
  for (LLVMValueRef at = LLVMGetFirstFunction(context->module); at && abi->va_arg_types.count;
       at = LLVMGetNextFunction(at))
    if (has_split_variadic_arguments(abi, at) && !get_function_signature(abi, at)->changed)
      rename_symbol(context, at, &comdats);
  for (size_t i = 0; i < abi->aliases.count; i++) {
    const Signature *signature = get_alias_signature(abi, abi->aliases.items[i]);
    llvm_set_value_type(abi->aliases.items[i], signature->type);
    context->result.changed = true;
  }
  for (size_t i = 0; i < functions->count; i += 2) {
    LLVMValueRef old = functions->items[i];
    LLVMValueRef function = functions->items[i + 1];
    bool keeps_name = get_function_signature(abi, old)->is_kernel;
    LLVMReplaceAllUsesWith(old, function);
    move_name(old, function);
    LLVMDeleteFunction(old);
    if (!keeps_name)
      rename_symbol(context, function, &comdats);
  }
  for (size_t i = 0; i < abi->aliases.count; i++)
    rename_symbol(context, abi->aliases.items[i], &comdats);
  for (LLVMValueRef at = LLVMGetFirstFunction(context->module); at && comdats.count;
       at = LLVMGetNextFunction(at))
    update_comdat(at, &comdats);
  for (LLVMValueRef at = LLVMGetFirstGlobal(context->module); at && comdats.count;
       at = LLVMGetNextGlobal(at))
    update_comdat(at, &comdats);
  map_free(&comdats);
}
