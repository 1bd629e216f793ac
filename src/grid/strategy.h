/* One query on a grid, as the strategies that answer it see it. */
#ifndef BREADTH_GRID_STRATEGY_H
#define BREADTH_GRID_STRATEGY_H

#include "core/levels.h"
#include "grid/answer.h"
#include "grid/query.h"
#include "grid/workspace.h"

typedef enum strategy_use { WHERE_IT_PAYS, NEVER, ALWAYS } strategy_use;

/* What the library decides for itself, and tests and benchmarks decide otherwise. Usually zeroed.
 */
typedef struct grid_tactics {
    strategy_use direct, bound, tree, tables;
    uint64_t narrow_levels; /* if not 0: as if distances of under 8 bytes held only so many */
} grid_tactics;

typedef struct grid_search {
    run *run;
    const breadth_grid *grid;
    const kernel *kernel;
    breadth_grid_query query;
    grid_tactics tactics;
    const end_cells *starts, *goals;
    breadth_workspace *workspace;
    level_loop loop;
    grid_answer *answer;
} grid_search;

static inline flood_setup search_flood_setup(const grid_search *search, uint64_t end_level) {
    return (flood_setup){.run = search->run,
                         .kernel = search->kernel,
                         .grid = search->grid,
                         .moves = search->query.moves,
                         .planes = PLANES_TO_SEARCH,
                         .end_level = end_level};
}

/* The first level that the answer's distances cannot hold. */
static inline uint64_t search_distances_end(const grid_search *search) {
    const distance_field field = search->answer->distances;
    if (!field.values || field.bytes_each == sizeof(int64_t)) return UINT64_MAX;
    return search->tactics.narrow_levels ? search->tactics.narrow_levels
                                         : distances_end_level(field.bytes_each);
}

#endif
