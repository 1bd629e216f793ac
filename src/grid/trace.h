/* Recovers exact levels and paths from what a flood left behind. */
#ifndef BREADTH_GRID_TRACE_H
#define BREADTH_GRID_TRACE_H

#include "grid/answer.h"

/* The lowest level of any target, and the first such target in reading order. The targets are
 * blocks of cells that the flood marked in its last round, and it kept a trail. */
uint64_t trace_first_reached(const flood *flood, const table *targets, breadth_cell *cell);

/* Where the moves of a walk go, if the answer keeps a path. */
typedef struct path_writer {
    grid_answer *answer;
    uint64_t step;  /* the walk begins this many steps along the path */
    bool backwards; /* it heads for the path's start */
} path_writer;

/* Walks from a cell of this exact level to a start of the flood, which has three planes, and
 * returns that start. */
breadth_cell trace_back(const flood *flood, breadth_cell cell, uint64_t level, path_writer writer);

#endif
