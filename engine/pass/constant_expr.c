#include "engine/pass/constant_expr.h"

#include "engine/builder/vector.h"
#include "engine/ir/import.h"
#include "engine/ir/initializer.h"
#include "engine/runtime/runtime.h"

/* Computes, at the function's entry, a constant that has no legal constant form. */
static Node *expand_into_instructions(Builder *builder, LLVMValueRef ref, Type *type) {
  Graph *graph = builder->graph;
  if (!LLVMIsAConstantExpr(ref)) {
    uint64_t count = type->kind == TYPE_VECTOR ? type->lanes : type->parts;
    Node **elements = NEW(&graph->arena, Node *, count);
    for (unsigned i = 0; i < count; i++)
      elements[i] = import_value(graph, LLVMGetAggregateElement(ref, i));
    return type->kind == TYPE_VECTOR ? create_vector(builder, type, elements)
                                     : create_from_parts(graph, type, elements);
  }
  if (LLVMGetConstOpcode(ref) == LLVMShuffleVector)
    return report_unsupported(builder->context,
                              "a constant shuffle of symbols cannot be legalized");
  Node *op = create_node(graph, NODE_PENDING, OP_NONE, type, 0);
  import_operation(graph, op, ref, LLVMGetConstOpcode(ref), true);
  return has_failed(builder->context) ? nullptr : emit_node(builder, op);
}

Node *expand_constant(void *data, LLVMValueRef ref) {
  Runtime *runtime = data;
  ModuleContext *context = runtime->context;
  Graph *graph = runtime->graph;
  if (graph->root || has_failed(context) || is_legal_constant(graph, ref))
    return create_external(graph, ref, NODE_IS_RELOCATABLE | NODE_HAS_OPCODE);
  Type *type = get_type(context, LLVMTypeOf(ref));
  if (type->action == TYPE_ACTION_UNSUPPORTED || type->is_too_big)
    return report_illegal_type(context, type);
  LLVMValueRef legal = type->action ? nullptr : legalize_constant(graph, ref);
  if (legal)
    return import_value(graph, legal);
  clear_failure(context);
  if (context->budget.depth >= MAX_DEPTH)
    return report_unsupported(context, "a constant nests more than %d deep", MAX_DEPTH);
  if (!(LLVMIsAConstantExpr(ref) || is_aggregate(type) || type->kind == TYPE_VECTOR))
    return report_unsupported(context, "a constant cannot be legalized");
  InsertPoint *insert_point = push_insert_point(graph, graph->entry);
  context->budget.depth++;
  Node *node = expand_into_instructions(runtime->builder, ref, type);
  context->budget.depth--;
  pop_insert_point(graph, insert_point);
  return node;
}
