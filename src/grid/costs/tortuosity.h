/* Geodesic tortuosity and porosity, from a search that starts at a grid's first face. */
#ifndef BREADTH_GRID_COSTS_TORTUOSITY_H
#define BREADTH_GRID_COSTS_TORTUOSITY_H

#include "grid/search.h"

/* Gives the cell's sum, which is infinity if it was not reached. */
typedef double sum_reader(const void *context, point cell);

/* Gives the answer all but the spanning porosity, while the search still has its sums. */
void tortuosity_measure(grid_search *search, sum_reader *read, const void *context);

/* Gives it that, by two more searches. */
void tortuosity_count_spanning(grid_search *search);

#endif
