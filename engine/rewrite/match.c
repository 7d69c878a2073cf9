#include "engine/rewrite/match.h"

#include "engine/llvm/opcode.h"
#include "engine/rewrite/evaluate.h"
#include "engine/runtime/list.h"
#include "engine/runtime/literal.h"
#include "engine/runtime/memory_dependence.h"

static void walk_decision_tree(Graph *graph, Node *op, uint32_t index, Candidates *found);
static inline bool match_operand(Frame *frame, const RuleExpr *pattern, RuleValue scrutinee,
                                 unsigned swaps);

static Node *get_nested_operand(Graph *graph, Node *node, uint32_t path) {
  for (; path; path >>= 4) {
    uint32_t index = (path & 15) - 1;
    if (!get_node_opcode(graph, node) || index >= import_operands(graph, node)->count)
      return nullptr;
    node = node->args[index];
  }
  return node;
}

static inline Node *get_operand_at_path(Graph *graph, Node *op, uint32_t path) {
  uint32_t index = (path & 15) - 1;
  if (index >= op->count)
    return nullptr;
  return path < 16 ? op->args[index] : get_nested_operand(graph, op->args[index], path >> 4);
}

static void walk_edge(Graph *graph, Node *op, const DecisionNode *test, uint32_t kind, int64_t key,
                      Candidates *found) {
  const DecisionEdge *cases = &graph->context->tables->cases[test->first_case];
  for (uint32_t low = 0, high = test->cases; low < high;) {
    const DecisionEdge *middle = &cases[(low + high) / 2];
    if (middle->kind == kind && middle->key == key) {
      walk_decision_tree(graph, op, middle->next, found);
      return;
    }
    if (middle->kind < kind || (middle->kind == kind && middle->key < key))
      low = (low + high) / 2 + 1;
    else
      high = (low + high) / 2;
  }
}

static void walk_constant_edges(Graph *graph, Node *op, const DecisionNode *test, const Node *node,
                                Candidates *found) {
  if (node->state & NODE_IS_POISON) {
    walk_edge(graph, op, test, KEY_POISON, 0, found);
    return;
  }
  walk_edge(graph, op, test, KEY_CONSTANT, 0, found);
  if (!(node->state & NODE_IS_WIDE))
    walk_edge(graph, op, test, KEY_NUMBER, node->number, found);
  if (node->number < 0 && get_constant_index(node) >= 0)
    walk_edge(graph, op, test, KEY_NUMBER, get_constant_index(node), found);
}

static void add_candidate_range(ModuleContext *context, const DecisionNode *test,
                                Candidates *found) {
  if (found->count == found->capacity) {
    found->capacity *= 2;
    found->runs = memcpy(NEW(&context->scratch, CandidateRange, found->capacity), found->runs,
                         found->count * sizeof(CandidateRange));
  }
  const RuleCandidate *first = &context->tables->entries[test->first_entry];
  found->runs[found->count++] = (CandidateRange){first, first + test->entries};
}

static void walk_decision_tree(Graph *graph, Node *op, uint32_t index, Candidates *found) {
  const Tables *tables = graph->context->tables;
  for (const DecisionNode *test; index; index = test->rest) {
    test = &tables->tests[index];
    if (test->entries)
      add_candidate_range(graph->context, test, found);
    Node *node = test->cases ? get_operand_at_path(graph, op, test->path) : nullptr;
    if (!node)
      continue;
    const DecisionEdge *first = &tables->cases[test->first_case];
    if (node->state & (NODE_IS_POISON | NODE_IS_INT))
      walk_constant_edges(graph, op, test, node, found);
    else if (first->kind == KEY_OP && get_node_opcode(graph, node))
      walk_edge(graph, op, test, KEY_OP, node->op, found);
    for (const DecisionEdge *same = first + test->cases;
         same > first && (--same)->kind == KEY_SAME;)
      if (get_operand_at_path(graph, op, (uint32_t)same->key) == node)
        walk_decision_tree(graph, op, same->next, found);
  }
}

void find_candidates(Graph *graph, Node *op, Phase phase, Candidates *candidates) {
  candidates->runs = candidates->inline_storage;
  candidates->count = 0;
  candidates->capacity = COUNT_OF(candidates->inline_storage);
  walk_decision_tree(graph, op, get_operation(graph->context, op->op)->matchers[phase], candidates);
}

const RuleCandidate *pop_candidate(Candidates *candidates, unsigned kinds) {
  CandidateRange *best = nullptr;
  for (CandidateRange *run = candidates->runs; run < candidates->runs + candidates->count; run++) {
    while (run->next < run->end && !(run->next->kinds & kinds))
      run->next++;
    if (run->next < run->end && (!best || run->next->order < best->next->order))
      best = run;
  }
  return best ? best->next++ : nullptr;
}

bool has_opcode(Graph *graph, const RuleExpr *pattern, Node *node) {
  const uint16_t *set = &graph->context->tables->sets[pattern->value];
  unsigned op = get_node_opcode(graph, node);
  for (unsigned i = 1; i <= set[0]; i++)
    if (set[i] == op)
      return true;
  return false;
}

static RuleValue get_mask_list(ModuleContext *context, const Node *shuffle) {
  RuleValue list = create_list(context, shuffle->type->lanes);
  for (uint32_t k = 0; k < list.size; k++)
    list.items[k] = make_number(shuffle->mask[k]);
  return list;
}

