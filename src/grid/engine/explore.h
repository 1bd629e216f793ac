/* The flood with no goal. */
#ifndef BREADTH_GRID_ENGINE_EXPLORE_H
#define BREADTH_GRID_ENGINE_EXPLORE_H

#include "grid/workspace.h"

/* Goes on until the search ends or fails, or comes to a level that its distances cannot hold. */
void explore_search(grid_search *search, shortcut *shortcut);

#endif
