/* The engine's own matcher decides. This file only descends to the innermost part that fails. */
#include "src/inspect/mismatch.h"

#include <stdlib.h>

#include "engine/probe.h"
#include "engine/rewrite/evaluate.h"
#include "engine/rewrite/match.h"
#include "engine/runtime/memory_dependence.h"

enum { MAX_CONDITIONS = 64, MAX_OPCODES_SHOWN = 4 };

typedef VECTOR(const RuleCandidate *) Entries;

/* Where one attempt at a rule ended. */
typedef struct {
  const RuleExpr *pattern; /* the part that failed, or nullptr if the guard did */
  Node *subject;
  unsigned progress; /* how many parts of the pattern and conditions held before */
  unsigned condition, conditions;
} Mismatch;

/* The decision tree filters out most rules, so this follows every edge. */
static void collect_candidates(const Tables *tables, uint32_t index, unsigned kinds,
                               Entries *entries) {
  for (const DecisionNode *test; index; index = test->rest) {
    test = &tables->tests[index];
    for (uint32_t i = 0; i < test->entries; i++)
      if (tables->entries[test->first_entry + i].kinds & kinds)
        APPEND(*entries, &tables->entries[test->first_entry + i]);
    for (uint32_t i = 0; i < test->cases; i++)
      collect_candidates(tables, tables->cases[test->first_case + i].next, kinds, entries);
  }
}

static int compare_priorities(const void *left, const void *right) {
  uint32_t a = (*(const RuleCandidate *const *)left)->order;
  uint32_t b = (*(const RuleCandidate *const *)right)->order;
  return (a > b) - (a < b);
}

static bool diagnose_pattern(Frame *frame, const RuleExpr *pattern, Node *node, unsigned swaps,
                             Mismatch *mismatch);

static bool diagnose_operands(Frame *frame, const RuleExpr *pattern, Node *node, unsigned swaps,
                              Mismatch *mismatch) {
  bool swapped = swaps & pattern->sub && node->count > 1 &&
                 get_operation(frame->runtime->context, node->op)->traits & TRAIT_COMMUTATIVE;
  for (uint32_t i = 0; i < pattern->count; i++) {
    const RuleExpr *child = get_child(frame, pattern, i);
    if (child->kind == PATTERN_REST)
      return true;
    if (i == node->count ||
        !diagnose_pattern(frame, child, node->args[swapped && i < 2 ? 1 - i : i], swaps, mismatch))
      return false;
  }
  return !pattern->count || pattern->count == node->count;
}

/* Returns whether the pattern matches. If not, `mismatch` has the innermost part that does not. */
static bool diagnose_pattern(Frame *frame, const RuleExpr *pattern, Node *node, unsigned swaps,
                             Mismatch *mismatch) {
  Runtime *runtime = frame->runtime;
  bool holds = pattern->kind == PATTERN_OP
                   ? has_opcode(runtime->graph, pattern, node) &&
                         (!pattern->count || is_safe_to_sink(runtime, node)) &&
                         diagnose_operands(frame, pattern, import_operands(runtime->graph, node),
                                           swaps, mismatch)
                   : match_pattern(frame, pattern, make_node_value(node), swaps);
  for (uint32_t i = 0; !holds && pattern->kind == PATTERN_AND && i < pattern->count; i++)
    if (!diagnose_pattern(frame, get_child(frame, pattern, i), node, swaps, mismatch))
      break;
  mismatch->progress += holds;
  if (!holds && !mismatch->pattern) {
    mismatch->pattern = pattern;
    mismatch->subject = node;
  }
  return holds;
}

static void list_conditions(Frame *frame, const RuleExpr *guard, const RuleExpr **conditions,
                            unsigned *count) {
  if (guard->kind == EXPR_AND) {
    list_conditions(frame, get_child(frame, guard, 0), conditions, count);
    list_conditions(frame, get_child(frame, guard, 1), conditions, count);
  } else if (*count < MAX_CONDITIONS) {
    conditions[(*count)++] = guard;
  }
}

static Mismatch diagnose_candidate(Runtime *runtime, Node *op, const RuleCandidate *candidate) {
  const Rule *rule = &runtime->context->tables->rules[candidate->rule];
  RuleValue variables[rule->variables + 1];
  memset(variables, 0, sizeof variables);
  Frame frame = {runtime, runtime->context->tables->nodes, rule, variables,
                 &(Match){.op = op, .kinds = rule->kinds}};
  Mismatch mismatch = {0};
  if (!diagnose_pattern(&frame, &frame.nodes[rule->pattern], op, candidate->swaps, &mismatch))
    return mismatch;
  const RuleExpr *conditions[MAX_CONDITIONS];
  if (rule->guard)
    list_conditions(&frame, &frame.nodes[rule->guard], conditions, &mismatch.conditions);
  bool holds = true;
  while (mismatch.condition + 1 < mismatch.conditions &&
         eval_condition(&frame, conditions[mismatch.condition], &holds) && holds)
    mismatch.condition++;
  mismatch.progress = UINT16_MAX + mismatch.condition;
  return mismatch;
}

