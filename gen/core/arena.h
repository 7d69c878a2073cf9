/* Zeroed memory that lives as long as the compiler. */
#ifndef LATHE_GEN_CORE_ARENA_H
#define LATHE_GEN_CORE_ARENA_H

#include "gen/core/compiler.h"

/* Appends to an ARRAY. `item` must not append to the same array. */
#define PUSH(c, array, item)                                                                       \
  ((array).count == (array).capacity ? (array).items = grow_array(c, (array).items, &(array).capacity, sizeof(*(array).items)) : nullptr,      \
   (array).items[(array).count++] = (item))

void extend_arena(Compiler *compiler, size_t size);

static inline void *allocate_bytes(Compiler *compiler, size_t size) {
  size = (size + 7) & ~(size_t)7;
  if (size >= compiler->capacity)
    extend_arena(compiler, size);
  compiler->capacity -= size;
  return (compiler->unused += size) - size;
}

void *grow_array(Compiler *compiler, void *items, uint32_t *capacity, size_t size);
char *copy_text(Compiler *compiler, const char *text, size_t length);
__attribute__((format(printf, 2, 3))) char *format_text(Compiler *compiler, const char *format,
                                                        ...);
void free_arena(Compiler *compiler);

#endif
