/* The nodes of one function, and their insertion points. What is derived from a value is
 * inserted directly after its definition, so that every later user can share it. */
#ifndef LATHE_ENGINE_IR_GRAPH_H
#define LATHE_ENGINE_IR_GRAPH_H

#include "engine/ir/diagnostic.h"
#include "engine/ir/node.h"
#include "engine/support/allocator.h"

typedef struct {
  LLVMValueRef user;
  unsigned operand;
  Node *value;
} OperandUpdate;

/* The stack slots of one type. Those before `next` are taken in `step`. */
typedef struct {
  CachedView *first, **next;
  size_t step;
} SlotPool;

/* The replacement of one source operation; see commit/undef.h. The indices are into the vectors
 * of Graph. */
typedef struct {
  Node **operands, *result;
  uint32_t operand_count, first_serial;
  size_t first_root, root_end, first_region, region_end, first_reused, reused_end;
} Expansion;

/* The pending IR of one function. */
typedef struct {
  ModuleContext *context;
  LLVMValueRef function;
  LLVMValueRef environment; /* `function`, or the caller whose attributes a helper shares */
  Arena arena;
  Map values;            /* from an LLVM value to its node */
  Map phi_insert_points; /* from the first phi of a block to the insertion point after its phis */
  Map slot_pools;        /* from a type to its SlotPool */
  Map observer_data;     /* for an observer's own use */
  NodeVector nodes;      /* in the order of creation */
  NodeVector roots;      /* nodes with side effects */
  NodeVector replaced;   /* a record for each replaced instruction or argument */
  NodeVector externals;  /* imported instructions */
  NodeVector unmerged;   /* external values that were split into parts */
  NodeVector phis;       /* those whose inputs are not set yet */
  NodeVector regions;
  NodeVector reused; /* each node that CSE returned for an equal one */
  ValueVector kept_phis;
  VECTOR(OperandUpdate) operand_updates;
  VECTOR(Expansion) expansions;
  InsertPoint *insert_point, *entry;
  InsertPoint *start; /* where a helper's code goes, since its function does not exist yet */
  Node *root;         /* the instruction being combined, or nullptr while legalizing */
  /* Returns the legal form of a relocatable constant. If nullptr, constants stay as they are. */
  Node *(*expand_constant)(void *data, LLVMValueRef constant);
  void *callback_data;
  uint32_t scopes, serials;
  size_t step, instructions;
  unsigned insert_point_depth; /* how many insertion points push_insert_point has saved */
  uint16_t source_opcode;      /* of the current expansion */
  bool has_other_opcode; /* it emitted another opcode, except to move lanes or offset a pointer */
  bool is_helper, is_strict, inlines_helpers, may_flush_denormals;
  bool unreachable; /* the current block is */
  bool touches_memory, changes_edges;
} Graph;

#define OP(graph, op, type, ...)                                                                       \
  create_operation(graph, op, type, COUNT_OF(((Node *[]){__VA_ARGS__})), (Node *[]){__VA_ARGS__})

/* Returns nullptr if `type` or an operand is nullptr. */
Node *create_operation(Graph *graph, unsigned op, Type *type, uint32_t count, Node *const *args);

Node *create_shuffle(Graph *graph, Node *a, Node *b, int *mask, uint32_t lanes);
void reset_graph(Graph *graph, LLVMValueRef function);
void free_graph(Graph *graph);

/* Starts on one source instruction, with new fuel. */
void begin_instruction(Graph *graph, InsertPoint *insert_point);

/* Returns a point before `instruction`. Nodes can be shared within one nonzero `scope`. */
__attribute__((returns_nonnull)) InsertPoint *
create_insert_point(Graph *graph, LLVMValueRef instruction, uint32_t scope);

/* Returns nullptr if nothing can be inserted there. */
InsertPoint *get_insert_point_after(Graph *graph, LLVMValueRef instruction);

/* Returns nullptr if nothing can be inserted there. */
InsertPoint *get_insert_point_after_def(Graph *graph, Node *node);

void cache_view(Graph *graph, Node *node, unsigned view, Node *value);

/* Records that `result` replaces `source`, reusing `op` for the record if it is pending.
 * NODE_IS_LIVE on the record means that a kept instruction needs the merged value. */
Node *record_replacement(Graph *graph, Node *op, LLVMValueRef source, Node *result);

Node *create_from_parts(Graph *graph, Type *type, Node **parts);

/* Returns nullptr if `container` is nullptr. */
Node *create_from_container(Graph *graph, Type *type, Node *container);

static inline Node *create_node(Graph *graph, NodeKind kind, unsigned op, Type *type,
                                uint32_t count) {
  Node *node = arena_alloc(&graph->arena, sizeof(Node) + count * sizeof(Node *));
  uint32_t serial = ++graph->serials;
  InsertPoint *insert_point = graph->insert_point;
  /* Field by field: compilers clear a struct of this size with a slow string instruction. The two
   * bit-fields are set together, so that the cold memory is not read. */
  node->type = type;
  node->kind = (uint8_t)kind;
  node->has_undef = node->is_pure = node->is_safe_to_sink = false;
  node->op = (uint16_t)op;
  node->count = count;
  node->predicate = node->flags = node->state = 0;
  node->serial = serial;
  node->alignment = 0;
  node->args = (Node **)(node + 1);
  node->insert_point = insert_point;
  node->parts = nullptr;
  node->views = nullptr;
  node->last_user = nullptr;
  node->ref = node->source_instruction = nullptr;
  node->number = 0;
  return node;
}

static inline Node *append_node(Graph *graph, Node *node) {
  if (!consume_node_budget(graph->context, 1))
    return nullptr;
  node->insert_point = graph->insert_point;
  APPEND(graph->nodes, node);
  return node;
}

/* Sets the insertion point to `def_point`. Returns the previous one for pop_insert_point, or
 * nullptr if `def_point` is nullptr or already current. */
static inline InsertPoint *push_insert_point(Graph *graph, InsertPoint *def_point) {
  InsertPoint *insert_point = graph->insert_point;
  if (!def_point || def_point == insert_point)
    return nullptr;
  graph->insert_point = def_point;
  graph->insert_point_depth++;
  return insert_point;
}

static inline void pop_insert_point(Graph *graph, InsertPoint *insert_point) {
  if (insert_point) {
    graph->insert_point = insert_point;
    graph->insert_point_depth--;
  }
}

#endif
