/* Sparse sets of cells: the per-thread buffers of the grid search. */
#ifndef BREADTH_GRID_TABLE_H
#define BREADTH_GRID_TABLE_H

#include "core/memory.h"
#include "grid/block.h"

/* Entries of a place and some blocks. Each function is told how many: the `depth`. */
typedef struct list {
    place *places;
    block *blocks;
    size_t count, capacity;
} list;

/* A list with one entry a place, found through a hash index. Zeroed, it is empty. */
typedef struct table {
    list list;
    /* Each holds an entry's number plus `base`. Raising the base empties them all at once. */
    uint32_t *index;
    uint32_t base;
    unsigned shift;    /* 64 - log2(slots in the index) */
    size_t index_room; /* the entries that keep it sparse */
} table;

bool list_reserve(run *run, list *list, size_t needed, unsigned depth);
void list_free(run *run, list *list);
uint64_t list_memory(const list *list);

/* From a list of depth 1. The last entry takes its place. */
static inline void list_remove(list *list, size_t entry) {
    list->places[entry] = list->places[--list->count];
    list->blocks[entry] = list->blocks[list->count];
}

bool table_grow(run *run, table *table, size_t needed, unsigned depth);
void table_free(run *run, table *table);
uint64_t table_memory(const table *table);

/* The entry's blocks, or NULL. */
const block *table_find(const table *table, place at, unsigned depth);

/* Adds these cells to those at their place. */
bool table_merge(run *run, table *table, place at, const block *blocks, unsigned depth);

/* Must precede up to `more` calls of table_entry(). */
static inline bool table_reserve(run *run, table *table, size_t more, unsigned depth) {
    size_t needed = table->list.count + more;
    return (needed <= table->list.capacity && needed <= table->index_room) ||
           table_grow(run, table, needed, depth);
}

static inline size_t table_home(const table *table, place at) {
    return at * UINT64_C(0x9e3779b97f4a7c15) >> table->shift;
}

/* The blocks at a place, added empty if it is new. Whether it is new is a coin toss, so nothing
 * branches on that: the entry past the last is made ready, and stale slots lead to it. */
static inline block *table_entry(table *table, place at, unsigned depth) {
    const size_t count = table->list.count;
    place *places = table->list.places;
    block *blocks = table->list.blocks;
    places[count] = at;
    /* In whole vectors: a load cannot be forwarded from narrower stores. */
    for (unsigned i = 0; i < depth; i++)
        *(loose_block *)&blocks[count * depth + i] = (loose_block){0};
    if (count == 0) { /* spares a frontier of one cell the wait for the index */
        table->index[table_home(table, at)] = table->base;
        table->list.count = 1;
        return blocks;
    }
    for (size_t slot = table_home(table, at);; slot = (slot + 1) & (UINT64_MAX >> table->shift)) {
        size_t entry = (uint32_t)(table->index[slot] - table->base);
        entry = entry < count ? entry : count;
        if (__builtin_expect(places[entry] != at, 0)) continue;
        table->index[slot] = table->base + (uint32_t)entry;
        table->list.count = count + (entry == count);
        return blocks + entry * depth;
    }
}

void table_wipe_index(table *table);

static inline void table_clear(table *table) {
    table->base += (uint32_t)table->list.count;
    table->list.count = 0;
    if (table->base > INT32_MAX) table_wipe_index(table);
}

#endif
