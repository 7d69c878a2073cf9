/* Applies `combine` and `shrink` rules to a function until none matches.
 *
 * Each attempt builds its own graph, so an abandoned one changes nothing. What a rewrite creates
 * or changes is tried next, so rules that loop are detected early, as many rewrites without
 * progress. */
#ifndef LATHE_ENGINE_PASS_COMBINE_H
#define LATHE_ENGINE_PASS_COMBINE_H

#include "engine/runtime/runtime.h"

/* A rewrite can enable one that is no neighbour of it, so rounds go on until one changes nothing.
 */
void combine_function(Runtime *runtime, LLVMValueRef function);

#endif
