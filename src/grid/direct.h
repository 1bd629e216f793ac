/* The first try for a pair. */
#ifndef BREADTH_GRID_DIRECT_H
#define BREADTH_GRID_DIRECT_H

#include "grid/strategy.h"

/* Looks for a path that never moves away from the goal, near the straight line to it. If it finds
 * none, it has cost time in proportion to that line, and returns false. */
bool direct_search(grid_search *search);

#endif
