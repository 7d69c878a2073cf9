/* usage: threads MODULE SPEC...
 * Threads share each target while they also load their own, and all get the same output. */
#include <pthread.h>

#include "client.h"

enum { THREADS = 4, ROUNDS = 3 };

typedef struct {
  const char *path, *spec;
  const LatheTarget *shared;
  pthread_barrier_t *start;
  char *output;
} Job;

static char *rewrite(const LatheTarget *target, const char *path) {
  LLVMContextRef context = LLVMContextCreate();
  LLVMModuleRef module = read_module(context, path);
  Heard heard = {0};
  bool changed;
  lathe_verify(target, module, hear, &heard);
  EXPECT(lathe_apply(target, module, &changed, hear, &heard) == LATHE_OK && changed);
  EXPECT(is_valid(module));
  char *output = LLVMPrintModuleToString(module);
  LLVMContextDispose(context);
  return output;
}

static void *work(void *data) {
  Job *job = data;
  pthread_barrier_wait(job->start);
  job->output = rewrite(job->shared, job->path);
  LatheTarget *own = load(job->spec);
  for (int i = 0; i < ROUNDS; i++) {
    char *again = rewrite(i ? job->shared : own, job->path);
    EXPECT(equal(again, job->output));
    LLVMDisposeMessage(again);
  }
  lathe_dispose(own);
  return NULL;
}

/* The target is first used by all threads at once, so that anything it fills in late would race. */
static void share(const char *path, const char *spec) {
  LatheTarget *target = load(spec);
  pthread_barrier_t start;
  pthread_t threads[THREADS];
  Job jobs[THREADS];
  EXPECT(!pthread_barrier_init(&start, NULL, THREADS));
  for (int i = 0; i < THREADS; i++) {
    jobs[i] = (Job){path, spec, target, &start, NULL};
    EXPECT(!pthread_create(&threads[i], NULL, work, &jobs[i]));
  }
  for (int i = 0; i < THREADS; i++)
    EXPECT(!pthread_join(threads[i], NULL));
  char *alone = rewrite(target, path);
  for (int i = 0; i < THREADS; i++) {
    EXPECT(equal(jobs[i].output, alone));
    LLVMDisposeMessage(jobs[i].output);
  }
  LLVMDisposeMessage(alone);
  pthread_barrier_destroy(&start);
  lathe_dispose(target);
}

int main(int argc, char **argv) {
  EXPECT(argc > 2);
  for (int i = 2; i < argc; i++)
    share(argv[1], argv[i]);
  return 0;
}
