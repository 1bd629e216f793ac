#include "grid/engine/place_map.h"

/* A collision costs a mispredicted branch, so the index stays mostly empty. */
enum { SLOTS_AN_ENTRY = 8, LEAST_ENTRIES = 16 };

static bool reindex(run *run, place_map *map, size_t needed) {
    size_t room = LEAST_ENTRIES;
    while (room < needed) room *= 2;
    if (room > INT32_MAX)
        return run_fail(run, BREADTH_OUT_OF_MEMORY, "ran out of room for the frontier");
    uint32_t *index = memory_zeroed(run, room * SLOTS_AN_ENTRY, sizeof *index);
    if (!index) return false;
    memory_free(run, map->index);
    map->index = index;
    map->index_room = room;
    map->shift = 64 - (unsigned)__builtin_ctzll(room * SLOTS_AN_ENTRY);
    map->base = 1;
    for (size_t entry = 0; entry < map->places.count; entry++) {
        size_t slot = place_hash(map->places.words[entry], map->shift);
        while (index[slot]) slot = (slot + 1) % (room * SLOTS_AN_ENTRY);
        index[slot] = map->base + (uint32_t)entry;
    }
    return true;
}

bool place_map_reserve(run *run, place_map *map, size_t more, unsigned words) {
    const size_t needed = map->places.count + more;
    return word_list_reserve(run, &map->places, needed) &&
           word_list_reserve(run, &map->values, needed * words) &&
           (needed <= map->index_room || reindex(run, map, needed));
}

const uint64_t *place_map_find(const place_map *map, place at, unsigned words) {
    if (map->places.count == 0) return NULL;
    for (size_t slot = place_hash(at, map->shift);;
         slot = (slot + 1) & (UINT64_MAX >> map->shift)) {
        const size_t entry = (uint32_t)(map->index[slot] - map->base);
        if (entry >= map->places.count) return NULL;
        if (map->places.words[entry] == at) return map->values.words + entry * words;
    }
}

void place_map_clear(place_map *map) {
    map->base += (uint32_t)map->places.count;
    map->places.count = 0;
    if (map->base <= INT32_MAX) return;
    memset(map->index, 0, map->index_room * SLOTS_AN_ENTRY * sizeof *map->index);
    map->base = 1;
}

void place_map_free(run *run, place_map *map) {
    word_list_free(run, &map->places);
    word_list_free(run, &map->values);
    memory_free(run, map->index);
    *map = (place_map){0};
}

uint64_t place_map_memory(const place_map *map) {
    return memory_size(map->places.words) + memory_size(map->values.words) +
           memory_size(map->index);
}
