/* Coverage points that the worker threads divide among themselves. No result depends on the
 * division. */
#ifndef LATHE_BATCH_H
#define LATHE_BATCH_H

#include <pthread.h>

#include "src/prove/session.h"

typedef struct {
  uint32_t site;
  Instances instances;
} Job;

typedef struct {
  ProofSession *s;
  TargetVariants *variants;
  VECTOR(Job) jobs;
  atomic_size_t next;
  pthread_mutex_t lock; /* for Table.visited */
} Batch;

static inline const Tables *get_tables(const Table *table) { return table->target->bound.tables; }

static inline const char *get_operation_name(const Table *table, uint32_t site) {
  return get_tables(table)->operations[get_tables(table)->sites[site].op].name;
}

static inline bool is_sought(const RuleStatus *subject) {
  return subject && (subject->is_selected || subject->candidate_model);
}

/* worker.c */
bool has_branch(const Table *table, const RuleStatus *subject, uint32_t arm);
void *run_worker(void *data); /* a thread's function: does the jobs of a Batch until none is left */

#endif
