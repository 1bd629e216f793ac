/* Some words for each of a sparse set of places. Each function is told how many. */
#ifndef BREADTH_GRID_ENGINE_PLACE_MAP_H
#define BREADTH_GRID_ENGINE_PLACE_MAP_H

#include "grid/engine/word_list.h"
#include "grid/storage/bitmap.h"

/* Zeroed, it is empty. */
typedef struct place_map {
    word_list places, values;
    /* A hash index. Each slot holds an entry's number plus `base`, so raising that empties all. */
    uint32_t *index;
    uint32_t base;
    unsigned shift;    /* 64 - log2(slots) */
    size_t index_room; /* the entries that keep it sparse */
} place_map;

static inline size_t place_hash(place at, unsigned shift) {
    return at * UINT64_C(0x9e3779b97f4a7c15) >> shift;
}

/* Must precede up to `more` calls of place_map_entry(). */
bool place_map_reserve(run *run, place_map *map, size_t more, unsigned words);

/* The entry's words, or NULL. */
const uint64_t *place_map_find(const place_map *map, place at, unsigned words);

void place_map_clear(place_map *map);
void place_map_free(run *run, place_map *map);
uint64_t place_map_memory(const place_map *map);

/* The words at a place, which are added as zeros if it is new. Whether it is new is a coin toss, so
 * nothing branches on that: the entry past the last is made ready, and stale slots lead to it. */
static inline uint64_t *place_map_entry(place_map *map, place at, unsigned words) {
    typedef uint64_t four __attribute__((vector_size(32), may_alias));
    const size_t count = map->places.count;
    place *places = map->places.words;
    uint64_t *values = map->values.words;
    places[count] = at;
#pragma GCC unroll 16
    for (unsigned i = 0; i < words; i += 4) *(four *)(values + count * words + i) = (four){0};
    for (size_t slot = place_hash(at, map->shift);;
         slot = (slot + 1) & (UINT64_MAX >> map->shift)) {
        const size_t entry = least_of((uint32_t)(map->index[slot] - map->base), count);
        if (__builtin_expect(places[entry] != at, 0)) continue;
        map->index[slot] = map->base + (uint32_t)entry;
        map->places.count = count + (entry == count);
        return values + entry * words;
    }
}

#endif
