#include "grid/block_map.h"

/* A collision costs a mispredicted branch, so the index stays mostly empty. */
enum { SLOTS_AN_ENTRY = 8, LEAST_ENTRIES = 16 };

bool block_list_reserve(run *run, block_list *list, size_t needed, unsigned depth) {
    return memory_reserve(run, &list->places, &list->place_room, needed, sizeof(place)) &&
           memory_reserve(run, &list->blocks, &list->block_room, needed * depth, sizeof(block));
}

bool block_list_push(run *run, block_list *list, place at, const block *blocks, unsigned depth) {
    if (!block_list_reserve(run, list, list->count + 1, depth)) return false;
    memcpy(list->blocks + list->count * depth, blocks, depth * sizeof *blocks);
    list->places[list->count++] = at;
    return true;
}

bool block_list_append(run *run, block_list *list, const block_list *more) {
    if (more->count == 0) return true;
    if (!block_list_reserve(run, list, list->count + more->count, 1)) return false;
    memcpy(list->places + list->count, more->places, more->count * sizeof(place));
    memcpy(list->blocks + list->count, more->blocks, more->count * sizeof(block));
    list->count += more->count;
    return true;
}

void block_list_free(run *run, block_list *list) {
    memory_free(run, list->places);
    memory_free(run, list->blocks);
    *list = (struct block_list){0};
}

uint64_t block_list_memory(const block_list *list) {
    return memory_size(list->places) + memory_size(list->blocks);
}

void block_map_wipe_index(block_map *map) {
    memset(map->index, 0, map->index_room * SLOTS_AN_ENTRY * sizeof *map->index);
    map->base = 1;
}

static bool reindex(run *run, block_map *map, size_t needed) {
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
    for (size_t entry = 0; entry < map->list.count; entry++) {
        size_t slot = block_map_home(map, map->list.places[entry]);
        while (index[slot]) slot = (slot + 1) % (room * SLOTS_AN_ENTRY);
        index[slot] = map->base + (uint32_t)entry;
    }
    return true;
}

bool block_map_grow(run *run, block_map *map, size_t needed, unsigned depth) {
    return block_list_reserve(run, &map->list, needed, depth) &&
           (needed <= map->index_room || reindex(run, map, needed));
}

void block_map_free(run *run, block_map *map) {
    block_list_free(run, &map->list);
    memory_free(run, map->index);
    *map = (struct block_map){0};
}

uint64_t block_map_memory(const block_map *map) {
    return block_list_memory(&map->list) + memory_size(map->index);
}

const block *block_map_find(const block_map *map, place at, unsigned depth) {
    if (map->list.count == 0) return NULL;
    for (size_t slot = block_map_home(map, at);; slot = (slot + 1) & (UINT64_MAX >> map->shift)) {
        size_t entry = (uint32_t)(map->index[slot] - map->base);
        if (entry >= map->list.count) return NULL;
        if (map->list.places[entry] == at) return map->list.blocks + entry * depth;
    }
}

bool block_map_merge(run *run, block_map *map, place at, const block *blocks, unsigned depth) {
    if (!block_map_reserve(run, map, 1, depth)) return false;
    block *entry = block_map_entry(map, at, depth);
    for (unsigned i = 0; i < depth; i++) entry[i] = block_or(entry[i], blocks[i]);
    return true;
}
