/* Sparse sets of cells: the per-thread buffers of the grid search. */
#ifndef BREADTH_GRID_BLOCK_MAP_H
#define BREADTH_GRID_BLOCK_MAP_H

#include "core/memory.h"
#include "grid/block.h"

/* Entries of a place and some blocks. Each function is told how many: the `depth`. */
typedef struct block_list {
    place *places;
    block *blocks;
    size_t place_room, block_room;
    size_t count; /* last, so that a copy of the list loads it alone, as it was just stored */
} block_list;

/* A list with one entry a place, found through a hash index. Zeroed, it is empty. */
typedef struct block_map {
    block_list list;
    /* Each holds an entry's number plus `base`. Raising the base empties them all at once. */
    uint32_t *index;
    uint32_t base;
    unsigned shift;    /* 64 - log2(slots in the index) */
    size_t index_room; /* the entries that keep it sparse */
} block_map;

bool block_list_reserve(run *run, block_list *list, size_t needed, unsigned depth);
void block_list_free(run *run, block_list *list);
uint64_t block_list_memory(const block_list *list);

bool block_list_push(run *run, block_list *list, place at, const block *blocks, unsigned depth);

/* For lists of depth 1. */
bool block_list_append(run *run, block_list *list, const block_list *more);

/* The last entry takes its place. */
static inline void block_list_remove(block_list *list, size_t entry, unsigned depth) {
    list->places[entry] = list->places[--list->count];
    for (unsigned i = 0; i < depth; i++)
        list->blocks[entry * depth + i] = list->blocks[list->count * depth + i];
}

static inline void block_list_swap(block_list *a, block_list *b) {
    const block_list was_a = *a;
    *a = *b;
    *b = was_a;
}

bool block_map_grow(run *run, block_map *map, size_t needed, unsigned depth);
void block_map_free(run *run, block_map *map);
uint64_t block_map_memory(const block_map *map);

/* The entry's blocks, or NULL. */
const block *block_map_find(const block_map *map, place at, unsigned depth);

/* Adds these cells to those at their place. */
bool block_map_merge(run *run, block_map *map, place at, const block *blocks, unsigned depth);

/* Must precede up to `more` calls of block_map_entry(). */
static inline bool block_map_reserve(run *run, block_map *map, size_t more, unsigned depth) {
    size_t needed = map->list.count + more;
    return (needed <= map->list.place_room && needed * depth <= map->list.block_room &&
            needed <= map->index_room) ||
           block_map_grow(run, map, needed, depth);
}

static inline size_t block_map_home(const block_map *map, place at) {
    return at * UINT64_C(0x9e3779b97f4a7c15) >> map->shift;
}

/* The blocks at a place, added empty if it is new. Whether it is new is a coin toss, so nothing
 * branches on that: the entry past the last is made ready, and stale slots lead to it. */
static inline block *block_map_entry(block_map *map, place at, unsigned depth) {
    const size_t count = map->list.count;
    place *places = map->list.places;
    block *blocks = map->list.blocks;
    places[count] = at;
    /* In whole vectors: a load cannot be forwarded from narrower stores. */
    for (unsigned i = 0; i < depth; i++)
        *(loose_block *)&blocks[count * depth + i] = (loose_block){0};
    if (count == 0) { /* spares a frontier of one cell the wait for the index */
        map->index[block_map_home(map, at)] = map->base;
        map->list.count = 1;
        return blocks;
    }
    for (size_t slot = block_map_home(map, at);; slot = (slot + 1) & (UINT64_MAX >> map->shift)) {
        size_t entry = (uint32_t)(map->index[slot] - map->base);
        entry = entry < count ? entry : count;
        if (__builtin_expect(places[entry] != at, 0)) continue;
        map->index[slot] = map->base + (uint32_t)entry;
        map->list.count = count + (entry == count);
        return blocks + entry * depth;
    }
}

void block_map_wipe_index(block_map *map);

static inline void block_map_clear(block_map *map) {
    map->base += (uint32_t)map->list.count;
    map->list.count = 0;
    if (map->base > INT32_MAX) block_map_wipe_index(map);
}

/* After entries have been removed from a copy of its list. It can then be read, but must be cleared
 * before anything is added or found. */
static inline void block_map_shrink(block_map *map, size_t count) {
    map->base += (uint32_t)(map->list.count - count);
    map->list.count = count;
}

/* Empties the map into a list, whose memory it takes in exchange. */
static inline void block_map_take(block_map *map, block_list *into) {
    const size_t count = map->list.count;
    block_map_clear(map);
    block_list_swap(&map->list, into);
    map->list.count = 0;
    into->count = count;
}

#endif
