#include "gen/codegen/decision_tree.h"

#include <stdlib.h>

#include "gen/core/arena.h"

enum { MAX_FUEL = 7, MAX_INDEX = 15, MAX_CHECKS = 32, MAX_CHOICES = 8 };

typedef struct {
  uint32_t path, kind;
  int32_t key;
} Check;

typedef struct {
  Candidate candidate;
  ARRAY(Check) checks;
  uint32_t choice,
      choices; /* the first small set among the operands gives an item for each opcode */
} PendingCandidate;

static const RuleExpr *get_pattern_child(const Compiler *compiler, const RuleExpr *node,
                                         uint32_t i) {
  return &compiler->nodes.items[node->first + i];
}

static bool is_literal(const RuleExpr *node) {
  return node->kind == EXPR_NUMBER || node->kind == EXPR_BOOL;
}

/* The literal that `guard` requires variable `slot` to equal, if there is one. */
static const RuleExpr *find_required_literal(const Compiler *compiler, const RuleExpr *guard,
                                             int32_t slot) {
  if (guard->kind == EXPR_AND) {
    const RuleExpr *left =
        find_required_literal(compiler, get_pattern_child(compiler, guard, 0), slot);
    return left ? left
                : find_required_literal(compiler, get_pattern_child(compiler, guard, 1), slot);
  }
  if (guard->kind != EXPR_BINARY || guard->sub != OPERATOR_EQ)
    return nullptr;
  for (uint32_t side = 0; side < 2; side++)
    if (get_pattern_child(compiler, guard, side)->kind == EXPR_VARIABLE &&
        get_pattern_child(compiler, guard, side)->value == slot &&
        is_literal(get_pattern_child(compiler, guard, 1 - side)))
      return get_pattern_child(compiler, guard, 1 - side);
  return nullptr;
}

static void add_check(Compiler *compiler, PendingCandidate *item, uint32_t path, uint32_t kind,
                      int32_t key) {
  if (item->checks.count < MAX_CHECKS)
    PUSH(compiler, item->checks, ((Check){path, kind, key}));
}

static void check_constant(Compiler *compiler, PendingCandidate *item, const RuleExpr *number,
                           uint32_t path) {
  const RuleExpr *guard =
      &compiler->nodes.items[compiler->rules.items[item->candidate.entry.rule].guard];
  const RuleExpr *literal = number->kind == PATTERN_BIND
                                ? find_required_literal(compiler, guard, number->value)
                            : number->kind == PATTERN_EQUAL ? get_pattern_child(compiler, number, 0)
                                                            : nullptr;
  bool exact = literal && is_literal(literal);
  add_check(compiler, item, path, exact ? KEY_NUMBER : KEY_CONSTANT, exact ? literal->value : 0);
}

/* `bound_at` holds the path at which each variable was first met. */
static void collect_checks(Compiler *compiler, PendingCandidate *item, const RuleExpr *node,
                           uint32_t path, uint32_t steps, uint32_t *bound_at) {
  if (node->kind == PATTERN_AND) {
    collect_checks(compiler, item, get_pattern_child(compiler, node, 0), path, steps, bound_at);
  } else if (node->kind == PATTERN_BIND) {
    uint32_t other = bound_at[node->value];
    if (other)
      add_check(compiler, item, other > path ? other : path, KEY_SAME,
                (int32_t)(other > path ? path : other));
    else
      bound_at[node->value] = path;
  } else if (node->kind == PATTERN_CONSTANT) {
    check_constant(compiler, item, get_pattern_child(compiler, node, 0), path);
  } else if (node->kind == PATTERN_POISON && !node->sub) {
    add_check(compiler, item, path, KEY_POISON, 0);
  } else if (node->kind == PATTERN_OP) {
    const uint16_t *set = &compiler->sets.items[node->value];
    bool chooses = steps && set[0] > 1 && set[0] <= MAX_CHOICES && !item->choices;
    if (chooses)
      item->choices = set[0];
    if (chooses || (steps && set[0] == 1))
      add_check(compiler, item, path, KEY_OP, set[1 + (chooses ? item->choice : 0)]);
    bool swapped = item->candidate.entry.swaps & node->sub;
    for (uint32_t i = 0; i < node->count && i < MAX_INDEX && steps < MAX_FUEL; i++) {
      uint32_t index = swapped && i < 2 ? 1 - i : i;
      collect_checks(compiler, item, get_pattern_child(compiler, node, i),
                     path | (index + 1) << 4 * steps, steps + 1, bound_at);
    }
  }
}

