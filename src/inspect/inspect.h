/* What `lathe apply` can show of a run. */
#ifndef LATHE_INSPECT_H
#define LATHE_INSPECT_H

#include <stdio.h>

#include "engine/ir/run.h"

/* trace.c. Makes `run` print each rule that fires: in every function, or only in the one named. */
void begin_trace(RunOptions *run, const Tables *tables, const char *function, FILE *out);
void finish_trace(RunOptions *run);

/* stats.c. Makes `run` count; finishing prints the counts. */
typedef struct {
  uint64_t instructions; /* before the run */
} Stats;
Stats begin_stats(RunOptions *run, const Tables *tables, LLVMModuleRef module);
void finish_stats(Stats stats, RunOptions *run, const Tables *tables, LLVMModuleRef module,
                  FILE *out);

#endif
