/* Takes each operation that is imported or emitted: folds it, rewrites it if it is illegal, and
 * otherwise appends it to the graph. */
#ifndef LATHE_ENGINE_REWRITE_REWRITER_H
#define LATHE_ENGINE_REWRITE_REWRITER_H

#include "engine/builder/builder.h"

/* Their data is the Runtime. */
const BuilderHooks *get_rewriter_hooks(void);

#endif
