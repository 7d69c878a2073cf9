/* Checks the test cases of each opcode of each rule, then of each conditional branch that those
 * did not reach. */
#include <stdlib.h>
#include <string.h>

#include "src/prove/batch.h"

static void run_batch(Batch *batch) {
  ProofSession *session = batch->s;
  pthread_t threads[session->jobs];
  unsigned started = 0;
  while (started + 1 < session->jobs && started + 1 < batch->jobs.count &&
         !pthread_create(&threads[started], nullptr, run_worker, batch))
    started++;
  run_worker(batch);
  while (started)
    pthread_join(threads[--started], nullptr);
  for (size_t i = 0; i < batch->jobs.count; i++) {
    Instances *found = &batch->jobs.items[i].instances;
    for (size_t k = 0; k < found->count; k++)
      APPEND(session->instances, found->items[k]);
    free(found->items);
  }
  free(batch->jobs.items);
  if (session->shows_progress)
    fputs("\r\033[K", stderr);
}

/* An earlier target may have had instances of this opcode. */
static bool needs_site(const ProofSession *session, const Table *table, uint32_t site) {
  for (size_t i = 0; i < session->instances.count; i++) {
    const Instance *known = &session->instances.items[i];
    if (known->subject == table->subjects[site] && known->operation &&
        !strcmp(known->operation, get_operation_name(table, site)))
      return false;
  }
  return is_sought(table->subjects[site]);
}

/* Only for a rule that has new instances, from `first` on. */
static bool needs_branch(const ProofSession *session, const Table *table, uint32_t site,
                         size_t first) {
  const RuleStatus *last = nullptr;
  uint8_t kind = get_tables(table)->sites[site].kind;
  for (size_t i = first;
       (kind == COVERAGE_THEN || kind == COVERAGE_ELSE) && i < session->instances.count; i++)
    if (session->instances.items[i].subject != last &&
        has_branch(table, last = session->instances.items[i].subject, site))
      return true;
  return false;
}

void run_session(ProofSession *session) {
  for (size_t i = 0; i < session->target_variants.count; i++) {
    Table *table = session->target_variants.items[i].tables;
    size_t first = session->instances.count;
    for (int arms = 0; arms < 2; arms++) {
      Batch batch = {.s = session,
                     .variants = &session->target_variants.items[i],
                     .lock = PTHREAD_MUTEX_INITIALIZER};
      for (uint32_t site = 0; site < get_tables(table)->sites_count; site++)
        if (!table->visited[site] &&
            (arms ? needs_branch(session, table, site, first) : needs_site(session, table, site))) {
          table->visited[site] = true;
          APPEND(batch.jobs, ((Job){.site = site}));
        }
      run_batch(&batch);
    }
  }
}
