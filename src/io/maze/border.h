/* What the edge of a pictured maze says about its ends. */
#ifndef BREADTH_IO_MAZE_BORDER_H
#define BREADTH_IO_MAZE_BORDER_H

#include "core/run.h"

#include <breadth/grid.h>

typedef struct box {
    breadth_cell first, last; /* both inside */
} box;

static inline bool box_is_empty(box box) { return box.first.row > box.last.row; }

static inline bool box_holds(box box, breadth_cell cell) {
    return cell.row >= box.first.row && cell.row <= box.last.row && cell.col >= box.first.col &&
           cell.col <= box.last.col;
}

bool border_is_open(const breadth_grid *grid, box box);

/* True if two sides of the box have one gap each and the others none. Gives each gap's first
 * cell, in reading order. */
bool border_find_gaps(const breadth_grid *grid, box box, breadth_cell gaps[2]);

/* The smallest box that holds every wall. False if the run fails. */
bool border_find_walls(run *run, const breadth_grid *grid, box *walls);

#endif
