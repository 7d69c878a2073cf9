/* W, N, P, B, K and the other names that describe the matched operation.
 *
 * They describe its controlling type. If that does not have the rule's action, they describe the
 * first operand, or else the result, that does. */
#ifndef LATHE_ENGINE_RUNTIME_MATCH_NAMES_H
#define LATHE_ENGINE_RUNTIME_MATCH_NAMES_H

#include "engine/runtime/runtime.h"

/* K in rules. */
uint32_t get_fragment_lane_count(Frame *frame);

RuleValue get_match_name(Frame *frame, unsigned name);

#endif