/* Returns the attribute of a value that a pattern tests. */
static RuleValue get_matched_attribute(ModuleContext *context, const RuleExpr *pattern, Node *node,
                                       unsigned swaps) {
  switch (pattern->kind) {
  case PATTERN_OPCODE: return (RuleValue){.tag = VALUE_OPCODE, .size = node->op, .value = node};
  case PATTERN_PREDICATE:
    return (RuleValue){.tag = VALUE_PREDICATE,
                       .number = swaps & pattern->sub ? swap_predicate(node->predicate)
                                                      : node->predicate};
  case PATTERN_ACCESSED: return make_type(node->op == OP_LOAD ? node->type : node->accessed);
  case PATTERN_MASK: return get_mask_list(context, node);
  case PATTERN_CONSTANT:
    return node->state & NODE_IS_INT ? get_constant_number(context, node) : make_failure();
  default: return make_type(node->type);
  }
}

/* A literal that the type cannot hold exactly matches nothing. */
static bool match_float(Frame *frame, const RuleExpr *pattern, Node *node) {
  if (node->kind != NODE_CONSTANT || node->type->lane->kind != TYPE_FP)
    return false;
  RuleValue literal = eval(frame, get_child(frame, pattern, 0));
  Node *scalar = get_literal_constant(frame->runtime->context, literal, node->type->lane);
  return scalar && LLVMConstRealGetDouble(scalar->ref, &(LLVMBool){0}) == literal.real &&
         node == get_literal_constant(frame->runtime->context, literal, node->type);
}

/* The compiler guarantees that each kind of pattern gets the kind of scrutinee that it expects. */
static bool match_subpattern(Frame *frame, const RuleExpr *pattern, RuleValue scrutinee,
                             unsigned swaps) {
  Runtime *runtime = frame->runtime;
  ModuleContext *context = runtime->context;
  const RuleExpr *first = get_child(frame, pattern, 0);
  switch (pattern->kind) {
  case PATTERN_BIND: return are_equal_values(context, frame->variables[pattern->value], scrutinee);
  case PATTERN_AND: return match_pattern(frame, pattern, scrutinee, swaps);
  case PATTERN_OR:
    return match_operand(frame, first, scrutinee, swaps) ||
           match_operand(frame, first + 1, scrutinee, swaps);
  case PATTERN_EQUAL: return are_equal_values(context, scrutinee, eval(frame, first));
  case PATTERN_FLAGS: return (scrutinee.value->flags & pattern->value) == pattern->value;
  case PATTERN_FLOAT: return match_float(frame, pattern, scrutinee.value);
  case PATTERN_POISON:
    return scrutinee.value->state & (pattern->sub ? NODE_IS_UNDEF : NODE_IS_POISON);
  case PATTERN_INT:
    return scrutinee.type->kind == TYPE_INT &&
           match_operand(frame, first, make_number(scrutinee.type->width), swaps);
  case PATTERN_VECTOR:
    return scrutinee.type->kind == TYPE_VECTOR &&
           match_operand(frame, first, make_number(scrutinee.type->lanes), swaps) &&
           match_operand(frame, first + 1, make_type(scrutinee.type->lane), swaps);
  case PATTERN_CLASS: return has_type_class(scrutinee.type, pattern->sub);
  default:
    scrutinee = get_matched_attribute(context, pattern, scrutinee.value, swaps);
    return scrutinee.tag != VALUE_FAILED && match_operand(frame, first, scrutinee, swaps);
  }
}

/* Most nodes only bind a name, which is not worth a call. */
static inline bool match_operand(Frame *frame, const RuleExpr *pattern, RuleValue scrutinee,
                                 unsigned swaps) {
  if (pattern->kind != PATTERN_BIND || frame->variables[pattern->value].tag != VALUE_UNSET)
    return pattern->kind == PATTERN_ANY || match_subpattern(frame, pattern, scrutinee, swaps);
  frame->variables[pattern->value] = scrutinee;
  return true;
}

static bool match_operation(Frame *frame, const RuleExpr *pattern, Node *node, unsigned swaps) {
  Runtime *runtime = frame->runtime;
  if (node != frame->match->op ||
      pattern != get_child(frame, &frame->nodes[frame->rule->pattern], 0)) {
    if (!has_opcode(runtime->graph, pattern, node) ||
        (pattern->count && !is_safe_to_sink(runtime, node)))
      return false;
    import_operands(runtime->graph, node);
  }
  bool swapped = swaps & pattern->sub;
  if (swapped &&
      (node->count < 2 || !(get_operation(runtime->context, node->op)->traits & TRAIT_COMMUTATIVE)))
    return false;
  for (uint32_t i = 0; i < pattern->count; i++) {
    const RuleExpr *operand = get_child(frame, pattern, i);
    if (operand->kind == PATTERN_REST)
      return (frame->variables[operand->value] =
                  create_node_list(runtime->context, node->args + i, node->count - i))
                 .tag == VALUE_LIST;
    if (i == node->count ||
        !match_operand(frame, operand, make_node_value(node->args[swapped && i < 2 ? 1 - i : i]),
                       swaps))
      return false;
  }
  return !pattern->count || pattern->count == node->count;
}

bool match_pattern(Frame *frame, const RuleExpr *pattern, RuleValue scrutinee, unsigned swaps) {
  if (pattern->kind != PATTERN_AND)
    return match_operand(frame, pattern, scrutinee, swaps);
  for (const RuleExpr *child = get_child(frame, pattern, 0), *end = child + pattern->count;
       child < end; child++)
    if (!(child->kind == PATTERN_OP ? match_operation(frame, child, scrutinee.value, swaps)
                                    : match_operand(frame, child, scrutinee, swaps)))
      return false;
  return true;
}
