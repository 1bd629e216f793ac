/* The first try for a pair of cells, with straight moves. */
#ifndef BREADTH_GRID_PAIR_DIRECT_H
#define BREADTH_GRID_PAIR_DIRECT_H

#include "grid/search.h"

/* Looks for a path that never moves away from the goal, near the straight line to it. If it finds
 * none, it has cost time in proportion to that line, and returns false. */
bool direct_search(grid_search *search);

#endif
