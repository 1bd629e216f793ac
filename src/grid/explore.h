/* The search with no goal. */
#ifndef BREADTH_GRID_EXPLORE_H
#define BREADTH_GRID_EXPLORE_H

#include "grid/strategy.h"

/* Floods from the starts until nothing is left or max_steps is reached. It gives up, and returns
 * false, at a level that the answer's distances cannot hold. */
bool explore_search(grid_search *search);

#endif
