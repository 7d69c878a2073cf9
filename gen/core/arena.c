#include "gen/core/arena.h"

#include <stdalign.h>
#include <stdarg.h>
#include <stdio.h>

#include "sys/mman.h"

enum { CHUNK_SIZE = 8 << 20 };

struct Chunk {
  Chunk *next;
  size_t size;
  alignas(8) char bytes[];
};

void extend_arena(Compiler *compiler, size_t size) {
  size_t capacity = ((sizeof(Chunk) + size) / CHUNK_SIZE + 1) * CHUNK_SIZE - sizeof(Chunk);
  Chunk *chunk = mmap(nullptr, sizeof(Chunk) + capacity, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (chunk == MAP_FAILED)
    longjmp(compiler->out_of_memory, 1);
  /* Small pages would cost a third of a compilation. It does not matter if this fails. */
  madvise(chunk, sizeof(Chunk) + capacity, MADV_HUGEPAGE);
  *chunk = (Chunk){compiler->chunks, capacity};
  compiler->chunks = chunk;
  compiler->unused = chunk->bytes;
  compiler->capacity = capacity;
}

void *grow_array(Compiler *compiler, void *items, uint32_t *capacity, size_t size) {
  uint32_t count = *capacity;
  *capacity = count < 4 ? 4 : count * 2;
  void *larger = allocate_bytes(compiler, *capacity * size);
  return count ? memcpy(larger, items, count * size) : larger;
}

char *copy_text(Compiler *compiler, const char *text, size_t length) {
  return memcpy(allocate_bytes(compiler, length + 1), text, length);
}

char *format_text(Compiler *compiler, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  size_t size = (size_t)vsnprintf(nullptr, 0, format, arguments) + 1;
  va_end(arguments);
  char *text = allocate_bytes(compiler, size);
  va_start(arguments, format);
  vsnprintf(text, size, format, arguments);
  va_end(arguments);
  return text;
}

void free_arena(Compiler *compiler) {
  while (compiler->chunks) {
    Chunk *next = compiler->chunks->next;
    munmap(compiler->chunks, sizeof(Chunk) + compiler->chunks->size);
    compiler->chunks = next;
  }
}
