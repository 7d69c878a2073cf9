/* Work that blocks the first time, as on a lock that was held at the fork. */
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "src/prove/child.h"

static void work(void *data) {
  int *starts = data;
  if (++*starts == 1)
    pause();
}

int main(void) {
  int *starts =
      mmap(NULL, sizeof *starts, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  ChildEnd end = run_in_subprocess(work, starts);
  printf("%s after %d starts\n", end == CHILD_RETURNED ? "returned" : "failed", *starts);
}
