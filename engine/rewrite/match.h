/* Finds the rules that may apply to an operation, and matches a rule's pattern. */
#ifndef LATHE_ENGINE_REWRITE_MATCH_H
#define LATHE_ENGINE_REWRITE_MATCH_H

#include "engine/ir/import.h"
#include "engine/runtime/runtime.h"

typedef struct {
  const RuleCandidate *next, *end;
} CandidateRange;

typedef struct {
  CandidateRange *runs, inline_storage[16];
  uint32_t count, capacity;
} Candidates;

void find_candidates(Graph *graph, Node *op, Phase phase, Candidates *candidates);

/* Returns the next candidate of one of the `kinds`, in priority order, or nullptr. */
const RuleCandidate *pop_candidate(Candidates *candidates, unsigned kinds);

/* Whether the opcode of `node` is in the set of the operation pattern. */
bool has_opcode(Graph *graph, const RuleExpr *pattern, Node *node);

bool match_pattern(Frame *frame, const RuleExpr *pattern, RuleValue scrutinee, unsigned swaps);

static inline bool may_match(Graph *graph, const MatchPrefilter *prefilter, Node *op) {
  Node **args = op->args;
  bool passes = prefilter->always;
  for (uint32_t i = 0; i < op->count && i < PREFILTER_OPERANDS; i++) {
    if (!prefilter->kinds[i])
      continue;
    unsigned kind = args[i]->state & NODE_IS_INT ? classify_number(args[i]->number)
                    : args[i]->state & NODE_IS_POISON
                        ? PREFILTER_POISON
                        : classify_opcode(get_node_opcode(graph, args[i]));
    passes |= prefilter->kinds[i] >> kind & 1;
  }
  return passes ||
         (prefilter->same && op->count > 1 &&
          (args[0] == args[1] || (op->count > 2 && (args[2] == args[0] || args[2] == args[1]))));
}

#endif
