#include "engine/support/arena.h"

#include <stdlib.h>

#include "engine/support/allocator.h"
#include "engine/support/pages.h"

struct ArenaChunk {
  ArenaChunk *next;
  char *bytes;
  size_t size;
};

static ArenaChunk *create_chunk(size_t size, size_t unit, ArenaChunk *next) {
  size += -size % unit;
  ArenaChunk *chunk = lathe_reallocate(nullptr, sizeof *chunk + unit + size);
  *chunk = (ArenaChunk){next, prepare_pages(align_up((char *)(chunk + 1), unit), size), size};
  return chunk;
}

void *arena_extend(Arena *arena, size_t size) {
  ArenaChunk **link = arena->current ? &arena->current->next : &arena->first;
  if (!*link || (*link)->size < size)
    *link = create_chunk(size + CHUNK_SIZE + arena->used / 4,
                         arena->used < SMALL_ARENA ? sizeof(uint64_t) : LARGE_PAGE, *link);
  arena->current = *link;
  arena->used += arena->current->size;
  arena->next = arena->current->bytes + size;
  arena->end = arena->current->bytes + arena->current->size;
  return arena->current->bytes;
}

void arena_rewind(Arena *arena) {
  ArenaChunk *first = arena->first;
  if (first)
    *arena = (Arena){first->bytes, first->bytes + first->size, first, first, first->size};
}

void arena_free(Arena *arena) {
  for (ArenaChunk *next; arena->first; arena->first = next) {
    next = arena->first->next;
    free(arena->first);
  }
}
