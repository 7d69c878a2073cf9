#include "engine/rewrite/rewriter.h"

#include "engine/ir/instruction.h"
#include "engine/ir/memory_type.h"
#include "engine/ir/operation.h"
#include "engine/rewrite/match.h"
#include "engine/rewrite/rule.h"

static Node *extract_member(Graph *graph, Node *aggregate, Node **indices, uint32_t count) {
  for (uint32_t i = 0; aggregate && i < count; i++) {
    Node **members = get_parts(graph, aggregate);
    aggregate = members ? members[get_constant_index(indices[i])] : nullptr;
  }
  return aggregate;
}

static Node *insert_member(Graph *graph, Node *aggregate, Node *member, Node **indices,
                           uint32_t count) {
  if (count > 1) {
    Node *inner = extract_member(graph, aggregate, indices, 1);
    member = inner ? insert_member(graph, inner, member, indices + 1, count - 1) : nullptr;
  }
  return replace_part(graph, aggregate, (uint64_t)get_constant_index(indices[0]), member);
}

static Node *append_gep(void *data, Node *gep) {
  Runtime *runtime = data;
  return emit_unchanged(runtime->graph, gep);
}

static Node *legalize_operation(Runtime *runtime, Node *op) {
  ModuleContext *context = runtime->context;
  Graph *graph = runtime->graph;
  Type *illegal_type = nullptr;
  unsigned rule_kinds = get_rule_kinds(context, op, &illegal_type);
  const char *name = get_operation(context, op->op)->name;
  if (!rule_kinds && !is_forbidden(runtime, op))
    return has_failed(context)          ? nullptr
           : op->op == OP_GETELEMENTPTR ? retype_gep(graph, op, append_gep, runtime)
                                        : emit_unchanged(graph, op);
  if (rule_kinds & TYPE_ACTION_UNSUPPORTED)
    return report_illegal_type(context, illegal_type);
  if (graph->root)
    return report_unsupported(context, "a combine rule may make only what is legal");
  if (rule_kinds && op->op == OP_EXTRACTVALUE)
    return extract_member(graph, op->args[0], op->args + 1, op->count - 1);
  if (rule_kinds && op->op == OP_INSERTVALUE)
    return insert_member(graph, op->args[0], op->args[1], op->args + 2, op->count - 2);
  if (op->op == OP_VA_ARG && !context->is_module_target)
    return report_unsupported(context, "a pass leaves the calling convention alone");
  if (op->state & NODE_HAS_BUNDLES && op->op != context->target->assume_op)
    return report_unsupported(context, "a call with operand bundles cannot be rewritten");
  Node *result = apply_rules(runtime, op, PHASE_LEGALIZE, rule_kinds | KIND_LOWER);
  if (result || has_failed(context))
    return result;
  notify_observer(runtime, EVENT_UNMATCHED, op, nullptr, nullptr);
  if (!rule_kinds)
    return report_unsupported(context, "the target forbids %s, and no rule lowers it", name);
  return report_unsupported(context, "no rule legalizes %s on %s",
                            op->op == OP_CALL || !op->op ? "this operation" : name,
                            format_type(context, illegal_type));
}

/* nullptr if it does not fold. */
__attribute__((always_inline)) static inline Node *try_fold(Runtime *runtime, Node *op) {
  bool constant = op->op && op->op <= OP_SHUFFLEVECTOR && op->args[0]->kind == NODE_CONSTANT;
  for (uint32_t i = 1; constant && i < op->count; i++)
    constant = op->args[i]->kind == NODE_CONSTANT;
  Node *result = constant ? fold_constant(runtime->graph, op) : nullptr;
  if (result || !get_operation(runtime->context, op->op)->matchers[PHASE_FOLD] ||
      !may_match(runtime->graph, &runtime->context->target->prefilters[op->op], op))
    return result;
  return apply_rules(runtime, op, PHASE_FOLD, KIND_FOLD);
}

static Node *rewrite_node(void *data, Node *op) {
  Runtime *runtime = data;
  if (!op)
    return nullptr;
  unsigned rule_kinds = op->type->rule_kinds;
  for (uint32_t i = 0; i < op->count; i++)
    rule_kinds |= op->args[i]->type->rule_kinds;
  if (op->op >= OP_TRUNC && op->op <= OP_BITCAST && op->args[0]->type == op->type)
    return op->args[0];
  Node *result = rule_kinds & TYPE_ACTION_UNSUPPORTED ? nullptr : try_fold(runtime, op);
  if (result || has_failed(runtime->context))
    return result;
  if (op->op == OP_EXTRACTVALUE && op->args[0]->kind == NODE_PARTS)
    return extract_member(runtime->graph, op->args[0], op->args + 1, op->count - 1);
  if (rule_kinds || get_operation(runtime->context, op->op)->matchers[PHASE_FORBID] ||
      op->state & NODE_HAS_BUNDLES ||
      (op->op == OP_GETELEMENTPTR && op->accessed->storable != STORABLE))
    return legalize_operation(runtime, op);
  return emit_unchanged(runtime->graph, op);
}

static Node *rewrite_legal_node(void *data, Node *op, const Node *node) {
  Runtime *runtime = data;
  Node *result = try_fold(runtime, op);
  if (result || has_failed(runtime->context))
    return result;
  if (op->op >= OP_FIRST_NAMED)
    op->intrinsic = node->intrinsic;
  return append_operation(runtime->graph, op);
}

static Node *compute_view(void *data, Node *op) {
  Runtime *runtime = data;
  return apply_rules(runtime, op, PHASE_LEGALIZE, KIND_VIEW);
}

static bool check_forbidden(void *data, Node *op) {
  Runtime *runtime = data;
  return is_forbidden(runtime, op);
}

const BuilderHooks *get_rewriter_hooks(void) {
  static const BuilderHooks hooks = {rewrite_node, rewrite_legal_node, compute_view,
                                     check_forbidden};
  return &hooks;
}
