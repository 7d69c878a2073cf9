#include "engine/abi/typed_attributes.h"

#include "engine/ir/attribute.h"
#include "engine/ir/memory_type.h"

/* Replaces `type` in the attribute `id` by its memory type, and keeps its alignment. */
static bool retype_attribute(ModuleContext *context, LLVMValueRef owner, unsigned index,
                             unsigned id, Type *type) {
  Type *storage = get_memory_type(context, type);
  if (!storage)
    return false;
  attach_attribute(owner, index,
                   LLVMCreateTypeAttribute(context->llvm_context,
                                           context->target->attribute_kinds[id], storage->ref));
  if (id <= ATTR_BYREF && !get_attribute(context, owner, index, ATTR_ALIGN))
    add_attribute(context, owner, index, ATTR_ALIGN,
                  LLVMABIAlignmentOfType(context->data_layout, type->ref));
  return true;
}

/* A statepoint gives the type of the function that it calls as an element type. */
static bool is_retyped_callee(Abi *abi, const Type *type) {
  return LLVMGetTypeKind(type->ref) == LLVMFunctionTypeKind &&
         !abi->context->target->keep_external && get_signature(abi, type->ref)->changed;
}

bool retype_attributes(Abi *abi, LLVMValueRef owner) {
  ModuleContext *context = abi->context;
  for (unsigned index = has_typed_attributes(context, owner) ? get_argument_count(owner) : 0;
       index > 0; index--)
    for (unsigned id = 0; id < ATTR_TYPED; id++) {
      LLVMAttributeRef attribute = get_attribute(context, owner, index, id);
      Type *type = attribute ? get_type(context, LLVMGetTypeAttributeValue(attribute)) : nullptr;
      if (type && is_retyped_callee(abi, type))
        return report_unsupported(context,
                                  "an intrinsic cannot call a function whose signature changes");
      if (!type || is_legal_memory_type(context, type))
        continue;
      /* An element type tells inline assembly or an intrinsic what to access. */
      if (context->is_read_only || id == ATTR_ELEMENTTYPE)
        return report_unsupported(context, "%s is not legal in an attribute",
                                  format_type(context, type));
      if (!retype_attribute(context, owner, index, id, type))
        return false;
      context->result.changed = true;
    }
  return true;
}
