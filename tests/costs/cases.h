/* Random grids with costs, and random queries of them. */
#ifndef BREADTH_TESTS_COSTS_CASES_H
#define BREADTH_TESTS_COSTS_CASES_H

#include "grid/search.h"
#include "support/testing.h"

typedef struct cost_case {
    breadth_shape shape;
    uint64_t cells;
    double *values; /* infinity for a wall */
    breadth_grid *grid, *mask;
    breadth_grid_query query;
    breadth_cell starts[4], goals[4];
    breadth_rectangle areas[2];
} cost_case;

breadth_shape random_shape(chance *chance);

/* With a charge of NULL, the grid has only the walls. */
breadth_grid *grid_of_values(breadth_shape shape, const double *values,
                             const breadth_charge *charge);

/* Its query has lengths or costs, and no ends. */
void case_make(cost_case *made, chance *chance, breadth_shape shape);
void case_add_ends(cost_case *made, chance *chance, bool with_goals);
void case_free(cost_case *made);

/* Open, if a few tries find one. */
breadth_cell random_cell(const cost_case *made, chance *chance);

/* Each asserts success. */
breadth_result *search_with(grid_overrides overrides, const breadth_grid *grid,
                            const breadth_grid_query *query, const breadth_options *options);
void assert_verified(const breadth_grid *grid, const breadth_grid_query *query,
                     const breadth_result *result);

/* In every part, and to the last bit. */
void assert_same_results(const breadth_result *a, const breadth_result *b);

#endif
