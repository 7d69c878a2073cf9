#include "engine/commit/undef.h"

#include <stdlib.h>

#include "engine/ir/operation.h"

constexpr uint64_t ALL_BITS = UINT64_MAX;

enum { MAX_PATHS = 1 << 24 /* counts saturate */, MAX_VISITED = 16 };

/* The analysis state of one value, indexed by its serial number. */
typedef struct {
  /* Step 1, valid while `expansion` is the current one. */
  const Expansion *expansion;
  uint64_t demanded;             /* bits of a scalar; lanes or members, modulo 64, otherwise */
  uint32_t paths, live_paths;    /* the most that read any one bit */
  uint32_t occurrences;          /* among the parts of the source's operands */
  bool is_visited, is_reused;    /* is_reused: CSE gave the expansion this older node */
  bool is_source_part;           /* a part of some source instruction's result */
  bool is_required, is_upstream; /* it must be defined; or such a value depends on it */
  bool is_defined, is_frozen, may_be_undef;
  Node *debug_loc_source; /* the one value whose freeze would make it defined, or nullptr if it is
                             defined */
  Node *freeze;
} ValueState;

typedef struct {
  Node *value;
  uint32_t next_operand;
} StackEntry;

typedef struct {
  Materializer *materializer;
  ValueState *states;
  const Expansion *expansion;
  NodeVector order;    /* the current expansion's values, operands first */
  NodeVector upstream; /* those with is_upstream */
  VECTOR(StackEntry) stack;
} Analysis;

typedef void PartVisitor(Analysis *analysis, Node *part);

static ValueState *get_state(const Analysis *analysis, const Node *value) {
  return &analysis->states[value->serial];
}

/* Returns the state of `value`, with the path counts reset on its first use in an expansion. */
static ValueState *get_path_state(const Analysis *analysis, const Node *value) {
  ValueState *state = get_state(analysis, value);
  if (state->expansion != analysis->expansion) {
    state->expansion = analysis->expansion;
    state->demanded = state->paths = state->live_paths = state->occurrences = 0;
    state->is_visited = state->is_reused = false;
  }
  return state;
}

static void visit_parts(Analysis *analysis, Node *value, PartVisitor *visit) {
  const Type *type = value->type;
  if (value->kind == NODE_CONSTANT)
    return;
  if (value->parts && (type->action || is_aggregate(type)))
    for (uint64_t i = 0; i < type->parts; i++)
      visit_parts(analysis, value->parts[i], visit);
  else if (value->kind != NODE_PARTS)
    visit(analysis, value);
}

/* Whether operand `index` is a value that could be undef without undefined behaviour. */
static bool is_data_operand(ModuleContext *context, const Node *node, uint32_t index) {
  const Node *operand = node->args[index];
  return operand->kind != NODE_CONSTANT && operand->type->kind < TYPE_VOID &&
         !(node->kind == NODE_CALL && index + 1 == node->count) &&
         !(node->kind == NODE_OPERATION && is_memory_operation(context, node->op) &&
           is_address_operand(context, node, index));
}

/* Whether `node` takes a part from a value of an illegal type, which cannot be frozen. */
static bool is_unmerge(const Node *node) {
  return node->kind == NODE_OPERATION && node->count && node->args[0]->type->action;
}

/* Whether `node` can give undef even if all its operands are defined. The optimizer never sees the
 * value of a volatile or atomic access. */
static bool can_create_undef(ModuleContext *context, const Node *node) {
  if (node->kind == NODE_CALL)
    return node->source_instruction || !(node->args[node->count - 1]->is_pure);
  if (node->kind != NODE_OPERATION)
    return node->kind == NODE_ARGUMENT;
  /* A query such as llvm.objectsize counts too, since it cannot look through a frozen pointer. */
  return (is_memory_operation(context, node->op) || node->op >= OP_FIRST_NAMED) &&
         !(node->state & (NODE_IS_VOLATILE | NODE_IS_ATOMIC)) &&
         find_address_operand(context, node);
}

