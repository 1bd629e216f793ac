/* Chooses how a query is answered. No other file does. */
#ifndef BREADTH_GRID_PLAN_H
#define BREADTH_GRID_PLAN_H

#include "grid/costs/metric.h"
#include "grid/fields/groups.h"
#include "grid/search.h"

/* Answers the query, unless the run fails or the distances prove too narrow. The loop then has not
 * ended. */
void plan_search(grid_search *search);

/* The same by lengths or costs. */
void plan_weighted(grid_search *search, const metric *metric);

/* Whether a batch's fields are worth computing in groups. */
bool plan_groups(const breadth_grid *grid, size_t queries, grid_overrides overrides);

#endif
