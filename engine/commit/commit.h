/* Applies a graph to its function, whose IR is unchanged until here. */
#ifndef LATHE_ENGINE_COMMIT_COMMIT_H
#define LATHE_ENGINE_COMMIT_COMMIT_H

#include "engine/commit/materializer.h"

/* Returns the function that now has the body. */
LLVMValueRef commit_graph(Materializer *materializer);

#endif
