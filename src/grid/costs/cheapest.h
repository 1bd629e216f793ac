/* Answers a query by lengths or costs, with tiles while the frontier is wide and with single cells
 * while it is thin. */
#ifndef BREADTH_GRID_COSTS_CHEAPEST_H
#define BREADTH_GRID_COSTS_CHEAPEST_H

#include "grid/costs/metric.h"
#include "grid/search.h"

/* `most_cells` is the widest frontier that counts as thin: 0 for none, or SIZE_MAX for any. */
void cheapest_search(grid_search *search, const metric *metric, size_t most_cells);

#endif
