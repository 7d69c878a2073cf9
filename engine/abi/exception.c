#include "engine/abi/exception.h"

#include "engine/builder/builder.h"
#include "engine/ir/initializer.h"

/* The lowered value has the legal parts in order, as a struct unless it is one scalar. */
static Type *get_exception_type(Graph *graph, Type *type) {
  Type **leaves = NEW(&graph->arena, Type *, type->leaves);
  list_leaf_types(type, leaves);
  return type->leaves == 1 && !is_aggregate(type)
             ? leaves[0]
             : get_struct_type(graph->context, leaves, (uint32_t)type->leaves);
}

Node *lower_exception(Graph *graph, Node *op) {
  bool catches = LLVMIsALandingPadInst(op->source_instruction);
  Type *type = catches ? op->type : op->args[0]->type;
  Type *carried = get_exception_type(graph, type);
  Node *node = create_node(graph, NODE_EXCEPTION, OP_NONE,
                           catches ? carried : graph->context->types.void_type, op->count);
  node->source_instruction = op->source_instruction;
  Node **leaves = NEW(&graph->arena, Node *, type->leaves);
  for (uint32_t i = 0; catches && i < op->count; i++) {
    node->args[i] = create_node(graph, NODE_EXTERNAL, OP_NONE, op->args[i]->type, 0);
    node->args[i]->ref = legalize_constant(graph, LLVMGetClause(op->source_instruction, i));
  }
  if (!catches && carried && flatten_value(graph, op->args[0], leaves))
    node->args[0] = carried->members
                        ? get_merged_value(graph, create_from_parts(graph, carried, leaves))
                        : leaves[0];
  if (has_failed(graph->context) || !append_node(graph, node))
    return nullptr;
  APPEND(graph->roots, node);
  if (!catches)
    return node;
  leaves = carried->members ? get_parts(graph, node) : &node;
  return leaves ? unflatten_value(graph, type, &leaves) : nullptr;
}
