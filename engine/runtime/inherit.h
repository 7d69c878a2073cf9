/* What an emitted operation inherits from the matched one. */
#ifndef LATHE_ENGINE_RUNTIME_INHERIT_H
#define LATHE_ENGINE_RUNTIME_INHERIT_H

#include "engine/runtime/access.h"
#include "engine/runtime/runtime.h"

bool inherit_attributes_of_match(Frame *frame, Node *op, const InstructionSpec *spec);

#endif