/* Whether `value` belongs to the current expansion, and is not one of its inputs. */
static bool is_interior(const Analysis *analysis, const Node *value) {
  const ValueState *state = get_path_state(analysis, value);
  if (value->kind < NODE_OPERATION || state->occurrences || is_unmerge(value))
    return false;
  return value->serial > analysis->expansion->first_serial ||
         ((state->is_reused || !state->is_source_part) &&
          !can_create_undef(analysis->materializer->context, value));
}

static uint64_t get_element_bit(int64_t index) { return UINT64_C(1) << (index & 63); }

static uint64_t get_shuffled_lanes(const Node *shuffle, uint32_t index) {
  int64_t lane_count = shuffle->args[0]->type->lanes;
  uint64_t lanes = 0;
  for (uint32_t k = 0; k < shuffle->type->lanes; k++)
    if (shuffle->mask[k] >= 0 && shuffle->mask[k] / lane_count == index)
      lanes |= get_element_bit(shuffle->mask[k] % lane_count);
  return lanes;
}

/* Returns what `node` reads of its operand `index` to give the `demanded` bits of its result. */
static uint64_t get_demanded_bits(const Node *node, uint32_t index, uint64_t demanded) {
  if (node->kind != NODE_OPERATION)
    return ALL_BITS;
  const Node *constant =
      node->count > 1 && node->args[1]->state & NODE_IS_INT ? node->args[1] : nullptr;
  if (node->op == OP_SHUFFLEVECTOR)
    return get_shuffled_lanes(node, index);
  if (node->op == OP_EXTRACTELEMENT || node->op == OP_EXTRACTVALUE)
    return constant ? get_element_bit(get_constant_index(constant)) : ALL_BITS;
  const Type *type = node->args[index]->type;
  if (type->kind > TYPE_FP || type->width > 64 || node->type->kind > TYPE_FP ||
      node->type->width > 64)
    return ALL_BITS;
  demanded &= ALL_BITS >> (64 - node->type->width);
  int64_t shift = constant ? get_constant_index(constant) : -1;
  bool is_constant_shift = shift >= 0 && shift < type->width;
  uint64_t sign_bit = UINT64_C(1) << (type->width - 1);
  switch (node->op) {
  case OP_AND: return constant ? demanded & (uint64_t)constant->number : demanded;
  case OP_SHL: return is_constant_shift ? demanded >> shift : ALL_BITS;
  case OP_LSHR: return is_constant_shift ? demanded << shift : ALL_BITS;
  case OP_ASHR: return is_constant_shift ? demanded << shift | sign_bit : ALL_BITS;
  case OP_SELECT: return index ? demanded : ALL_BITS;
  case OP_OR:
  case OP_XOR:
  case OP_TRUNC:
  case OP_ZEXT:
  case OP_BITCAST: return demanded;
  default: return ALL_BITS;
  }
}

static uint32_t merge_path_counts(uint32_t a, uint32_t b, bool overlaps) {
  uint32_t count = overlaps ? a + b : a > b ? a : b;
  return count < MAX_PATHS ? count : MAX_PATHS;
}

static void add_paths(Analysis *analysis, const Node *value, uint64_t demanded, uint32_t paths,
                      uint32_t live_paths) {
  ValueState *state = get_path_state(analysis, value);
  if (value->type->kind <= TYPE_FP && value->type->width < 64)
    demanded &= ALL_BITS >> (64 - value->type->width);
  if (!demanded)
    return;
  bool overlaps = state->demanded & demanded;
  state->demanded |= demanded;
  state->paths = merge_path_counts(state->paths, paths, overlaps);
  state->live_paths = merge_path_counts(state->live_paths, live_paths, overlaps);
}

