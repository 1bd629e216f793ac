/* The entry point: checks a query and picks its strategy. */
#ifndef BREADTH_GRID_SEARCH_H
#define BREADTH_GRID_SEARCH_H

#include "grid/strategy.h"

/* The workspace is optional, and takes the place of the query's. */
breadth_status grid_search_with(grid_tactics tactics, breadth_workspace *workspace,
                                const breadth_grid *grid, const breadth_grid_query *query,
                                const breadth_options *options, breadth_result **result,
                                breadth_error *error);

#endif
