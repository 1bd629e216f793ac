/* The costs of a grid's cells, in reading order, with infinity for a wall. They are floats until
 * one does not fit exactly. */
#ifndef BREADTH_GRID_COSTS_VALUES_H
#define BREADTH_GRID_COSTS_VALUES_H

#include "core/run.h"

#include <breadth/costs.h>
#include <math.h>

typedef struct cost_range {
    double least, greatest; /* of the open cells */
    bool needs_doubles;
} cost_range;

#define EMPTY_COST_RANGE ((cost_range){INFINITY, 0, false})

typedef struct cost_values {
    void *items;
    size_t bytes_each; /* 0 in a grid without costs */
    breadth_charge charge;
    cost_range range;
} cost_values;

static inline double cost_at(const cost_values *costs, size_t cell) {
    return costs->bytes_each == sizeof(float) ? ((const float *)costs->items)[cell]
                                              : ((const double *)costs->items)[cell];
}

/* Of doubles that are not NaN. Unlike fmin() and fmax(), each is one instruction. */
static inline double lower_of(double a, double b) { return a < b ? a : b; }
static inline double higher_of(double a, double b) { return a > b ? a : b; }

static inline cost_range cost_range_around(cost_range a, cost_range b) {
    return (cost_range){lower_of(a.least, b.least), higher_of(a.greatest, b.greatest),
                        a.needs_doubles || b.needs_doubles};
}

bool costs_check_rule(run *run, breadth_cost_rule rule);

/* Turns up to 64 of the caller's values into costs, and widens the range to hold them. Gives a bit
 * for each open cell. */
uint64_t costs_from_values(breadth_zero zero, double *values, size_t count, cost_range *range);

void costs_store(cost_values *costs, size_t first, const double *from, size_t count);

/* Fails, since the cell's cost is 0 and the rule does not say what that means. */
bool costs_refuse_zero(run *run, breadth_shape shape, breadth_cell cell);

/* Makes doubles of the first `count`, in room for `capacity`. */
bool costs_widen(run *run, cost_values *costs, size_t count, size_t capacity);

#endif