static void push_unvisited(Analysis *analysis, Node *value) {
  ValueState *state = get_path_state(analysis, value);
  if (!state->is_visited)
    APPEND(analysis->stack, ((StackEntry){value, is_interior(analysis, value) ? 0 : value->count}));
  state->is_visited = true;
}

/* Counts one path to `output`, and appends what it depends on to `order`. */
static void add_output(Analysis *analysis, Node *output) {
  add_paths(analysis, output, ALL_BITS, 1, output->state & NODE_IS_LIVE ? 1 : 0);
  push_unvisited(analysis, output);
  while (analysis->stack.count) {
    StackEntry *top = &analysis->stack.items[analysis->stack.count - 1];
    if (top->next_operand == top->value->count)
      APPEND(analysis->order, analysis->stack.items[--analysis->stack.count].value);
    else if (is_data_operand(analysis->materializer->context, top->value, top->next_operand++))
      push_unvisited(analysis, top->value->args[top->next_operand - 1]);
  }
}

static void add_occurrence(Analysis *analysis, Node *part) {
  get_path_state(analysis, part)->occurrences++;
}

static void mark_upstream(Analysis *analysis, Node *value) {
  ValueState *state = get_state(analysis, value);
  if (!state->is_upstream)
    APPEND(analysis->upstream, value);
  state->is_upstream = true;
}

static void propagate_paths(Analysis *analysis, const Node *node) {
  Materializer *materializer = analysis->materializer;
  const ValueState *state = get_state(analysis, node);
  /* These are evaluated once, however often their result is read. */
  bool is_evaluated_once = node->op == OP_FREEZE ||
                           is_memory_operation(materializer->context, node->op) ||
                           can_create_undef(materializer->context, node);
  uint32_t paths = is_evaluated_once ? state->paths > 0 : state->paths;
  uint32_t live_paths = is_evaluated_once ? state->live_paths > 0 : state->live_paths;
  for (uint32_t i = 0; state->demanded && i < node->count; i++)
    if (is_data_operand(materializer->context, node, i))
      add_paths(analysis, node->args[i], get_demanded_bits(node, i, state->demanded), paths,
                live_paths);
}

/* Sets is_required on each input that the current expansion reads too often. */
static void count_paths(Analysis *analysis) {
  const Expansion *expansion = analysis->expansion;
  const Graph *graph = analysis->materializer->graph;
  analysis->order.count = 0;
  for (uint32_t i = 0; i < expansion->operand_count; i++)
    visit_parts(analysis, expansion->operands[i], add_occurrence);
  for (size_t i = expansion->first_reused; i < expansion->reused_end; i++)
    get_path_state(analysis, graph->reused.items[i])->is_reused = true;
  bool has_loop = false;
  for (size_t i = expansion->first_region; i < expansion->region_end; i++) {
    has_loop |= graph->regions.items[i]->region->is_loop;
    add_output(analysis, graph->regions.items[i]);
  }
  for (size_t i = expansion->first_root; i < expansion->root_end; i++)
    if (graph->roots.items[i] != expansion->result)
      add_output(analysis, graph->roots.items[i]);
  visit_parts(analysis, expansion->result, add_output);

  for (size_t i = analysis->order.count; i-- > 0;) {
    Node *value = analysis->order.items[i];
    ValueState *state = get_state(analysis, value);
    bool is_input = !is_interior(analysis, value);
    if (!is_input)
      propagate_paths(analysis, value);
    bool is_repeated = state->paths > state->occurrences && state->live_paths > 1;
    if (is_input ? is_repeated || (has_loop && value->state & NODE_IS_LIVE)
                 : is_repeated && can_create_undef(analysis->materializer->context, value)) {
      state->is_required = true;
      mark_upstream(analysis, value);
    }
  }
}

/* Whether `value` is defined if all its operands are. */
static bool is_propagating(ModuleContext *context, const Node *value) {
  return value->kind >= NODE_OPERATION && value->op != OP_FREEZE &&
         !can_create_undef(context, value);
}

