/* The search a cell at a time, on one thread: Dijkstra's, with a small heap. It serves where the
 * frontier is too thin to fill tiles, as in a corridor, and is the vector kernels' scalar twin. */
#ifndef BREADTH_GRID_COSTS_CELLS_H
#define BREADTH_GRID_COSTS_CELLS_H

#include "grid/costs/frontier.h"

typedef struct cell_search {
    cost_frontier *frontier;
    size_t most_cells; /* in the heap; the farther ones beyond that wait as tiles */
    /* Each cell expanded earns 1, and taking a waiting tile apart spends as much as it has cells.
     */
    uint64_t credit;
    uint64_t expanded;
} cell_search;

/* The cell's sum is 0. */
void cells_add_start(cost_frontier *frontier, point cell);

/* Allows a few waiting tiles to be taken apart. */
void cells_resume(cell_search *search);

/* Expands some thousands of cells. False, with none left in the heap, if tiles would now do
 * better or the search is over. */
bool cells_round(cell_search *search);

#endif
