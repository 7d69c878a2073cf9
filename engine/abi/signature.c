#include "engine/abi/signature.h"

#include <stdlib.h>

bool is_returned_as_integer(ModuleContext *context, const Signature *signature, uint64_t index,
                            const Type *type) {
  return signature->returns_float_bits && type->kind == TYPE_FP &&
         (type->format == FORMAT_FLOAT || type->format == FORMAT_DOUBLE) &&
         (index == 0 || !context->tables->settings.result_pointers);
}

static void lower_result_parts(ModuleContext *context, Signature *signature) {
  uint64_t count = signature->result->leaves;
  Type **leaves = NEW(&context->arena, Type *, count);
  list_leaf_types(signature->result, leaves);
  signature->returns_float_bits =
      signature->result->action && context->platform->returns_in_x87_registers;
  for (uint64_t i = 0; i < count; i++) {
    if (is_returned_as_integer(context, signature, i, leaves[i]))
      leaves[i] = get_integer_type(context, leaves[i]->width);
    if (leaves[i]->action == TYPE_ACTION_UNSUPPORTED)
      signature->unsupported_type = leaves[i];
    else
      signature->result_count += (uint32_t)leaves[i]->leaves;
  }
  Type **end = signature->result_parts = NEW(&context->arena, Type *, signature->result_count);
  for (uint64_t i = 0; i < count && !signature->unsupported_type; i++)
    end = list_leaf_types(leaves[i], end);
}

static void lower_result_type(ModuleContext *context, Signature *signature) {
  signature->returned =
      signature->result_count ? signature->result_parts[0] : context->types.void_type;
  if (signature->result_count < 2)
    return;
  Type *together = context->tables->settings.result_pointers
                       ? nullptr
                       : get_struct_type(context, signature->result_parts, signature->result_count);
  if (together && !together->action)
    signature->returned = together;
  else
    signature->pointers = signature->result_count - 1;
}

static void lower_parameters(ModuleContext *context, Signature *signature, Type *byval_pointer) {
  signature->flat_count = signature->pointers;
  for (Parameter *p = signature->parameters; p < signature->parameters + signature->parameter_count;
       p++) {
    p->is_byval = byval_pointer && p->type->action;
    p->first = signature->flat_count;
    p->count = p->is_byval ? 1 : (uint32_t)p->type->leaves;
    signature->flat_count += p->count;
  }
  signature->flat = NEW(&context->arena, Type *, signature->flat_count);
  for (uint32_t i = 0; i < signature->pointers; i++)
    signature->flat[i] = context->types.slot_pointer;
  for (Parameter *p = signature->parameters; p < signature->parameters + signature->parameter_count;
       p++)
    list_leaf_types(p->is_byval ? byval_pointer : p->type, signature->flat + p->first);
  uint32_t max_count = context->tables->settings.arguments;
  signature->direct_count =
      max_count && signature->flat_count > max_count && !signature->is_variadic && !byval_pointer
          ? max_count - 1
          : signature->flat_count;
  if (signature->direct_count < signature->flat_count)
    signature->overflow_struct = get_struct_type(context, signature->flat + signature->direct_count,
                                                 signature->flat_count - signature->direct_count);
}

static void check_signature_type(Signature *signature, Type *type) {
  signature->changed |= type->action != 0;
  if (type->action == TYPE_ACTION_UNSUPPORTED || type->is_too_big)
    signature->unsupported_type = type;
}

Signature *create_signature(ModuleContext *context, LLVMTypeRef type, Type *byval_pointer) {
  Signature *signature = ZEROED(&context->arena, Signature, 1);
  signature->type = type;
  signature->is_variadic = LLVMIsFunctionVarArg(type);
  signature->result = get_type(context, LLVMGetReturnType(type));
  signature->parameter_count = LLVMCountParamTypes(type);
  signature->parameters = ZEROED(&context->arena, Parameter, signature->parameter_count);
  LLVMTypeRef *refs = NEW(&context->arena, LLVMTypeRef, signature->parameter_count);
  LLVMGetParamTypes(type, refs);
  check_signature_type(signature, signature->result);
  uint64_t legal_part_count = 0;
  for (uint32_t i = 0; i < signature->parameter_count; i++) {
    check_signature_type(signature, signature->parameters[i].type = get_type(context, refs[i]));
    legal_part_count += signature->parameters[i].type->leaves;
  }
  if (signature->changed && !signature->unsupported_type && legal_part_count > MAX_LEGAL_PARTS)
    signature->unsupported_type =
        memcpy(NEW(&context->arena, Type, 1),
               &(Type){.ref = type,
                       .action = TYPE_ACTION_UNSUPPORTED,
                       .unsupported_reason = "its parameters are past the limit of 262144 parts"},
               sizeof(Type));
  if (!signature->unsupported_type)
    lower_result_parts(context, signature);
  if (signature->unsupported_type)
    return signature;
  lower_result_type(context, signature);
  lower_parameters(context, signature, byval_pointer);
  signature->changed |= signature->overflow_struct != nullptr;
  signature->slot_count = signature->pointers + (signature->overflow_struct != nullptr);
  if (signature->slot_count && context->types.slot_pointer->action)
    signature->unsupported_type = context->types.slot_pointer;
  if (!signature->changed)
    return signature;
  refs = NEW(&context->arena, LLVMTypeRef, signature->direct_count + 1);
  for (uint32_t i = 0; i < signature->direct_count; i++)
    refs[i] = signature->flat[i]->ref;
  refs[signature->direct_count] = context->types.slot_pointer->ref;
  signature->type = LLVMFunctionType(
      signature->returned->ref, refs,
      signature->direct_count + (signature->overflow_struct != nullptr), signature->is_variadic);
  return signature;
}

