/* One query on a grid, as the methods that answer it see it. plan.c chooses among those. */
#ifndef BREADTH_GRID_SEARCH_H
#define BREADTH_GRID_SEARCH_H

#include "core/levels.h"
#include "grid/answer.h"
#include "grid/query.h"

typedef enum method_use { WHERE_IT_PAYS, NEVER, ALWAYS } method_use;

/* For tests and benchmarks, which overrule the plan. Usually zeroed. */
typedef struct grid_overrides {
    method_use direct, bound, tree, groups, steps, cells;
    uint64_t narrow_levels; /* if not 0: as if distances of under 8 bytes held only so many */
} grid_overrides;

/* What a search is given besides its query. Zeroed, it is nothing. */
typedef struct grid_context {
    grid_overrides overrides;
    breadth_workspace *workspace; /* takes the place of the query's */
    uint64_t bytes_held;          /* by its batch, which count against its limit */
} grid_context;

typedef struct grid_search {
    run *run;
    const breadth_grid *grid;
    breadth_kernel kernel;
    breadth_grid_query query;
    grid_overrides overrides;
    grid_ends starts, goals;
    breadth_workspace *workspace;
    level_loop loop;
    grid_answer *answer;
} grid_search;

breadth_status grid_search_in(const grid_context *context, const breadth_grid *grid,
                              const breadth_grid_query *query, const breadth_options *options,
                              breadth_result **result, breadth_error *error);

/* Answers the query as if every step cost 1. Its ends have been surveyed. */
void search_by_steps(grid_search *search);

/* The last level that the answer's distances can hold. */
static inline uint64_t search_deepest_distance(const grid_search *search) {
    const distance_field field = search->answer->distances;
    if (!field.values || field.bytes_each == sizeof(int64_t)) return UINT64_MAX;
    const uint64_t narrow = search->overrides.narrow_levels;
    return (narrow ? narrow : UINT64_C(1) << (8 * field.bytes_each - 1)) - 1;
}

#endif
