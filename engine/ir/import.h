/* Imports LLVM values as nodes. The operands of an external instruction are imported only when a
 * pattern needs them. */
#ifndef LATHE_ENGINE_IR_IMPORT_H
#define LATHE_ENGINE_IR_IMPORT_H

#include "engine/ir/graph.h"

/* Fills `node` from `ref`, which is an instruction, or a constant expression other than a
 * shuffle. */
void import_operation(Graph *graph, Node *node, LLVMValueRef ref, LLVMOpcode opcode,
                      bool is_constant);

/* Returns a pending operation. */
Node *import_instruction(Graph *graph, LLVMValueRef instruction);

/* Gives OP_NONE for what patterns must not match: an instruction that a rule could not repeat,
 * or whose type has no fixed size. */
unsigned import_opcode(Graph *graph, Node *leaf);

void import_external_operands(Graph *graph, Node *leaf);
Node *create_external(Graph *graph, LLVMValueRef ref, unsigned state);

/* Returns poison, with a pending error, for a value that cannot be imported. */
Node *import_value(Graph *graph, LLVMValueRef ref);

static inline unsigned get_node_opcode(Graph *graph, Node *node) {
  return node->kind == NODE_EXTERNAL && !(node->state & NODE_HAS_OPCODE)
             ? import_opcode(graph, node)
             : node->op;
}

/* Returns `node`. Call it before reading the operands of a node that may be external. */
static inline Node *import_operands(Graph *graph, Node *node) {
  if (node->kind == NODE_EXTERNAL && !(node->state & NODE_HAS_OPERANDS))
    import_external_operands(graph, node);
  return node;
}

#endif
