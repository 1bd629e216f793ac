/* Recovers exact levels and paths from what a flood left behind. */
#ifndef BREADTH_GRID_PAIR_TRACE_H
#define BREADTH_GRID_PAIR_TRACE_H

#include "grid/answer.h"
#include "grid/engine/flood.h"
#include "grid/engine/place_map.h"

/* Cells that two floods have both reached. */
typedef struct crossings {
    place_map blocks;
    box windows; /* whose middles hold them */
} crossings;

/* Whether the flood has marked any of these cells of a window's middle, which are as
 * marks_in_middle() gives them. If `found` is not NULL, they are added to it. */
bool trace_crossings(const flood *flood, place window, const uint64_t *middle, crossings *found);

/* The lowest level of any crossing, which the flood reached in its last round. Of those at that
 * level, `cell` is the one nearest to a straight line between the two ends. */
uint64_t trace_first_reached(const flood *flood, const crossings *targets, const box ends[2],
                             point *cell);

/* Walks from a cell of this exact level to a start of the flood, which has three planes, and
 * returns that start. A step is straight where it can be. The walk is optional. */
point trace_back(const flood *flood, point cell, uint64_t level, walk *walk, unsigned member);

#endif
