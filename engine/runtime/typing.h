/* Infers the types of an emitted operation from its signature. A literal takes the type that its
 * position requires, and an operand that LLVM would reject is a rule error. LLVM itself checks
 * an intrinsic's overloads. */
#ifndef LATHE_ENGINE_RUNTIME_TYPING_H
#define LATHE_ENGINE_RUNTIME_TYPING_H

#include "engine/runtime/access.h"
#include "engine/runtime/runtime.h"

/* Returns a pending operation. Call inherit_attributes_of_match on it before emitting it. */
Node *infer_instruction_types(Frame *frame, const InstructionSpec *spec, const RuleValue *operands,
                              uint32_t count);

#endif
