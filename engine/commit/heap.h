/* Prepares heap pages for LLVM's allocations. Faulting them in one by one would take a tenth of
 * a run, so a block is allocated, mapped at once, and freed for LLVM to reuse. */
#ifndef LATHE_ENGINE_COMMIT_HEAP_H
#define LATHE_ENGINE_COMMIT_HEAP_H

#include <stddef.h>

/* An estimate of what LLVM has allocated for the engine, in bytes. */
typedef struct {
  size_t used, prepared;
} Heap;

void extend_heap(Heap *heap);

/* `size` is an estimate of what LLVM is about to allocate. */
static inline void reserve_heap(Heap *heap, size_t size) {
  if ((heap->used += size) > heap->prepared)
    extend_heap(heap);
}

#endif
