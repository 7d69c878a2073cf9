/* Materializes phis and regions. The code before a region moves to a new block, so the original
 * block keeps its terminator and its successors' phis stay valid. */
#ifndef LATHE_ENGINE_COMMIT_CONTROL_FLOW_H
#define LATHE_ENGINE_COMMIT_CONTROL_FLOW_H

#include "engine/commit/materializer.h"

/* A phi goes to the start of its block. complete_phi adds its inputs. */
LLVMValueRef materialize_phi(Materializer *materializer, const Node *node);

void complete_phi(Node *phi);

/* The caller sets a loop's condition once the body exists. */
void materialize_region(Materializer *materializer, Node *node);

#endif
