/* A grid of one row or one column needs no flood: its distances follow from where the walls are. */
#ifndef BREADTH_GRID_LINE_H
#define BREADTH_GRID_LINE_H

#include "grid/strategy.h"

/* Answers any query. False as for explore_search(). */
bool line_search(grid_search *search);

#endif
