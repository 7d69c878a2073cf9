/* Selects and checks the instances of one coverage point at a time. */
#include <stdlib.h>
#include <time.h>

#include "src/prove/batch.h"
#include "src/prove/refine.h"
#include "src/testgen/search.h"

enum {
  MIN_INSTANCES = 2, /* of an opcode, or half that in a large set */
  LARGE_SET = 16,
  MAX_PASSED_OVER = 12,
  MAX_UNCOUNTED = 6,
  ARM_INSTANCES = 1,
  NARROW_INSTANCES = 3,
  TINY_INSTANCES = 3,
  PLAIN_FACTOR = 16, /* times the usual instances; these are cheap, and constants need many */
  LIMIT_DIVISOR = 8, /* of the effort, where a smaller instance has used it all in vain */
  INSISTENCE = 8     /* times the effort, where an opcode would otherwise have no proof */
};

/* The type pools. The first are numbered as the tables of TargetVariants are. */
typedef enum {
  POOL_ANY,
  POOL_NARROW,
  POOL_NARROWER,
  POOL_TINY,
  POOL_PLAIN,
  POOL_WORDS,
  POOL_SMALL,
  POOL_PARTS,
  POOL_VECTORS,
  POOL_COUNT
} Pool;

static const TestOptions pools[POOL_COUNT] = {
    [POOL_ANY] = {.vary_options = true},
    [POOL_NARROW] = {.max_bits = 8, .little_endian_only = true},
    [POOL_NARROWER] = {.max_bits = 8, .little_endian_only = true},
    [POOL_TINY] = {.max_width = 5, .max_lanes = 2, .max_bits = 64, .vary_options = true},
    [POOL_PLAIN] = {.max_width = 8, .max_lanes = 2, .max_bits = 16, .plain = true},
    [POOL_WORDS] = {.max_width = 64, .max_lanes = 4, .max_bits = 128, .vary_options = true},
    [POOL_SMALL] = {.max_lanes = 5, .max_bits = 192, .vary_options = true},
    [POOL_PARTS] = {.max_lanes = 2, .max_bits = 384, .vary_options = true},
    [POOL_VECTORS] = {.max_lanes = 17, .max_bits = 320, .vary_options = true}};

/* An instance that was only tested, kept for another try. */
typedef struct {
  size_t index; /* in its job */
  LLVMModuleRef before, after;
} Retry;

typedef struct {
  Batch *batch;
  TestSuite *suites[POOL_COUNT];
  Job *job;
  Table *table;
  unsigned min_timeout_width; /* the least size at which the solver gave up, or 0 */
  unsigned passed_over, uncounted;
  bool refuted, wants_legal;
  bool has_general; /* an instance of several fragments, without needless constants */
  VECTOR(Retry) retries;
  double listed_at;
} Worker;

bool has_branch(const Table *table, const RuleStatus *subject, uint32_t arm) {
  const Tables *tables = get_tables(table);
  for (const RuleCandidate *runtime = tables->entries;
       runtime < tables->entries + tables->entries_count; runtime++)
    if (table->subjects[runtime->site] == subject)
      return contains_expr(tables, &tables->rules[runtime->rule], EXPR_CONDITIONAL,
                           (int32_t)arm - (tables->sites[arm].kind == COVERAGE_ELSE));
  return false;
}

static RuleStatusVector list_fired_rules(const Table *table, const uint64_t *hits) {
  RuleStatusVector fired = {0};
  for (uint32_t site = 0; site < get_tables(table)->sites_count; site++) {
    RuleStatus *subject = table->subjects[site];
    if (hits[site] && subject && (!fired.count || fired.items[fired.count - 1] != subject))
      APPEND(fired, subject);
  }
  return fired;
}

static void record_branches(Worker *worker, const uint64_t *hits) {
  const Tables *tables = get_tables(worker->table);
  pthread_mutex_lock(&worker->batch->lock);
  for (uint32_t site = 0; site < tables->sites_count; site++)
    if (hits[site] && tables->sites[site].kind != COVERAGE_RULE)
      worker->table->visited[site] = true;
  pthread_mutex_unlock(&worker->batch->lock);
}

static CheckResult check_modules(LLVMModuleRef before, LLVMModuleRef after, unsigned effort) {
  return check_refinement(LLVMGetNamedFunction(before, TEST_FUNCTION),
                          LLVMGetNamedFunction(after, TEST_FUNCTION), effort);
}

static CheckResult check_test_case(Worker *worker, const TestCase *test_case, unsigned bits) {
  if (test_case->outcome == TEST_FAULT)
    return (CheckResult){.status = UNKNOWN, .reason = strdup(test_case->message)};
  unsigned effort = worker->batch->s->effort;
  CheckResult check_result = check_modules(
      test_case->before, test_case->after,
      worker->min_timeout_width && bits >= worker->min_timeout_width ? effort / LIMIT_DIVISOR + 1
                                                                     : effort);
  if (check_result.status == TESTED &&
      (!worker->min_timeout_width || bits < worker->min_timeout_width))
    worker->min_timeout_width = bits;
  if (check_result.status == TESTED)
    APPEND(worker->retries,
           ((Retry){worker->job->instances.count, LLVMCloneModule(test_case->before),
                    LLVMCloneModule(test_case->after)}));
  return check_result;
}

