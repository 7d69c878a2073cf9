/* Unit tests of engine/support. */
#undef NDEBUG
#include <assert.h>
#include <stdint.h>
#include <stdlib.h>

#include "engine/support/allocator.h"
#include "engine/support/arena.h"
#include "engine/support/hash_map.h"
#include "engine/support/vector.h"

void *lathe_reallocate(void *memory, size_t size) {
  void *result = realloc(memory, size);
  assert(result);
  return result;
}

/* The sizes cross a chunk, and the threshold for large pages. */
static void test_arena_allocations_are_disjoint(void) {
  static const size_t sizes[] = {1, 7, 8, 9, 32 << 10, 3, 200 << 10, 5, 3 << 20, 1};
  unsigned char *blocks[COUNT_OF(sizes)];
  Arena arena = {};
  for (size_t i = 0; i < COUNT_OF(sizes); i++) {
    blocks[i] = memset(arena_alloc(&arena, sizes[i]), (int)i, sizes[i]);
    assert((uintptr_t)blocks[i] % alignof(uint64_t) == 0);
  }
  for (size_t i = 0; i < COUNT_OF(sizes); i++)
    for (size_t offset = 0; offset < sizes[i]; offset++)
      assert(blocks[i][offset] == i);
  arena_free(&arena);
}

static void test_arena_rewind_reuses_memory(void) {
  Arena arena = {};
  arena_rewind(&arena);
  int *first = NEW(&arena, int, 1);
  *first = 42;
  NEW(&arena, char, 64 << 10);
  arena_rewind(&arena);
  int *second = ZEROED(&arena, int, 1);
  assert(second == first && *second == 0);
  /* This exceeds the second chunk, which the rewind kept. */
  constexpr size_t large_size = 1 << 20;
  const char *large = ZEROED(&arena, char, large_size);
  assert(large[large_size - 1] == 0);
  arena_free(&arena);
}

static void test_vector_keeps_items_when_growing(void) {
  VECTOR(size_t) squares = {};
  for (size_t i = 0; i < 1000; i++)
    APPEND(squares, i * i);
  assert(squares.count == 1000 && squares.capacity >= squares.count);
  for (size_t i = 0; i < squares.count; i++)
    assert(squares.items[i] == i * i);
  free(squares.items);
}

/* Adjacent bytes hash to the same bucket, so these keys also test probing. */
static void test_map_keeps_entries_when_growing(void) {
  static char keys[5001];
  constexpr size_t entry_count = sizeof keys - 1;
  Map map = {};
  assert(!map_get(&map, keys));
  for (size_t i = 0; i < entry_count; i++)
    map_put(&map, &keys[i], &keys[i + 1]);
  for (size_t i = 0; i < entry_count; i++)
    assert(map_get(&map, &keys[i]) == &keys[i + 1]);
  assert(!map_get(&map, &keys[entry_count]));

  map_put(&map, keys, keys);
  assert(map_get(&map, keys) == keys && map.count == entry_count);
  map_free(&map);
}

/* Clearing a nearly empty map also shrinks it. */
static void test_map_clear_removes_entries(void) {
  static char keys[1000];
  Map map = {};
  for (size_t i = 0; i < sizeof keys; i++)
    map_put(&map, &keys[i], keys);
  size_t full_capacity = map.capacity;
  for (size_t i = 1; i < 5; i++) {
    map_clear(&map);
    map_put(&map, &keys[i], keys);
    assert(map.count == 1 && map_get(&map, &keys[i]) && !map_get(&map, &keys[i - 1]));
  }
  assert(map.capacity < full_capacity);
  map_free(&map);
}

int main(void) {
  test_arena_allocations_are_disjoint();
  test_arena_rewind_reuses_memory();
  test_vector_keeps_items_when_growing();
  test_map_keeps_entries_when_growing();
  test_map_clear_removes_entries();
  return 0;
}
