/* Maps the pages of a new block in one system call, which is faster than faulting them in. */
#ifndef LATHE_ENGINE_SUPPORT_PAGES_H
#define LATHE_ENGINE_SUPPORT_PAGES_H

#include <stddef.h>

enum {
  PAGE = 4096,
  CHUNK_SIZE = 32 << 10,
  HEAP_STEP = 120 << 10, /* malloc unmaps a larger block when it is freed */
  LARGE_PAGE = 2 << 20,  /* costs about as much as a hundred small ones */
  SMALL_ARENA = 192 << 10,
  SMALLEST_MAP = 64
};

char *align_up(char *address, size_t unit);

/* Returns `memory`, which is about to be filled. It is harmless if the system declines. */
void *prepare_pages(char *memory, size_t size);

void *allocate_pages(size_t size);

#endif
