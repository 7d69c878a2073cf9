/* Applies rules: the first whose pattern and guard hold gives the operation's value. */
#ifndef LATHE_ENGINE_REWRITE_RULE_H
#define LATHE_ENGINE_REWRITE_RULE_H

#include "engine/runtime/runtime.h"

/* Whether the pattern and the guard of the frame's rule hold. */
bool match_rule(Frame *frame, RuleValue scrutinee, unsigned swaps);

/* Returns nullptr without a pending error if the rule does not apply. */
Node *try_rule(Runtime *runtime, Node *op, const RuleCandidate *candidate);

/* Returns nullptr without a pending error if no rule applies. */
Node *apply_rules(Runtime *runtime, Node *op, Phase phase, unsigned kinds);

bool is_forbidden(Runtime *runtime, Node *op);

#endif