static double get_thread_seconds(void) {
  struct timespec clock;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &clock);
  return (double)clock.tv_sec + (double)clock.tv_nsec / 1e9;
}

/* With the thread's CPU time since its last instance. */
static void list_instance(Worker *worker, const Instance *instance) {
  double now = get_thread_seconds();
  fprintf(stderr, "%7.3f s  %s  %s%s  %s\n", now - worker->listed_at, instance->subject->rule->name,
          verdict_names[instance->check_result.status],
          instance->part_width ? " with narrow parts" : "", instance->instruction);
  worker->listed_at = now;
}

static void record_status(Worker *worker, const Instance *instance) {
  if (worker->batch->s->lists_instances)
    list_instance(worker, instance);
  worker->refuted |= instance->check_result.status == REFUTED;
  if (worker->batch->s->fails_fast &&
      (worker->refuted || (instance->check_result.status == UNKNOWN && !instance->part_width)))
    worker->batch->s->stopped = true;
}

/* An instance of a vector rule in softened floats would mostly be one of the rules for those. */
static bool is_skipped(Worker *worker, const Instance *instance, const TestCase *test_case) {
  bool softens = false, lays_out = false;
  for (size_t i = 0; i < instance->fired.count; i++) {
    softens |= instance->fired.items[i]->rule->kinds == KIND_SOFTEN;
    lays_out |= (instance->fired.items[i]->rule->kinds & KIND_TYPE_ACTIONS) != 0;
  }
  if (worker->wants_legal)
    return lays_out;
  bool is_about_lanes =
      instance->subject->rule->kinds == KIND_SPLIT ||
      (instance->subject->rule->kinds == KIND_LOWER && strchr(test_case->instruction, '<'));
  return softens && is_about_lanes && worker->passed_over++ < MAX_PASSED_OVER;
}

static bool process_test_case(void *data, const TestCase *test_case) {
  Worker *worker = data;
  const Table *real = worker->batch->variants->tables;
  if (worker->batch->s->stopped)
    return true;
  if ((test_case->outcome != TEST_REWRITTEN || test_case->abandoned) &&
      (test_case->outcome != TEST_FAULT || worker->table != real))
    return false;
  Instance instance = {.subject = real->subjects[worker->job->site],
                       .constants = test_case->constants,
                       .part_width = worker->table->part_width,
                       .fired = list_fired_rules(worker->table, test_case->hits)};
  if (instance.subject)
    instance.operation = get_operation_name(real, worker->job->site);
  for (size_t i = 0; !instance.subject && i < instance.fired.count; i++)
    if (is_sought(instance.fired.items[i]) &&
        has_branch(real, instance.fired.items[i], worker->job->site))
      instance.subject = instance.fired.items[i];
  if (!instance.subject || is_skipped(worker, &instance, test_case)) {
    free(instance.fired.items);
    return false;
  }
  record_branches(worker, test_case->hits);
  instance.bits = get_max_value_width(LLVMGetNamedFunction(test_case->before, TEST_FUNCTION));
  instance.check_result = check_test_case(worker, test_case, instance.bits);
  instance.instruction = strdup(test_case->instruction);
  instance.text = strdup(test_case->text);
  if (asprintf(&instance.spec, "%s%s", worker->table->spec, test_case->options) < 0)
    instance.spec = nullptr;
  record_status(worker, &instance);
  APPEND(worker->job->instances, instance);
  /* A constant can make the input always undefined or mask a bug, and a single fragment is merged
   * with no other, so such a proof is not sufficient. */
  worker->has_general |= !instance.constants && !test_case->one_piece;
  return worker->has_general || worker->uncounted++ >= MAX_UNCOUNTED;
}

static unsigned search_test_cases(Worker *worker, Pool pool, uint32_t site, unsigned limit) {
  worker->table = &worker->batch->variants->tables[pool <= POOL_NARROWER ? pool : 0];
  /* The prover does not support the other formats, so they are used only if no other type matches.
   */
  TestOptions options = pools[pool];
  options.ieee_only = pool != POOL_ANY;
  options.assumes_no_undef = true;
  if (!worker->suites[pool])
    worker->suites[pool] = create_test_suite(&worker->table->target->bound, &options);
  return find_test_cases(worker->suites[pool], site, limit, process_test_case, worker);
}

/* More bits or lanes than a rule needs would only test the rules that it leads to. */
static Pool choose_pool(const RuleStatus *subject) {
  unsigned kinds = subject ? subject->rule->kinds : KIND_SPLIT;
  return kinds & (KIND_SPLIT | KIND_COMBINE | KIND_SHRINK) ? POOL_VECTORS
         : kinds & KIND_EXPAND                             ? POOL_PARTS
         : kinds & (KIND_PROMOTE | KIND_VIEW)              ? POOL_WORDS
                                                           : POOL_SMALL;
}

