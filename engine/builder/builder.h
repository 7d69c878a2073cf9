/* Appends nodes, and converts between a value and its parts. Where an illegal value stays in the
 * IR, it is unmerged after its definition or merged for its user. These legalization artifacts
 * are the only illegal operations that the engine creates.
 *
 * Each function that takes a node passes nullptr on as its result. */
#ifndef LATHE_ENGINE_BUILDER_BUILDER_H
#define LATHE_ENGINE_BUILDER_BUILDER_H

#include "engine/ir/graph.h"

/* The calls from the builder up to the rules. Each takes the builder's `hook_data`. */
typedef struct {
  /* Folds `op`, rewrites it if it is illegal, or else appends it. */
  Node *(*rewrite)(void *data, Node *op);
  /* The same for an operation with the opcode and types of the legal node `example`. */
  Node *(*rewrite_legal)(void *data, Node *op, const Node *example);
  /* Applies the rules for a view. Returns nullptr without a failure if there is none. */
  Node *(*compute_view)(void *data, Node *op);
  bool (*is_forbidden)(void *data, Node *op);
} BuilderHooks;

typedef struct {
  ModuleContext *context;
  Graph *graph;
  const BuilderHooks *hooks;
  void *hook_data;
} Builder;

/* `op` is legal, and its operands are merged. */
Node *append_operation(Graph *graph, Node *op);

/* Appends `op` as it is, legal or not. */
Node *emit_unchanged(Graph *graph, Node *op);

/* Adds a constant byte offset. The fragments of a fragment share its base pointer. */
Node *emit_pointer_offset(Builder *builder, Node *pointer, int64_t offset, unsigned flags);

Node *replace_part(Graph *graph, Node *node, uint64_t i, Node *part);

/* The slow path of get_parts. */
Node **unmerge_value(Graph *graph, Node *node);

/* Merges the parts of `node` at the current insertion point. */
Node *rematerialize_value(Graph *graph, Node *node);

/* Merges the parts once, at the definition. */
Node *get_merged_value(Graph *graph, Node *node);

/* Writes the legal parts to `out`. Returns the end, or nullptr on failure. */
Node **flatten_value(Graph *graph, Node *node, Node **out);

/* Consumes legal parts from *leaves. */
Node *unflatten_value(Graph *graph, Type *type, Node ***leaves);

/* Folds, rewrites or appends `op`. */
static inline Node *emit_node(Builder *builder, Node *op) {
  return builder->hooks->rewrite(builder->hook_data, op);
}

/* As emit_node, for an operation with the opcode and types of the legal node `example`. */
static inline Node *emit_legal_node(Builder *builder, Node *op, const Node *example) {
  return builder->hooks->rewrite_legal(builder->hook_data, op, example);
}

static inline bool is_forbidden_by_table(Builder *builder, Node *op) {
  return builder->hooks->is_forbidden(builder->hook_data, op);
}

/* For an aggregate or a value of an illegal type. Returns nullptr if its type is unsupported. */
static inline Node **get_parts(Graph *graph, Node *node) {
  return node->parts ? node->parts : unmerge_value(graph, node);
}

#endif
