/* A flood's frontier between plans, in the parts that its tasks left. */
#ifndef BREADTH_GRID_FRONTIER_H
#define BREADTH_GRID_FRONTIER_H

#include "grid/block_map.h"

/* Some of a frontier. Two parts may both have a patch, each with some of its cells. */
typedef struct frontier_part {
    _Alignas(CACHE_LINE) block_list patches;
    int64_t least_slant, greatest_slant; /* see bands.h */
} frontier_part;

typedef struct frontier {
    frontier_part *parts;
    size_t count, room;
} frontier;

/* Sets the number of parts. Those that are new to it are empty. */
bool frontier_resize(run *run, frontier *frontier, size_t count);
void frontier_free(run *run, frontier *frontier);
uint64_t frontier_memory(const frontier *frontier);

#endif
