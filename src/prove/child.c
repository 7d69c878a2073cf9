#include "src/prove/child.h"

#include <errno.h>
#include <signal.h>
#include <stdbool.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CPU_SECONDS = 10, FIRST_WALL_SECONDS = 12, MOST_WALL_SECONDS = 900 };

/* Returns the child's status, as waitpid gives it. */
static int run_once(void (*work)(void *data), void *data, unsigned wall_seconds) {
  pid_t child = fork();
  if (!child) {
    close(STDOUT_FILENO);
    close(STDERR_FILENO);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    setrlimit(RLIMIT_CPU, &(struct rlimit){CPU_SECONDS, CPU_SECONDS + 1});
    alarm(wall_seconds);
    work(data);
    _exit(0);
  }
  int status = -1;
  while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR)
    continue;
  return status;
}

static bool was_killed_by(int status, int signal) {
  return WIFSIGNALED(status) && WTERMSIG(status) == signal;
}

/* A child waits for ever on a lock that another thread held at the fork, so one that runs out of
 * wall time is started again. It gets longer each time, in case the machine is only busy. */
ChildEnd run_in_subprocess(void (*work)(void *data), void *data) {
  for (unsigned seconds = FIRST_WALL_SECONDS; seconds <= MOST_WALL_SECONDS; seconds *= 4) {
    int status = run_once(work, data, seconds);
    if (!was_killed_by(status, SIGALRM))
      return was_killed_by(status, SIGXCPU) ? CHILD_TIMED_OUT
             : status                       ? CHILD_FAILED
                                            : CHILD_RETURNED;
  }
  return CHILD_TIMED_OUT;
}
