/* What follows from the distances: each cell's step towards a nearest start, and which that is. */
#ifndef BREADTH_GRID_FIELDS_H
#define BREADTH_GRID_FIELDS_H

#include "grid/strategy.h"

/* Gives the answer those that the query wants. */
bool fields_derive(grid_search *search);

#endif
