#include "grid/costs/values.h"

#include "core/memory.h"
#include "grid/query.h"

#include <float.h>

bool costs_check_rule(run *run, breadth_cost_rule rule) {
    return ((unsigned)rule.charge <= BREADTH_CHARGE_MEAN &&
            (unsigned)rule.zero <= BREADTH_ZERO_FREE) ||
           run_fail(run, BREADTH_INVALID, "unknown rule for costs");
}

uint64_t costs_from_values(breadth_zero zero, double *values, size_t count, cost_range *range) {
    const double lowest = zero == BREADTH_ZERO_WALL ? DBL_TRUE_MIN : 0;
    cost_range seen = *range;
    uint64_t open = 0;
    for (size_t i = 0; i < count; i++) {
        const bool is_open = (values[i] >= lowest) & (values[i] <= DBL_MAX);
        const double cost = is_open ? fabs(values[i]) : INFINITY; /* not -0 */
        seen.least = lower_of(cost, seen.least);
        seen.greatest = higher_of(is_open ? cost : 0, seen.greatest);
        seen.needs_doubles |= (float)cost != cost;
        values[i] = cost;
        open |= (uint64_t)is_open << i;
    }
    *range = seen;
    return open;
}

void costs_store(cost_values *costs, size_t first, const double *from, size_t count) {
    if (costs->bytes_each == sizeof(double))
        memcpy((double *)costs->items + first, from, count * sizeof *from);
    else
        for (size_t i = 0; i < count; i++) ((float *)costs->items)[first + i] = (float)from[i];
}

bool costs_refuse_zero(run *run, breadth_shape shape, breadth_cell cell) {
    return run_fail(run, BREADTH_INVALID,
                    "the cell %s has a cost of 0, which is a wall to some programs and free to "
                    "others: say which with {zero}",
                    spelt_cell(shape, cell).text);
}

bool costs_widen(run *run, cost_values *costs, size_t count, size_t capacity) {
    char *items = memory_resize(run, costs->items, capacity, sizeof(double));
    if (!items) return false;
    while (count--) {
        float narrow;
        memcpy(&narrow, items + count * sizeof narrow, sizeof narrow);
        const double wide = narrow;
        memcpy(items + count * sizeof wide, &wide, sizeof wide);
    }
    costs->items = items;
    costs->bytes_each = sizeof(double);
    return true;
}

bool breadth_grid_has_costs(const breadth_grid *grid) { return grid->costs.bytes_each != 0; }

void breadth_grid_get_costs(const breadth_grid *grid, uint64_t row, double *costs) {
    const uint64_t cols = grid->shape.cols;
    if (breadth_grid_has_costs(grid)) {
        for (uint64_t col = 0; col < cols; col++)
            costs[col] = cost_at(&grid->costs, row * cols + col);
        return;
    }
    for (uint64_t col = 0; col < cols; col++)
        costs[col] = breadth_grid_is_open(grid, (breadth_cell){row, col}) ? 1 : INFINITY;
}
