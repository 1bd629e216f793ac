/* Chooses landmarks for a batch of pairs, and keeps the sums from each. estimate.h uses them. */
#ifndef BREADTH_GRID_COSTS_LANDMARKS_H
#define BREADTH_GRID_COSTS_LANDMARKS_H

#include "grid/costs/estimate.h"

/* For queries like this one, in the part of the grid that its starts reach. NULL, with no failure,
 * if they would not help or do not fit. */
landmarks *landmarks_new(run *batch, const breadth_grid *grid, const breadth_grid_query *query);

/* These accept NULL. */
uint64_t landmarks_memory(const landmarks *landmarks);
void landmarks_free(landmarks *landmarks);

#endif