static void print_wrong_opcode(Namer *namer, const RuleExpr *pattern, Node *node) {
  Runtime *runtime = namer->runtime;
  const uint16_t *set = &runtime->context->tables->sets[pattern->value];
  if (has_opcode(runtime->graph, pattern, node)) {
    fputs(is_safe_to_sink(runtime, node) ? " has another number of operands"
          : node->op == OP_FREEZE        ? " is a freeze that other code sees too"
                                         : " read memory that may have changed since",
          namer->out);
    return;
  }
  fputs(" does not come from ", namer->out);
  for (unsigned i = 1; i <= set[0] && i <= MAX_OPCODES_SHOWN; i++) {
    fputs(i > 1 ? "|" : "", namer->out);
    print_opcode(namer->out, runtime->context->tables, set[i]);
  }
  fputs(set[0] > MAX_OPCODES_SHOWN ? "|..." : "", namer->out);
}

static const char *describe_mismatch(const RuleExpr *pattern, const Node *node) {
  switch (pattern->kind) {
  case PATTERN_BIND: return " is not the value that its variable already has";
  case PATTERN_PREDICATE: return " has another predicate";
  case PATTERN_ACCESSED: return " accesses another type";
  case PATTERN_MASK: return " has another mask";
  case PATTERN_CONSTANT:
    return node->state & NODE_IS_INT ? " is not the constant in the pattern"
                                     : " is not an integer constant";
  case PATTERN_FLOAT: return " is not the constant in the pattern";
  case PATTERN_POISON: return pattern->sub ? " is not undef" : " is not poison";
  default: return " does not fit the pattern";
  }
}

static void print_pattern_mismatch(Namer *namer, const Mismatch *mismatch, const Node *op) {
  Node *node = mismatch->subject;
  if (node == op)
    fputs("it", namer->out);
  else
    print_value(namer, node);
  if (mismatch->pattern->kind == PATTERN_OP) {
    print_wrong_opcode(namer, mismatch->pattern, node);
  } else if (mismatch->pattern->kind == PATTERN_FLAGS) {
    fputs(" lacks", namer->out);
    print_flags(namer->out, (unsigned)mismatch->pattern->value & ~(unsigned)node->flags);
  } else if (mismatch->pattern->kind == PATTERN_TYPE) {
    fputs(" has the type ", namer->out);
    print_type(namer->out, node->type);
    fputs(", not the one in the pattern", namer->out);
  } else {
    fputs(describe_mismatch(mismatch->pattern, node), namer->out);
  }
}

static void print_guard_mismatch(Namer *namer, Sources *sources, const Rule *rule,
                                 const Mismatch *mismatch) {
  char quote[MAX_QUOTE];
  quote_guard(sources, rule, mismatch->condition, mismatch->conditions, quote);
  if (*quote)
    fprintf(namer->out, "`%s` is false", quote);
  else
    fputs("its guard is false", namer->out);
}

/* A commutative rule has an entry for each order of operands; the one that got furthest counts. */
static Mismatch find_closest_mismatch(Runtime *runtime, Node *op, const RuleCandidate **entry,
                                      const RuleCandidate **end) {
  Mismatch closest = {0};
  for (const RuleCandidate **first = entry; entry < end; entry++) {
    refill_fuel(runtime->context);
    Mismatch mismatch = diagnose_candidate(runtime, op, *entry);
    clear_failure(runtime->context);
    closest = entry == first || mismatch.progress > closest.progress ? mismatch : closest;
  }
  return closest;
}

size_t print_mismatches(Namer *namer, Sources *sources, Node *op, unsigned kinds,
                        const Abandoned *abandoned, int indent) {
  Runtime *runtime = namer->runtime;
  ModuleContext *context = runtime->context;
  Entries entries = {0};
  Phase phase = kinds & KIND_COMBINE ? PHASE_COMBINE : PHASE_LEGALIZE;
  collect_candidates(context->tables, get_operation(context, op->op)->matchers[phase], kinds,
                     &entries);
  if (!entries.count)
    return 0;
  qsort(entries.items, entries.count, sizeof *entries.items, compare_priorities);
  /* Guards run again here, and must be neither counted nor traced. */
  QuietProbe probe;
  begin_quiet_probe(runtime->graph, &probe);
  size_t rules = 0;
  for (size_t first = 0, end = 0; first < entries.count; first = end, rules++) {
    while (end < entries.count && entries.items[end]->rule == entries.items[first]->rule)
      end++;
    const Rule *rule = &context->tables->rules[entries.items[first]->rule];
    fprintf(namer->out, "%*snot ", indent, "");
    print_rule(namer->out, context->tables, rule);
    fputs(": ", namer->out);
    const Abandoned *matched = abandoned;
    while (matched && matched->rule != rule)
      matched = matched->next;
    Mismatch mismatch =
        matched ? (Mismatch){0}
                : find_closest_mismatch(runtime, op, entries.items + first, entries.items + end);
    if (matched)
      fprintf(namer->out, "it matches, but %s", matched->reason);
    else if (mismatch.pattern)
      print_pattern_mismatch(namer, &mismatch, op);
    else
      print_guard_mismatch(namer, sources, rule, &mismatch);
    fputc('\n', namer->out);
  }
  end_quiet_probe(runtime->graph, &probe);
  free(entries.items);
  return rules;
}