#define ORDER_BY(a, b)                                                                             \
  if ((a) != (b))                                                                                  \
  return (a) < (b) ? -1 : 1

static int compare_checks(const void *left, const void *right) {
  const Check *a = left;
  const Check *b = right;
  ORDER_BY(a->path, b->path);
  ORDER_BY(a->kind, b->kind);
  ORDER_BY(a->key, b->key);
  return 0;
}

static int compare_items(const void *left, const void *right) {
  const PendingCandidate *a = left;
  const PendingCandidate *b = right;
  ORDER_BY(a->candidate.op, b->candidate.op);
  ORDER_BY(a->candidate.phase, b->candidate.phase);
  for (uint32_t i = 0; i < a->checks.count && i < b->checks.count; i++)
    ORDER_BY(compare_checks(&a->checks.items[i], &b->checks.items[i]), 0);
  ORDER_BY(a->checks.count, b->checks.count);
  ORDER_BY(a->candidate.entry.order, b->candidate.entry.order);
  return 0;
}

/* The chain of tests for items that agree on their first `depth` checks. */
static uint32_t build_decision_node(Compiler *compiler, const PendingCandidate *item,
                                    const PendingCandidate *end, uint32_t depth) {
  uint32_t first = compiler->tests.count;
  for (uint32_t previous = 0; item < end;) {
    uint32_t index = compiler->tests.count;
    DecisionNode test = {.first_entry = compiler->entries.count};
    PUSH(compiler, compiler->tests, test);
    for (; item < end && item->checks.count == depth; item++, test.entries++)
      PUSH(compiler, compiler->entries, item->candidate.entry);
    ARRAY(DecisionEdge) cases = {0};
    test.path = item < end ? item->checks.items[depth].path : 0;
    while (item < end && item->checks.items[depth].path == test.path) {
      const PendingCandidate *start = item;
      const Check *check = &item->checks.items[depth];
      while (item < end && compare_checks(&item->checks.items[depth], check) == 0)
        item++;
      DecisionEdge taken = {check->kind, check->key,
                            build_decision_node(compiler, start, item, depth + 1)};
      PUSH(compiler, cases, taken);
    }
    test.first_case = compiler->cases.count;
    for (; test.cases < cases.count; test.cases++)
      PUSH(compiler, compiler->cases, cases.items[test.cases]);
    compiler->tests.items[index] = test;
    if (previous)
      compiler->tests.items[previous].rest = index;
    previous = index;
  }
  return first;
}

void build_decision_trees(Compiler *compiler) {
  ARRAY(PendingCandidate) all = {0};
  for (uint32_t i = 0; i < compiler->candidates.count; i++) {
    Candidate candidate = compiler->candidates.items[i];
    const Rule *rule = &compiler->rules.items[candidate.entry.rule];
    const RuleExpr *pattern = &compiler->nodes.items[rule->pattern];
    if (candidate.entry.swaps & get_pattern_child(compiler, pattern, 0)->sub &&
        !(compiler->operations.items[candidate.op].traits & TRAIT_COMMUTATIVE))
      continue;
    for (uint32_t choice = 0, choices = 1; choice < choices; choice++) {
      PendingCandidate item = {.candidate = candidate, .choice = choice};
      uint32_t bound_at[rule->variables + 1];
      collect_checks(compiler, &item, pattern, 0, 0, memset(bound_at, 0, sizeof bound_at));
      if (item.checks.count > 1)
        qsort(item.checks.items, item.checks.count, sizeof(Check), compare_checks);
      choices = item.choices;
      PUSH(compiler, all, item);
    }
  }
  const PendingCandidate *end = all.count ? all.items + all.count : nullptr;
  if (all.count)
    qsort(all.items, all.count, sizeof(PendingCandidate), compare_items);
  PUSH(compiler, compiler->tests, (DecisionNode){0});
  for (const PendingCandidate *item = all.items; item != end;) {
    const PendingCandidate *start = item;
    while (item < end && item->candidate.op == start->candidate.op &&
           item->candidate.phase == start->candidate.phase)
      item++;
    compiler->operations.items[start->candidate.op].matchers[start->candidate.phase] =
        build_decision_node(compiler, start, item, 0);
  }
}