/* Nothing can be inserted after a callbr, whose results come from registers. */
static bool is_opaque_to_optimizer(LLVMValueRef value) {
  return LLVMIsACallBrInst(value) || LLVMIsAAtomicRMWInst(value) ||
         (LLVMIsALoadInst(value) && (LLVMGetVolatile(value) || LLVMIsAtomic(value)));
}

/* Whether an LLVM value may be undef. LLVM's analysis gives up on a cycle of phis, so this follows
 * a bounded number of operands itself: a cycle that no undef enters is defined. */
static bool may_be_undef(LLVMValueRef value) {
  LLVMValueRef visited[MAX_VISITED] = {value};
  for (unsigned i = 0, count = 1; i < count; i++) {
    LLVMValueRef at = visited[i];
    if (is_opaque_to_optimizer(at) || !llvm_may_be_undef(at))
      continue;
    if (!LLVMIsAInstruction(at) || LLVMIsACallInst(at) || !llvm_is_removable(at) ||
        llvm_may_read(at))
      return true;
    for (int k = 0; k < LLVMGetNumOperands(at); k++) {
      LLVMValueRef operand = LLVMGetOperand(at, (unsigned)k);
      unsigned index = 0;
      while (index < count && visited[index] != operand)
        index++;
      if (index == MAX_VISITED)
        return true;
      visited[index] = operand;
      count += index == count;
    }
  }
  return false;
}

static bool is_undef_source(ModuleContext *context, const Node *value) {
  return value->kind == NODE_EXTERNAL ? may_be_undef(value->ref) : can_create_undef(context, value);
}

static void find_upstream_part(Analysis *analysis, Node *part) {
  if (get_state(analysis, part)->is_upstream &&
      can_create_undef(analysis->materializer->context, part))
    APPEND(analysis->order, part);
}

static void mark_defined(Analysis *analysis, Node *part) {
  get_state(analysis, part)->is_defined = true;
}

/* Collects what the required values depend on, and asks LLVM which of it is defined. */
static void find_undef_sources(Analysis *analysis) {
  Materializer *materializer = analysis->materializer;
  for (size_t i = 0; i < analysis->upstream.count; i++) {
    const Node *value = analysis->upstream.items[i];
    for (uint32_t k = 0; is_propagating(materializer->context, value) && k < value->count; k++)
      if (is_data_operand(materializer->context, value, k))
        mark_upstream(analysis, value->args[k]);
  }
  for (size_t i = 0; i < materializer->graph->replaced.count; i++) {
    const Node *record = materializer->graph->replaced.items[i];
    analysis->order.count = 0;
    visit_parts(analysis, record->result, find_upstream_part);
    /* Only for these does a defined value imply that the parts are defined where they are made. */
    bool creates_parts = LLVMIsAArgument(record->ref) || LLVMIsALoadInst(record->ref) ||
                         record->op == OP_CALL || LLVMIsAInvokeInst(record->ref);
    bool is_asked = analysis->order.count || record->op == OP_CALL;
    if (creates_parts && is_asked && !llvm_may_be_undef(record->ref))
      visit_parts(analysis, record->result, mark_defined);
  }
}

static bool is_undef_constant(const Node *value) {
  return value->kind == NODE_CONSTANT &&
         (value->has_undef || (is_aggregate(value->type) && !(value->state & NODE_IS_POISON) &&
                               !LLVMIsNull(value->ref)));
}

/* Returns the one value whose freeze would make all the operands of `node` defined, `node` itself
 * if there is no such value, or nullptr if they are defined. */
