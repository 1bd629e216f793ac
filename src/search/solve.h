/* One search from start to finish: its graph, its rounds and its answer. */
#ifndef BREADTH_SEARCH_SOLVE_H
#define BREADTH_SEARCH_SOLVE_H

#include "search/perimeter/perimeter.h"

/* As breadth_space_search(), for a query that may be one of those that the perimeter was made for.
 */
breadth_status solve_query(const breadth_space *space, const breadth_space_query *query,
                           const perimeter *perimeter, const breadth_options *options,
                           breadth_result **result, breadth_error *error);

#endif
