/* Evaluates `for`, comprehensions and spreads. */
#ifndef LATHE_ENGINE_REWRITE_ITERATION_H
#define LATHE_ENGINE_REWRITE_ITERATION_H

#include "engine/runtime/runtime.h"

/* Runs a `for`, or pushes the items of a comprehension on the stack. */
bool run_loop(Frame *frame, const RuleExpr *expr);

/* Returns a list of the expressions' values, with spreads expanded. */
RuleValue eval_items(Frame *frame, const RuleExpr *nodes, uint32_t count);

#endif
