/* Materializes calls, intrinsic calls, landing pads and resumes. */
#ifndef LATHE_ENGINE_COMMIT_CALL_INSTRUCTION_H
#define LATHE_ENGINE_COMMIT_CALL_INSTRUCTION_H

#include "engine/commit/materializer.h"

LLVMValueRef materialize_call(Materializer *materializer, const Node *node);
LLVMValueRef materialize_exception(Materializer *materializer, const Node *node);
LLVMValueRef materialize_intrinsic(Materializer *materializer, const Node *node);

#endif
