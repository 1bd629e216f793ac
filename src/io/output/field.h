/* What a search has found for each cell of a grid: signed steps of 2, 4 or 8 bytes, or costs. */
#ifndef BREADTH_IO_OUTPUT_FIELD_H
#define BREADTH_IO_OUTPUT_FIELD_H

#include <breadth/costs.h>
#include <math.h>

typedef struct field {
    const void *items; /* NULL if the result has none */
    size_t item_size;
    bool has_costs;
} field;

static inline field field_of(const breadth_result *result) {
    field found = {breadth_grid_result_costs(result), sizeof(double), true};
    if (found.items) return found;
    found = (field){NULL, sizeof(int32_t), false};
    size_t size;
    found.items = breadth_grid_result_distances(result, &size);
    if (found.items) found.item_size = size;
    return found;
}

/* -1 where unreached. */
static inline int64_t field_steps(field field, uint64_t index) {
    if (field.item_size == sizeof(int16_t)) return ((const int16_t *)field.items)[index];
    if (field.item_size == sizeof(int32_t)) return ((const int32_t *)field.items)[index];
    return ((const int64_t *)field.items)[index];
}

/* Of either kind; infinity where unreached. */
static inline double field_cost(field field, uint64_t index) {
    if (field.has_costs) return ((const double *)field.items)[index];
    const int64_t steps = field_steps(field, index);
    return steps < 0 ? (double)INFINITY : (double)steps;
}

#endif
