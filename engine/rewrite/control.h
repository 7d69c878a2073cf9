/* Evaluates `when` and `loop`, which become branches in the output. */
#ifndef LATHE_ENGINE_REWRITE_CONTROL_H
#define LATHE_ENGINE_REWRITE_CONTROL_H

#include "engine/runtime/runtime.h"

RuleValue eval_when(Frame *frame, const RuleExpr *expr);
RuleValue eval_loop(Frame *frame, const RuleExpr *expr);

#endif
