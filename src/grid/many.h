/* Many queries of one grid. */
#ifndef BREADTH_GRID_MANY_H
#define BREADTH_GRID_MANY_H

#include "grid/search.h"

breadth_status grid_search_many_with(grid_overrides overrides, const breadth_grid *grid,
                                     const breadth_grid_query *queries, size_t count,
                                     const breadth_batch *batch, const breadth_options *options,
                                     breadth_error *error);

#endif
