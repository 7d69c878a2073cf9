#include "engine/support/hash_map.h"

#include <stdlib.h>
#include <string.h>

#include "engine/support/pages.h"

static void map_resize(Map *map, size_t capacity) {
  Map old = *map;
  map->capacity = capacity;
  map->entries =
      memset(allocate_pages(capacity * sizeof(MapEntry)), 0, capacity * sizeof(MapEntry));
  for (size_t i = 0; old.count && i < old.capacity; i++)
    if (old.entries[i].key)
      *map_probe(map, old.entries[i].key) = old.entries[i];
  free(old.entries);
}

void map_put(Map *map, const void *key, void *value) {
  if (map->count * 3 >= map->capacity)
    map_resize(map, map->capacity ? map->capacity * 4 : SMALLEST_MAP);
  MapEntry *entry = map_probe(map, key);
  map->count += !entry->key;
  *entry = (MapEntry){key, value};
}

void map_clear(Map *map) {
  size_t count = map->count;
  map->count = 0;
  if (map->capacity > SMALLEST_MAP && count * 64 < map->capacity)
    map_resize(map, map->capacity / 4);
  else if (count)
    memset(map->entries, 0, map->capacity * sizeof(MapEntry));
}

void map_free(Map *map) { free(map->entries); }
