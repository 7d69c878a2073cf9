#include "engine/ir/intrinsic.h"

static bool has_signature_of(const Intrinsic *intrinsic, const Node *op) {
  if (intrinsic->result != op->type || intrinsic->count != op->count)
    return false;
  for (uint32_t i = 0; i < op->count; i++)
    if (intrinsic->parameters[i] != op->args[i]->type)
      return false;
  return true;
}

static Intrinsic *create_overload(Graph *graph, const Node *op) {
  ModuleContext *context = graph->context;
  Intrinsic *intrinsic =
      arena_alloc(&context->arena, sizeof *intrinsic + op->count * sizeof(Type *));
  *intrinsic = (Intrinsic){.count = op->count, .result = op->type};
  LLVMTypeRef *parameters = NEW(&graph->arena, LLVMTypeRef, op->count);
  for (uint32_t i = 0; i < op->count; i++)
    parameters[i] = (intrinsic->parameters[i] = op->args[i]->type)->ref;
  intrinsic->type = LLVMFunctionType(op->type->ref, parameters, op->count, false);
  intrinsic->overload_count =
      llvm_get_intrinsic_overloads(context->target->intrinsic_of_op[op->op], intrinsic->type,
                                   intrinsic->overloads, MAX_OVERLOADS);
  if (intrinsic->overload_count >= 0)
    return intrinsic;
  return report_rule_error(context, "%s cannot have the type %s",
                           get_operation(context, op->op)->name,
                           format_type(context, get_type(context, intrinsic->type)));
}

Intrinsic *find_overload(Graph *graph, const Node *op) {
  Intrinsic **first = &graph->context->intrinsics[op->op];
  Intrinsic **link = first;
  while (*link && !has_signature_of(*link, op))
    link = &(*link)->next;
  Intrinsic *found = *link ? *link : create_overload(graph, op);
  if (found && (link != first || !*link)) {
    *link = found->next;
    found->next = *first;
    *first = found;
  }
  return found;
}