static Node *find_origin(const Analysis *analysis, Node *node) {
  Node *debug_loc_source = nullptr;
  for (uint32_t i = 0; i < node->count; i++) {
    const Node *operand = node->args[i];
    if (is_undef_constant(operand) || (node->kind == NODE_PHI && operand->serial > node->serial))
      return node;
    Node *other = is_data_operand(analysis->materializer->context, node, i)
                      ? get_state(analysis, operand)->debug_loc_source
                      : nullptr;
    if (!other || get_state(analysis, other)->is_frozen)
      continue;
    if ((debug_loc_source && debug_loc_source != other) || other->type->action ||
        other->type->kind > TYPE_VECTOR)
      return node;
    debug_loc_source = other;
  }
  return debug_loc_source;
}

static void choose_freeze(Analysis *analysis, Node *value) {
  Materializer *materializer = analysis->materializer;
  ValueState *state = get_state(analysis, value);
  if (!state->is_upstream || state->is_defined)
    return;
  if (is_propagating(materializer->context, value))
    state->debug_loc_source = find_origin(analysis, value);
  else
    state->debug_loc_source = is_undef_source(materializer->context, value) ? value : nullptr;
  state->may_be_undef = state->debug_loc_source && !is_propagating(materializer->context, value);
  if (state->is_required && state->debug_loc_source)
    get_state(analysis, state->debug_loc_source)->is_frozen = true;
}

/* Chooses freezes in one forward pass, which assumes that any back edge can carry undef. Then
 * computes the exact set of values that may be undef, so that needless freezes are left out. */
static void choose_freezes(Analysis *analysis) {
  Materializer *materializer = analysis->materializer;
  const NodeVector *nodes = &materializer->graph->nodes;
  for (size_t i = 0; i < analysis->upstream.count; i++)
    if (analysis->upstream.items[i]->kind < NODE_OPERATION ||
        analysis->upstream.items[i]->kind == NODE_ARGUMENT)
      choose_freeze(analysis, analysis->upstream.items[i]);
  analysis->order.count = 0;
  for (size_t i = 0; i < nodes->count; i++) {
    Node *node = nodes->items[i];
    choose_freeze(analysis, node);
    const ValueState *state = get_state(analysis, node);
    if (state->is_upstream && !state->is_defined && is_propagating(materializer->context, node))
      APPEND(analysis->order, node);
  }
  for (bool changed = true; changed;) {
    changed = false;
    for (size_t i = 0; i < analysis->order.count; i++) {
      const Node *node = analysis->order.items[i];
      ValueState *state = get_state(analysis, node);
      for (uint32_t k = 0; !state->may_be_undef && k < node->count; k++) {
        const ValueState *operand = get_state(analysis, node->args[k]);
        state->may_be_undef =
            is_undef_constant(node->args[k]) || (is_data_operand(materializer->context, node, k) &&
                                                 operand->may_be_undef && !operand->is_frozen);
        changed |= state->may_be_undef;
      }
    }
  }
}

/* Appends a freeze of `value` to the graph's nodes, if one was chosen. */
static void append_freeze(Analysis *analysis, Node *value) {
  Materializer *materializer = analysis->materializer;
  Graph *graph = materializer->graph;
  ValueState *state = get_state(analysis, value);
  if (!state->is_frozen || !state->may_be_undef)
    return;
  Node *freeze = OP(graph, OP_FREEZE, value->type, value);
  /* A target that forbids freeze has no undef. */
  if (is_forbidden_by_table(materializer->builder, freeze))
    return;
  freeze->kind = NODE_OPERATION;
  freeze->state = NODE_IS_LIVE;
  freeze->insert_point = value->kind == NODE_ARGUMENT   ? graph->entry
                         : value->kind == NODE_EXTERNAL ? get_insert_point_after_def(graph, value)
                                                        : value->insert_point;
  if (freeze->insert_point)
    APPEND(graph->nodes, state->freeze = freeze);
  else
    report_unsupported(materializer->context,
                       "cannot freeze a phi that may be undef: its block has no insertion point");
}

