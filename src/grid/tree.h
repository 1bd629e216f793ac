/* Exploring a perfect maze, whose frontier is too thin for threads to share by levels.
 *
 * In a tree there is one way to each cell, so the order of the search cannot change a distance. The
 * unit of work is then a branch: a cell where the maze enters a tile, and its level. Flooding the
 * tile from there gives the branches that leave it, and any thread may take any of those at any
 * time. Nothing is marked, since no branch turns back through its own entrance. If the search ends,
 * that proves that there was just one way into each piece of each tile, so every level is exact. A
 * loop would keep it going, which shows when it has counted more cells than the grid has. */
#ifndef BREADTH_GRID_TREE_H
#define BREADTH_GRID_TREE_H

#include "grid/strategy.h"

typedef enum tree_outcome {
    NOT_A_TREE,  /* or too deep for the distances; nothing has changed */
    TREE_SPOILT, /* the same, but found late: the distances are now wrong */
    TREE_DONE    /* the query is answered, or the run has failed */
} tree_outcome;

/* For a query with one start, straight moves and no limit. The loop may have counted some levels
 * already, and is given the rest. */
tree_outcome tree_search(grid_search *search);

#endif
