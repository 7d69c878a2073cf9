/* A bump allocator. A zeroed Arena is empty. */
#ifndef LATHE_ENGINE_SUPPORT_ARENA_H
#define LATHE_ENGINE_SUPPORT_ARENA_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct ArenaChunk ArenaChunk;

typedef struct {
  char *next, *end;
  ArenaChunk *first, *current;
  size_t used; /* in whole chunks */
} Arena;

#define NEW(arena, type, count) ((type *)arena_alloc(arena, sizeof(type) * (size_t)(count)))

#define ZEROED(arena, type, count)                                                                 \
  ((type *)memset(NEW(arena, type, count), 0, sizeof(type) * (size_t)(count)))

/* The slow path of arena_alloc. */
__attribute__((cold)) void *arena_extend(Arena *arena, size_t size);

/* Frees every allocation, and keeps the chunks for reuse. */
void arena_rewind(Arena *arena);

void arena_free(Arena *arena);

/* Returns `size` bytes that are not zeroed. */
static inline void *arena_alloc(Arena *arena, size_t size) {
  size = (size + 7) & ~(size_t)7;
  if (size >= (uintptr_t)arena->end - (uintptr_t)arena->next)
    return arena_extend(arena, size);
  arena->next += size;
  return arena->next - size;
}

#endif
