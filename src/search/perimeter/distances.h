/* The states within some steps of a graph's one goal, by class, in a hash table that any number of
 * threads can read. Keys have a fixed width. */
#ifndef BREADTH_SEARCH_PERIMETER_DISTANCES_H
#define BREADTH_SEARCH_PERIMETER_DISTANCES_H

#include "search/graph.h"

enum { NOT_NEAR = UINT8_MAX, MOST_NEAR_STEPS = NOT_NEAR - 2 };

typedef struct distance_table {
    size_t words, slots;
    /* 0 for an empty slot; else a byte of the key's hash, over one more than its steps. Most keys
     * that are absent are seen to be so from this small array alone. */
    _Atomic uint16_t *tags;
    uint64_t *keys;
    unsigned depth;
    uint64_t count, outermost; /* all of its keys, and those at that depth */
} distance_table;

/* With just the goal. Call distances_free() whether or not it succeeds. */
bool distances_begin(run *run, distance_table *table, const graph *graph);
void distances_free(run *run, distance_table *table);

/* What adding a level takes: the successors made, and the bytes besides those of the table. */
uint64_t distances_next_work(const distance_table *table, const graph *graph);
uint64_t distances_next_bytes(const distance_table *table, const graph *graph);

/* Adds a level, on all threads. */
bool distances_deepen(run *run, distance_table *table, const graph *graph);

static inline size_t distances_home(const distance_table *table, uint64_t hash) {
    return (size_t)((hash >> 32) * table->slots >> 32);
}

/* The steps from a canonical key with this key_hash() to the goal, or NOT_NEAR. */
unsigned distances_find(const distance_table *table, const uint64_t *key, uint64_t hash);

#endif
