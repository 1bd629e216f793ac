/* Boost.Graph's breadth-first search. */
#ifndef BREADTH_BENCH_BASELINES_BOOST_GRID_H
#define BREADTH_BENCH_BASELINES_BOOST_GRID_H

#include "baselines/textbook_grid.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Explores from the first start, on a compressed sparse row graph whose building is not timed. */
trial boost_grid_search(const byte_grid *grid, const breadth_grid_query *query);

#ifdef __cplusplus
}
#endif

#endif
