/* The types and operands of one operation. */
#ifndef LATHE_ENGINE_IR_OPERATION_H
#define LATHE_ENGINE_IR_OPERATION_H

#include "engine/ir/node.h"

/* Returns the tables' opcode for `instruction`, whose LLVM opcode is `opcode`. */
unsigned get_opcode(ModuleContext *context, LLVMValueRef instruction, LLVMOpcode opcode);

/* Returns the kinds of rule that the types of `op` require, or 0 if they are legal. Sets
 * *illegal_type to the type to name in a message. */
unsigned get_rule_kinds(ModuleContext *context, const Node *op, Type **illegal_type);

/* Returns the lane count at which to split `op` (K in rules): the part lane count common to its
 * vector types, else the first of their part lane counts that is legal for all of them, else 1. */
uint32_t get_split_lane_count(ModuleContext *context, const Node *op);

/* Whether operand `index` is a pointer that `op` accesses, and not data. */
bool is_address_operand(ModuleContext *context, const Node *op, uint32_t index);

/* Returns the first one, or nullptr. */
Node **find_address_operand(ModuleContext *context, const Node *op);

/* Returns the NODE_IS_VOLATILE and NODE_IS_ATOMIC bits of an intrinsic that accesses memory. */
unsigned get_intrinsic_ordering(ModuleContext *context, const Node *op);

#endif
