/* Opens a module for the passes, and lets the rule author's tools query and run rules without
 * committing anything. */
#ifndef LATHE_ENGINE_PROBE_H
#define LATHE_ENGINE_PROBE_H

#include "engine/runtime/runtime.h"

/* What begin_quiet_probe saves. */
typedef struct {
  const RunOptions *run;
  RunOptions quiet_run;
  int64_t fuel;
  size_t root_count;
} QuietProbe;

/* Connects the layers through their callbacks. If the table cannot be used, the context's result
 * has an error. Call close_module in either case. */
Runtime *open_module(const Target *target, LLVMModuleRef module, const RunOptions *run,
                     bool is_read_only);

RunResult close_module(Runtime *runtime);

/* Until end_quiet_probe, rules are neither counted nor observed, and their effects are
 * discarded. */
void begin_quiet_probe(Graph *graph, QuietProbe *probe);

void end_quiet_probe(Graph *graph, const QuietProbe *probe);

/* Discards the graph and any error, and restores the budgets. */
void reset_probe(Runtime *runtime);

/* Rewrites `op` with at most `fuel` steps. Returns false if those were too few. */
bool rewrite_with_fuel(Builder *builder, Node *op, int64_t fuel);

#endif
