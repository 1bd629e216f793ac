/* Answers a query by lengths with the search by unit steps, where all steps are equally long. */
#ifndef BREADTH_GRID_COSTS_EQUAL_STEPS_H
#define BREADTH_GRID_COSTS_EQUAL_STEPS_H

#include "grid/costs/metric.h"
#include "grid/search.h"

/* Whether any square of four cells is open. If none is, every diagonal move would cut a corner. */
bool grid_has_open_square(const breadth_grid *grid);

/* Only straight moves are possible, and each costs `length`. */
void equal_steps_search(grid_search *search, const metric *metric, double length);

#endif
