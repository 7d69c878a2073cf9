#include "engine/support/pages.h"

#include <stdint.h>
#include <sys/mman.h>

#include "engine/support/allocator.h"

char *align_up(char *address, size_t unit) { return address + -(uintptr_t)address % unit; }

void *prepare_pages(char *memory, size_t size) {
  char *pages = align_up(memory, PAGE);
  if (size > CHUNK_SIZE + PAGE)
    madvise(pages, size - (size_t)(pages - memory),
            size >= LARGE_PAGE ? MADV_HUGEPAGE : MADV_POPULATE_WRITE);
  return memory;
}

void *allocate_pages(size_t size) { return prepare_pages(lathe_reallocate(nullptr, size), size); }