Signature *get_signature(Abi *abi, LLVMTypeRef type) {
  Signature *signature = map_get(&abi->signatures, type);
  if (!signature)
    map_put(&abi->signatures, type, signature = create_signature(abi->context, type, nullptr));
  return signature;
}

static void list_kernels(Abi *abi) {
  ModuleContext *context = abi->context;
  static const char name[] = "opencl.kernels";
  map_put(&abi->kernels, name, nullptr);
  unsigned count = LLVMGetNamedMetadataNumOperands(context->module, name);
  LLVMValueRef *entries = NEW(&context->arena, LLVMValueRef, count);
  LLVMGetNamedMetadataOperands(context->module, name, entries);
  for (unsigned i = 0; i < count; i++) {
    LLVMValueRef *fields =
        ZEROED(&context->arena, LLVMValueRef, LLVMGetMDNodeNumOperands(entries[i]) + 1);
    LLVMGetMDNodeOperands(entries[i], fields);
    if (fields[0])
      map_put(&abi->kernels, fields[0], fields[0]);
  }
}

bool is_kernel(Abi *abi, LLVMValueRef function) {
  static const char marker[] = "kernel_arg_addr_space";
  unsigned convention = LLVMGetFunctionCallConv(function);
  if (!abi->kernels.count)
    list_kernels(abi);
  bool found = convention == LLVMSPIRKERNELCallConv || convention == LLVMPTXKernelCallConv ||
               convention == LLVMAMDGPUKERNELCallConv || map_get(&abi->kernels, function);
  size_t count;
  LLVMValueMetadataEntry *entries = LLVMGlobalCopyAllMetadata(function, &count);
  for (unsigned i = 0; i < count; i++)
    found |= LLVMValueMetadataEntriesGetKind(entries, i) ==
             LLVMGetMDKindIDInContext(abi->context->llvm_context, marker, sizeof marker - 1);
  LLVMDisposeValueMetadataEntries(entries);
  return found;
}

static Signature *get_callee_signature(Abi *abi, LLVMValueRef callee, LLVMTypeRef type) {
  if (!abi->context->is_module_target || LLVMGetIntrinsicID(callee) || LLVMIsAInlineAsm(callee))
    return nullptr;
  Signature *own = map_get(&abi->own_signatures, callee);
  if (own && LLVMGlobalGetValueType(callee) == type)
    return own;
  return abi->context->target->keep_external ? nullptr : get_signature(abi, type);
}

Signature *get_function_signature(Abi *abi, LLVMValueRef function) {
  return get_callee_signature(abi, function, LLVMGlobalGetValueType(function));
}

Signature *get_call_signature(Abi *abi, LLVMValueRef call) {
  return get_callee_signature(abi, LLVMGetCalledValue(call), LLVMGetCalledFunctionType(call));
}

const Signature *get_alias_signature(Abi *abi, LLVMValueRef alias) {
  LLVMTypeRef type = LLVMGlobalGetValueType(alias);
  if (LLVMGetTypeKind(type) != LLVMFunctionTypeKind || abi->context->target->keep_external)
    return nullptr;
  LLVMValueRef target = LLVMIsAGlobalAlias(alias) ? LLVMAliasGetAliasee(alias) : alias;
  const Signature *signature = map_get(&abi->own_signatures, target);
  signature = signature ? signature : get_signature(abi, type);
  return signature->changed ? signature : nullptr;
}

void free_abi(Abi *abi) {
  map_free(&abi->signatures);
  map_free(&abi->own_signatures);
  map_free(&abi->va_arg_types);
  map_free(&abi->kernels);
  free(abi->aliases.items);
}
