/* Recovers exact levels and paths from what a flood left behind. */
#ifndef BREADTH_GRID_TRACE_H
#define BREADTH_GRID_TRACE_H

#include "grid/answer.h"
#include "grid/flood.h"

/* The lowest level of any target. Of the targets at that level, `cell` is the one nearest to a
 * straight line between the two ends. The targets are blocks of cells that the flood marked in its
 * last round, and it kept a log. */
uint64_t trace_first_reached(const flood *flood, const block_map *targets,
                             const breadth_rectangle ends[2], breadth_cell *cell);

/* Walks from a cell of this exact level to a start of the flood, which has three planes, and
 * returns that start. A step is straight where it can be. The walk is optional. */
breadth_cell trace_back(const flood *flood, breadth_cell cell, uint64_t level, walk *walk,
                        unsigned member);

#endif
