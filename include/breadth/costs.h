/* Cheapest paths: true lengths, and grids whose cells have costs.
 *
 * A step costs its length times its charge. Sums are doubles, and the same to the last bit at every
 * thread count and on every CPU. A sum that overflows is BREADTH_INVALID. Such a search cannot have
 * max_steps, distance_bytes or BREADTH_WANT_LEVELS; its steps are those of the path that it found,
 * and its depth is 0. */
#ifndef BREADTH_COSTS_H
#define BREADTH_COSTS_H

#include <breadth/grid.h>

typedef enum breadth_charge {
    BREADTH_CHARGE_ENTER = 0, /* the cost of the cell that a step enters */
    BREADTH_CHARGE_MEAN = 1   /* the mean of its two cells' */
} breadth_charge;

/* Some programs write 0 for a wall, and some for a free step. */
typedef enum breadth_zero {
    BREADTH_ZERO_REFUSED = 0,
    BREADTH_ZERO_WALL = 1,
    BREADTH_ZERO_FREE = 2
} breadth_zero;

/* How values become costs. One that is negative, infinite or NaN is always a wall. */
typedef struct breadth_cost_rule {
    breadth_charge charge;
    breadth_zero zero;
} breadth_cost_rule;

/* In this machine's byte order. A float has 2, 4 or 8 bytes. */
typedef enum breadth_number_kind {
    BREADTH_UNSIGNED = 0,
    BREADTH_SIGNED = 1,
    BREADTH_FLOAT = 2
} breadth_number_kind;

/* Copies the array. `layers` is 0 for a flat grid, and otherwise as for breadth_grid_from_layers().
 */
BREADTH_API breadth_status breadth_grid_from_costs(const breadth_array *array, uint64_t layers,
                                                   ptrdiff_t layer_stride, breadth_number_kind kind,
                                                   breadth_cost_rule rule,
                                                   const breadth_options *options,
                                                   breadth_grid **grid, breadth_error *error);

/* A builder whose rows are `cols` costs each, in place of bits. Its other calls are grid.h's. */
BREADTH_API breadth_status breadth_grid_builder_new_costs(uint64_t cols, breadth_cost_rule rule,
                                                          const breadth_options *options,
                                                          breadth_grid_builder **builder,
                                                          breadth_error *error);
BREADTH_API breadth_status breadth_grid_builder_add_costs(breadth_grid_builder *builder,
                                                          const double *costs,
                                                          breadth_error *error);

BREADTH_API bool breadth_grid_has_costs(const breadth_grid *grid);

/* Fills `cols` values: infinity for a wall, and 1 for an open cell of a grid that has no costs. */
BREADTH_API void breadth_grid_get_costs(const breadth_grid *grid, uint64_t row, double *costs);

/* A copy in which each cell is closed whose centre is within `radius` of a wall's, inclusive. The
 * spacing is as a query's, or NULL for 1. Beyond the grid there are no walls. */
BREADTH_API breadth_status breadth_grid_inflate(const breadth_grid *grid, double radius,
                                                const double *spacing,
                                                const breadth_options *options,
                                                breadth_grid **inflated, breadth_error *error);

/* When found: the cost of the path. With unit steps, that is its steps.
 * When explored: the greatest cost of any cell reached. Otherwise infinity. */
BREADTH_API double breadth_grid_result_cost(const breadth_result *result);

/* Whether the search was by lengths or costs. */
BREADTH_API bool breadth_grid_result_is_weighted(const breadth_result *result);

/* With BREADTH_WANT_DISTANCES, when explored by lengths or costs: a value for each cell in reading
 * order, infinity where unreached; otherwise NULL. It takes the place of the distances, and of a
 * query's room for them, which must then hold doubles. */
BREADTH_API const double *breadth_grid_result_costs(const breadth_result *result);

/* Geodesic tortuosity, between the first and last faces along a query's `axis`, by true lengths. */
typedef struct breadth_tortuosity {
    double porosity;          /* the share of cells that are open */
    double spanning_porosity; /* the share that are joined to both faces */
    /* The mean and least length from the first face to the reached cells of the last, over the
     * straight distance. NaN if none is reached. */
    double tortuosity, least_tortuosity;
} breadth_tortuosity;

/* With BREADTH_WANT_TORTUOSITY, whose query has no ends and is explored from the first face. */
BREADTH_API bool breadth_grid_result_tortuosity(const breadth_result *result,
                                                breadth_tortuosity *figures);

#endif
