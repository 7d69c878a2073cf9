#include "engine/commit/heap.h"

#include <stdlib.h>

#include "engine/support/pages.h"

void extend_heap(Heap *heap) {
  size_t size = heap->prepared < HEAP_STEP - CHUNK_SIZE ? heap->prepared + CHUNK_SIZE : HEAP_STEP;
  if (heap->prepared)
    free(allocate_pages(size));
  heap->prepared += size;
}
