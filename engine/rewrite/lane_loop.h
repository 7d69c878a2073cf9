/* Runs a counted loop whose body is one instruction, as in `[OP flags %x[i]... for i < P]`.
 * While the operands keep their types, the instruction is typed and checked for legality only
 * once. */
#ifndef LATHE_ENGINE_REWRITE_LANE_LOOP_H
#define LATHE_ENGINE_REWRITE_LANE_LOOP_H

#include "engine/runtime/runtime.h"

/* Runs `loop` `count` times, or returns false if it has another shape. An error may be pending
 * afterwards. */
bool try_lane_loop(Frame *frame, const RuleExpr *loop, int64_t count);

#endif
