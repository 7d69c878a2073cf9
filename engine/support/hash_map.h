/* A hash map from pointers to pointers. */
#ifndef LATHE_ENGINE_SUPPORT_HASH_MAP_H
#define LATHE_ENGINE_SUPPORT_HASH_MAP_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
  const void *key;
  void *value;
} MapEntry;

/* A zeroed Map is empty. Its order is never visible, so output does not depend on addresses. */
typedef struct {
  MapEntry *entries;
  size_t count, capacity;
} Map;

void map_put(Map *map, const void *key, void *value);

/* Also shrinks a map that is nearly empty, so that clearing stays cheap after one large function.
 */
void map_clear(Map *map);

void map_free(Map *map);

static inline MapEntry *map_probe(const Map *map, const void *key) {
  size_t mask = map->capacity - 1;
  /* Keys in one page stay near one another, since they tend to be asked for together. */
  uintptr_t page = (uintptr_t)key >> 12;
  size_t i = (size_t)((page * 0x9e3779b97f4a7c15U >> 32) + ((uintptr_t)key >> 4)) & mask;
  while (map->entries[i].key != key && map->entries[i].key)
    i = (i + 1) & mask;
  return &map->entries[i];
}

static inline void *map_get(const Map *map, const void *key) {
  return map->count ? map_probe(map, key)->value : nullptr;
}

#endif
