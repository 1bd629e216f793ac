/* A grid of one row or one column needs no flood: its distances follow from where the walls are. */
#ifndef BREADTH_GRID_ENGINE_LINE_H
#define BREADTH_GRID_ENGINE_LINE_H

#include "grid/search.h"

void line_search(grid_search *search);

#endif
