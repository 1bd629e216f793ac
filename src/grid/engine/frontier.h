/* A flood's frontier between turns, in the parts that its regions have left. */
#ifndef BREADTH_GRID_ENGINE_FRONTIER_H
#define BREADTH_GRID_ENGINE_FRONTIER_H

#include "grid/engine/word_list.h"
#include "grid/storage/bitmap.h"

/* Two parts may both have a window. */
typedef struct frontier_part {
    _Alignas(CACHE_LINE) word_list windows;
    int64_t least_slant, greatest_slant; /* see regions.h */
} frontier_part;

typedef struct frontier {
    frontier_part *parts;
    size_t count, room;
} frontier;

/* Sets the number of parts, and empties them. */
bool frontier_reset(run *run, frontier *frontier, size_t count);
uint64_t frontier_windows(const frontier *frontier);
void frontier_free(run *run, frontier *frontier);
uint64_t frontier_memory(const frontier *frontier);

#endif
