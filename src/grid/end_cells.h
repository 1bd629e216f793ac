/* A query's starts or goals, as a flood's first frontier. */
#ifndef BREADTH_GRID_END_CELLS_H
#define BREADTH_GRID_END_CELLS_H

#include "grid/block_map.h"
#include "grid/query.h"

/* The open cells among a query's starts or goals. */
typedef struct end_cells {
    block_map patches;
    breadth_cell first; /* the first that was given */
    bool several;
    unsigned colours;         /* a bit for each */
    breadth_rectangle bounds; /* of them all */
} end_cells;

/* Replaces them with the open cells among those given. */
bool end_cells_gather(run *run, const breadth_grid *grid, query_ends given, end_cells *ends);

#endif
