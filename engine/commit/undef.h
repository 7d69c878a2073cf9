/* Freezes the values that may be undef and that an expansion reads more than once.
 *
 * Each read of undef may give another value, so `usub.sat(5, %u)`, expanded to
 * `select (icmp ult 5, %u), 0, (sub 5, %u)`, could exceed 5. Once liveness is known:
 *
 * 1. For each expansion of a source instruction, count the paths from its outputs to each input.
 *    Paths that read disjoint bits or lanes count as one, as in LLVM's SROA. An input with more
 *    paths than occurrences among the source's operands must not be undef.
 * 2. Trace each such input back to where undef could enter, stopping at what LLVM's analysis or an
 *    earlier freeze shows to be defined.
 * 3. Freeze there, directly after the definition, so that all later expansions share the freeze. */
#ifndef LATHE_ENGINE_COMMIT_UNDEF_H
#define LATHE_ENGINE_COMMIT_UNDEF_H

#include "engine/commit/materializer.h"

/* Call it between liveness and materialization. Returns false with a pending error. */
bool freeze_repeated_operands(Materializer *materializer);

/* Call it before rewriting the source operation `op`, and end_expansion after. */
Expansion begin_expansion(Graph *graph, const Node *op);

void end_expansion(Graph *graph, Expansion expansion, const Node *op, Node *result);

#endif
