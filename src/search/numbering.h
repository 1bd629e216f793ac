/* A one-to-one map between a graph's states and the numbers below a count, with which a search can
 * keep a table of bits in place of keys. The graph's keys have a fixed width. */
#ifndef BREADTH_SEARCH_NUMBERING_H
#define BREADTH_SEARCH_NUMBERING_H

#include "search/graph.h"

typedef struct numbering {
    uint64_t count;
    void (*to_numbers)(const graph *graph, const uint64_t *keys, size_t count, uint64_t *numbers);
    void (*to_keys)(const graph *graph, const uint64_t *numbers, size_t count, uint64_t *keys);
} numbering;

#endif
