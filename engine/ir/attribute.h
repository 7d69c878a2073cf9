/* Reads and adds single attributes. An `owner` is a function or a call, and an `id` is an ATTR_
 * constant. */
#ifndef LATHE_ENGINE_IR_ATTRIBUTE_H
#define LATHE_ENGINE_IR_ATTRIBUTE_H

#include "engine/ir/context.h"

LLVMAttributeRef get_attribute(ModuleContext *context, LLVMValueRef owner, unsigned index,
                               unsigned id);

/* Returns the attribute of `call`, which may be nullptr, or else of the function that it names. */
LLVMAttributeRef get_call_attribute(ModuleContext *context, LLVMValueRef call, unsigned index,
                                    unsigned id);

LLVMAttributeRef create_attribute(ModuleContext *context, unsigned id, uint64_t value);
void attach_attribute(LLVMValueRef owner, unsigned index, LLVMAttributeRef attribute);
void add_attribute(ModuleContext *context, LLVMValueRef owner, unsigned index, unsigned id,
                   uint64_t value);
bool has_typed_attributes(ModuleContext *context, LLVMValueRef owner);

#endif