static void insert_freezes(Analysis *analysis) {
  Materializer *materializer = analysis->materializer;
  Graph *graph = materializer->graph;
  NodeVector nodes = graph->nodes;
  graph->nodes = (NodeVector){};
  for (size_t i = 0; i < analysis->upstream.count; i++)
    if (analysis->upstream.items[i]->kind < NODE_OPERATION ||
        analysis->upstream.items[i]->kind == NODE_ARGUMENT)
      append_freeze(analysis, analysis->upstream.items[i]);
  for (size_t i = 0; i < nodes.count; i++) {
    APPEND(graph->nodes, nodes.items[i]);
    append_freeze(analysis, nodes.items[i]);
  }
  for (size_t i = 0; i < nodes.count; i++) {
    Node *node = nodes.items[i];
    for (uint32_t k = 0; node->state & NODE_IS_LIVE && k < node->count; k++) {
      Node *freeze = get_state(analysis, node->args[k])->freeze;
      if (freeze && is_data_operand(materializer->context, node, k))
        node->args[k] = freeze;
    }
  }
  free(nodes.items);
}

static void mark_source_part(Analysis *analysis, Node *part) {
  get_state(analysis, part)->is_source_part = true;
}

bool freeze_repeated_operands(Materializer *materializer) {
  Graph *graph = materializer->graph;
  if (!graph->expansions.count || materializer->context->run->assumes_no_undef)
    return true;
  Analysis analysis = {.materializer = materializer,
                       .states = allocate_zeroed(graph->serials, sizeof(ValueState))};
  for (size_t i = 0; i < graph->replaced.count; i++)
    visit_parts(&analysis, graph->replaced.items[i]->result, mark_source_part);
  for (size_t i = 0; i < graph->expansions.count; i++) {
    analysis.expansion = &graph->expansions.items[i];
    count_paths(&analysis);
  }
  if (analysis.upstream.count) {
    find_undef_sources(&analysis);
    choose_freezes(&analysis);
    insert_freezes(&analysis);
  }
  free(analysis.states);
  free(analysis.order.items);
  free(analysis.upstream.items);
  free(analysis.stack.items);
  return !has_failed(materializer->context);
}

Expansion begin_expansion(Graph *graph, const Node *op) {
  graph->source_opcode = op->op;
  graph->has_other_opcode = false;
  return (Expansion){.operands = op->args,
                     .operand_count = op->count,
                     .first_serial = graph->serials,
                     .first_root = graph->roots.count,
                     .first_region = graph->regions.count,
                     .first_reused = graph->reused.count};
}

/* Whether the expansion of `op` reads each bit once, given that it emitted only op's own opcode and
 * operations that move lanes. This spares the analysis for most vector operations. */
static bool is_linear(const Node *op) {
  if (op->op == OP_LOAD || op->op == OP_STORE || op->op == OP_SHUFFLEVECTOR ||
      op->op == OP_EXTRACTVALUE || op->op == OP_INSERTVALUE)
    return true;
  if (op->op == OP_EXTRACTELEMENT || op->op == OP_INSERTELEMENT)
    return op->args[op->count - 1]->kind == NODE_CONSTANT;
  bool is_lanewise = op->type->kind == TYPE_VECTOR && !op->type->lane->action;
  for (uint32_t i = 0; is_lanewise && i < op->count; i++)
    is_lanewise = op->args[i]->type->lanes == op->type->lanes || op->args[i]->kind == NODE_CONSTANT;
  return is_lanewise;
}

void end_expansion(Graph *graph, Expansion expansion, const Node *op, Node *result) {
  /* A switch on undef is undefined behaviour. */
  if (graph->unreachable || op->op == OP_SWITCH || (!graph->has_other_opcode && is_linear(op))) {
    graph->reused.count = expansion.first_reused;
    return;
  }
  expansion.result = result;
  expansion.root_end = graph->roots.count;
  expansion.region_end = graph->regions.count;
  expansion.reused_end = graph->reused.count;
  APPEND(graph->expansions, expansion);
}
