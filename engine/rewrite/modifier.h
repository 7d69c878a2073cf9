/* Evaluates what an emitted instruction states besides its operands. */
#ifndef LATHE_ENGINE_REWRITE_MODIFIER_H
#define LATHE_ENGINE_REWRITE_MODIFIER_H

#include "engine/runtime/access.h"
#include "engine/runtime/runtime.h"

bool eval_modifier(Frame *frame, const RuleExpr *modifier, InstructionSpec *spec);
bool eval_instruction_spec(Frame *frame, const RuleExpr *expr, InstructionSpec *spec);

#endif
