/* A binary heap of tiles or cells, with the least key on top. Nothing is ever taken from its
 * middle: a user pushes again with a better key, and skips the stale entry. */
#ifndef BREADTH_GRID_COSTS_HEAP_H
#define BREADTH_GRID_COSTS_HEAP_H

#include "core/memory.h"

#include <math.h>

typedef struct heap_entry {
    double key;
    uint64_t item;
} heap_entry;

typedef struct heap {
    heap_entry *entries;
    size_t count, capacity;
} heap;

static inline double heap_least(const heap *heap) {
    return heap->count ? heap->entries[0].key : INFINITY;
}

static inline void heap_sift_up(heap_entry *entries, size_t hole, heap_entry entry) {
    for (; hole && entry.key < entries[(hole - 1) / 2].key; hole = (hole - 1) / 2)
        entries[hole] = entries[(hole - 1) / 2];
    entries[hole] = entry;
}

/* A failure is left for the run to tell. */
static inline void heap_push(run *run, heap *heap, heap_entry entry) {
    if (memory_reserve(run, &heap->entries, &heap->capacity, heap->count + 1, sizeof entry))
        heap_sift_up(heap->entries, heap->count++, entry);
}

/* The hole sinks all the way, which takes no branch on a key, and the last entry rises from there.
 */
static inline heap_entry heap_pop(heap *heap) {
    heap_entry *entries = heap->entries;
    const heap_entry top = entries[0];
    const size_t count = --heap->count;
    size_t hole = 0;
    for (size_t child = 1; child + 1 < count; hole = child, child = 2 * child + 1) {
        child += entries[child + 1].key < entries[child].key;
        entries[hole] = entries[child];
    }
    if (2 * hole + 2 == count) {
        entries[hole] = entries[count - 1];
        hole = count - 1;
    }
    heap_sift_up(entries, hole, entries[count]);
    return top;
}

/* How many keys are at most `most`. Takes time for those alone. */
static inline size_t heap_count_within(const heap *heap, double most) {
    size_t within = 0;
    for (size_t node = 1; node;) { /* numbered from 1, so the children are 2n and 2n + 1 */
        if (node <= heap->count && heap->entries[node - 1].key <= most) {
            within++;
            node *= 2;
        } else {
            node >>= __builtin_ctzll(~node);
            node += node != 0;
        }
    }
    return within;
}

#endif
