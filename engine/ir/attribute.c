#include "engine/ir/attribute.h"

LLVMAttributeRef get_attribute(ModuleContext *context, LLVMValueRef owner, unsigned index,
                               unsigned id) {
  return (LLVMIsAFunction(owner) ? LLVMGetEnumAttributeAtIndex : LLVMGetCallSiteEnumAttribute)(
      owner, index, context->target->attribute_kinds[id]);
}

LLVMAttributeRef get_call_attribute(ModuleContext *context, LLVMValueRef call, unsigned index,
                                    unsigned id) {
  LLVMAttributeRef found = call ? get_attribute(context, call, index, id) : nullptr;
  LLVMValueRef callee = call && !found && LLVMIsAInstruction(call)
                            ? LLVMIsAFunction(LLVMGetCalledValue(call))
                            : nullptr;
  return callee ? get_attribute(context, callee, index, id) : found;
}

LLVMAttributeRef create_attribute(ModuleContext *context, unsigned id, uint64_t value) {
  return LLVMCreateEnumAttribute(context->llvm_context, context->target->attribute_kinds[id],
                                 value);
}

void attach_attribute(LLVMValueRef owner, unsigned index, LLVMAttributeRef attribute) {
  (LLVMIsAFunction(owner) ? LLVMAddAttributeAtIndex : LLVMAddCallSiteAttribute)(owner, index,
                                                                                attribute);
}

void add_attribute(ModuleContext *context, LLVMValueRef owner, unsigned index, unsigned id,
                   uint64_t value) {
  attach_attribute(owner, index, create_attribute(context, id, value));
}

bool has_typed_attributes(ModuleContext *context, LLVMValueRef owner) {
  return llvm_has_any_attribute(owner, context->target->attribute_kinds, ATTR_TYPED);
}