/* A rule's instances are shared out among its opcodes. */
static unsigned get_instance_quota(const ProofSession *session, const Table *table, uint32_t site) {
  unsigned sites = 0;
  for (uint32_t i = 0; i < get_tables(table)->sites_count; i++)
    sites += table->subjects[i] == table->subjects[site];
  if (sites > LARGE_SET)
    return 1 + session->instances_per_rule / sites;
  return MIN_INSTANCES + (session->instances_per_rule - MIN_INSTANCES) / (sites ? sites : 1);
}

static bool lacks_proof(const Worker *worker) {
  const Instances *all = &worker->job->instances;
  for (size_t i = 0; i < worker->retries.count && !worker->refuted && !worker->batch->s->stopped;
       i++) {
    const Instance *instance = &all->items[worker->retries.items[i].index];
    if (instance->check_result.status == TESTED && !instance->part_width &&
        !is_proved_smaller(all, instance))
      return true;
  }
  return false;
}

/* Tries the smallest unproved instances again with more effort, until one stays unproved. */
static void retry_with_higher_limit(Worker *worker) {
  Instances *all = &worker->job->instances;
  for (bool proved = true; proved && lacks_proof(worker);) {
    Instance *smallest = nullptr;
    const Retry *chosen = nullptr;
    for (const Retry *retry = worker->retries.items;
         retry < worker->retries.items + worker->retries.count; retry++) {
      Instance *instance = &all->items[retry->index];
      if (instance->check_result.status == TESTED && !is_proved_smaller(all, instance) &&
          (!smallest || is_simpler(instance, smallest))) {
        smallest = instance;
        chosen = retry;
      }
    }
    if (!chosen)
      return;
    smallest->check_result =
        check_modules(chosen->before, chosen->after, worker->batch->s->effort * INSISTENCE);
    record_status(worker, smallest);
    proved = smallest->check_result.status == PROVED;
  }
}

static void run_job(Worker *worker, Job *job) {
  const Table *tables = worker->batch->variants->tables;
  const RuleStatus *subject = tables->subjects[job->site];
  worker->job = job;
  worker->min_timeout_width = worker->passed_over = worker->uncounted = 0;
  worker->refuted = worker->has_general = false;
  unsigned limit =
      subject ? get_instance_quota(worker->batch->s, tables, job->site) : ARM_INSTANCES;
  /* A forbidden operation comes first on legal types, where no other rule drops its flags. */
  const Tables *rules = get_tables(tables);
  worker->wants_legal = subject && subject->rule->kinds == KIND_LOWER &&
                        rules->operations[rules->sites[job->site].op].matchers[PHASE_FORBID];
  unsigned legal =
      worker->wants_legal ? search_test_cases(worker, POOL_WORDS, job->site, limit + limit / 2) : 0;
  worker->wants_legal = false;
  if (!search_test_cases(worker, choose_pool(subject), job->site,
                         legal ? (limit + 3) / 4 : limit) &&
      !legal)
    search_test_cases(worker, POOL_ANY, job->site,
                      limit < MIN_INSTANCES * 2 ? limit : MIN_INSTANCES * 2);
  if (subject && !worker->refuted && subject->needs_many)
    search_test_cases(worker, POOL_PLAIN, job->site, limit * PLAIN_FACTOR);
  size_t real = job->instances.count;
  for (unsigned i = 1;
       i <= NARROW_TABLES && subject && worker->min_timeout_width && !worker->refuted; i++)
    for (uint32_t site = 0; tables[i].target && site < get_tables(&tables[i])->sites_count; site++)
      if (job->instances.count == real && tables[i].subjects[site] == subject &&
          !strcmp(get_operation_name(&tables[i], site), get_operation_name(tables, job->site)))
        search_test_cases(worker, i, site, NARROW_INSTANCES);
  if (subject && lacks_proof(worker))
    search_test_cases(worker, POOL_TINY, job->site, TINY_INSTANCES);
  if (subject)
    retry_with_higher_limit(worker);
  for (; worker->retries.count; worker->retries.count--) {
    LLVMDisposeModule(worker->retries.items[worker->retries.count - 1].before);
    LLVMDisposeModule(worker->retries.items[worker->retries.count - 1].after);
  }
}

void *run_worker(void *data) {
  Batch *batch = data;
  Worker worker = {.batch = batch, .listed_at = get_thread_seconds()};
  for (size_t i; !batch->s->stopped && (i = batch->next++) < batch->jobs.count;) {
    const Tables *tables = get_tables(batch->variants->tables);
    if (batch->s->shows_progress)
      fprintf(stderr, "\r\033[K%s: %zu of %zu, %.40s", tables->name, i + 1, batch->jobs.count,
              tables->sites[batch->jobs.items[i].site].owner);
    run_job(&worker, &batch->jobs.items[i]);
  }
  for (size_t i = 0; i < COUNT_OF(worker.suites); i++)
    if (worker.suites[i])
      free_test_suite(worker.suites[i]);
  free(worker.retries.items);
  return nullptr;
}
