/* The outer wall of a maze, and the gaps in it. */
#ifndef BREADTH_IO_MAZE_BORDER_H
#define BREADTH_IO_MAZE_BORDER_H

#include "io/maze/loader.h"

static inline bool rectangle_holds(breadth_rectangle box, breadth_cell cell) {
    return cell.row >= box.first.row && cell.row <= box.last.row && cell.col >= box.first.col &&
           cell.col <= box.last.col;
}

/* What a walk round a rectangle's edge finds. */
typedef struct border {
    uint64_t gap_count, cells, gap_cells;
    bool has_corner_gap;
    breadth_cell gaps[2]; /* if there are two: the first cell of each, in reading order */
} border;

/* A gap is a run of open cells, or of walls if `gaps_are_open` is false. */
border border_walk(loader *load, breadth_rectangle box, bool gaps_are_open);

/* An opening at a corner is more likely a margin, or an open field, than a way in. */
static inline bool border_has_two_ends(border edge) {
    return edge.gap_count == 2 && !edge.has_corner_gap;
}

/* The smallest rectangle that holds every wall, and how many there are. */
bool border_find_walls(loader *load, breadth_rectangle *box, uint64_t *count);

/* Makes a wall of every cell outside the rectangle. */
bool border_fill_margin(loader *load, breadth_rectangle box);

#endif
