#include "engine/support/vector.h"

#include "engine/support/allocator.h"

void *vector_grow(void *items, size_t *capacity, size_t size) {
  *capacity = *capacity ? *capacity * 2 : 64;
  return lathe_reallocate(items, *capacity * size);
}
