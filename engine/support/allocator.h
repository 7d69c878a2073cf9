/* The heap allocator of all the containers. */
#ifndef LATHE_ENGINE_SUPPORT_ALLOCATOR_H
#define LATHE_ENGINE_SUPPORT_ALLOCATOR_H

#include <stddef.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* As realloc, but never returns nullptr: running out of memory goes to the handler of the host
 * LLVM. The bindings define it. */
void *lathe_reallocate(void *memory, size_t size);

/* As calloc, but never returns nullptr. */
static inline void *allocate_zeroed(size_t count, size_t size) {
  return memset(lathe_reallocate(nullptr, (count + 1) * size), 0, (count + 1) * size);
}

#endif
