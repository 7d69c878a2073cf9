/* A growable array. A zeroed one is empty; free its `items`. */
#ifndef LATHE_ENGINE_SUPPORT_VECTOR_H
#define LATHE_ENGINE_SUPPORT_VECTOR_H

#include <stddef.h>

#define VECTOR(type)                                                                               \
  struct {                                                                                         \
    type *items;                                                                                   \
    size_t count, capacity;                                                                        \
  }

/* `item` must not append to the same vector. */
#define APPEND(vector, item)                                                                       \
  ((vector).count == (vector).capacity                                                             \
       ? (vector).items = vector_grow((vector).items, &(vector).capacity, sizeof(*(vector).items)) \
       : nullptr,                                                                                     \
   (vector).items[(vector).count++] = (item))

__attribute__((cold)) void *vector_grow(void *items, size_t *capacity, size_t size);

#endif
