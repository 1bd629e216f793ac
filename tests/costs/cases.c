#include "costs/cases.h"

breadth_shape random_shape(chance *chance) {
    static const uint64_t FLAT_SIDES[] = {1, 2, 7, 15, 16, 17, 33, 48, 70, 100},
                          VOLUME_SIDES[] = {1, 2, 5, 8, 9, 16, 17, 25};
    if (chance_below(chance, 2))
        return flat_shape(FLAT_SIDES[chance_below(chance, COUNT_OF(FLAT_SIDES))],
                          FLAT_SIDES[chance_below(chance, COUNT_OF(FLAT_SIDES))]);
    uint64_t sides[3];
    for (unsigned i = 0; i < 3; i++)
        sides[i] = VOLUME_SIDES[chance_below(chance, COUNT_OF(VOLUME_SIDES))];
    return (breadth_shape){3, sides[0], sides[1], sides[2]};
}

breadth_grid *grid_of_values(breadth_shape shape, const double *values,
                             const breadth_charge *charge) {
    const uint64_t cells = shape.layers * shape.rows * shape.cols;
    const ptrdiff_t bytes = charge ? sizeof(double) : 1, row = bytes * (ptrdiff_t)shape.cols,
                    layer = row * (ptrdiff_t)shape.rows;
    uint8_t *open = malloc(cells);
    for (uint64_t i = 0; i < cells; i++) open[i] = values[i] < INFINITY;
    const breadth_array array = {
        charge ? (const void *)values : open, shape.rows, shape.cols, row, bytes, (size_t)bytes, 0};
    breadth_grid *grid = NULL;
    if (charge)
        breadth_grid_from_costs(&array, shape.axes == 3 ? shape.layers : 0, layer, BREADTH_FLOAT,
                                (breadth_cost_rule){*charge, BREADTH_ZERO_FREE}, NULL, &grid, NULL);
    else if (shape.axes == 3)
        breadth_grid_from_layers(&array, shape.layers, layer, NULL, &grid, NULL);
    else
        breadth_grid_from_array(&array, NULL, &grid, NULL);
    free(open);
    assert_non_null(grid);
    return grid;
}

enum { NO_COSTS, DIGITS, FRACTIONS, WIDE_RANGE, PLATEAUS, ABSORBING, SUBNORMAL, KINDS };

static double random_cost(chance *chance, uint64_t kind) {
    switch (kind) {
    case DIGITS: return 1 + (double)chance_below(chance, 9);
    case FRACTIONS: return 1 + (double)chance_below(chance, 1000) / 997;
    case WIDE_RANGE: return pow(10, (double)chance_below(chance, 1801) / 100 - 9);
    case PLATEAUS: return chance_below(chance, 3) ? 0 : 1;
    case ABSORBING: return chance_below(chance, 2) ? 1 : 0x1p60;
    case SUBNORMAL: return 0x1p-1074 * (double)(1 + chance_below(chance, 3));
    default: return 1;
    }
}

void case_make(cost_case *made, chance *chance, breadth_shape shape) {
    static const double SIDES[] = {1, 1, 0.1, 0.3, 2, 1000};
    static const uint64_t WALLS[] = {0, 5, 20, 35, 55};
    *made = (cost_case){shape, shape.layers * shape.rows * shape.cols,
                        .query = breadth_grid_query_defaults()};
    const uint64_t kind = chance_below(chance, 3) ? chance_below(chance, KINDS) : NO_COSTS,
                   walls = WALLS[chance_below(chance, COUNT_OF(WALLS))];
    made->values = calloc(made->cells, sizeof(double));
    for (uint64_t i = 0; i < made->cells; i++)
        made->values[i] = chance_below(chance, 100) < walls ? INFINITY : random_cost(chance, kind);
    const breadth_charge charge = (breadth_charge)chance_below(chance, 2);
    made->grid = grid_of_values(shape, made->values, kind == NO_COSTS ? NULL : &charge);
    made->query.moves = (breadth_moves)chance_below(chance, 4);
    made->query.inwards = chance_below(chance, 2);
    made->query.euclidean = kind == NO_COSTS || chance_below(chance, 2);
    const uint64_t spaced = chance_below(chance, 4); /* 0: unevenly, 1: evenly */
    for (unsigned axis = 0; spaced < 2 && axis < shape.axes; axis++)
        made->query.spacing[axis] =
            spaced && axis ? made->query.spacing[0] : SIDES[chance_below(chance, COUNT_OF(SIDES))];
}

breadth_cell random_cell(const cost_case *made, chance *chance) {
    uint64_t cell = chance_below(chance, made->cells);
    for (int tries = 0; tries < 3 && made->values[cell] == INFINITY; tries++)
        cell = chance_below(chance, made->cells);
    return (breadth_cell){cell / made->shape.cols, cell % made->shape.cols};
}

static breadth_region random_region(cost_case *made, chance *chance, breadth_rectangle *area) {
    const uint64_t kind = chance_below(chance, 10);
    if (kind == 0) {
        *area = shape_face(made->shape, (unsigned)chance_below(chance, made->shape.axes),
                           chance_below(chance, 2));
        return (breadth_region){area, 1, NULL};
    }
    if (kind > 1 || made->mask) return (breadth_region){0};
    double *marks = calloc(made->shape.layers * made->shape.rows * made->shape.cols, sizeof *marks);
    for (uint64_t i = 0; i < made->cells; i++) marks[i] = chance_below(chance, 200) ? INFINITY : 1;
    made->mask = grid_of_values(made->shape, marks, NULL);
    free(marks);
    return (breadth_region){.mask = made->mask};
}

void case_add_ends(cost_case *made, chance *chance, bool with_goals) {
    breadth_grid_query *query = &made->query;
    for (size_t i = 0; i < COUNT_OF(made->starts); i++) {
        made->starts[i] = random_cell(made, chance);
        made->goals[i] = random_cell(made, chance);
    }
    query->starts = made->starts;
    query->start_count = chance_below(chance, 3) ? 1 : COUNT_OF(made->starts);
    query->start_region = random_region(made, chance, &made->areas[0]);
    if (!with_goals) return;
    query->goals = made->goals;
    query->goal_count = chance_below(chance, 3) ? 1 : COUNT_OF(made->goals);
    query->goal_region = random_region(made, chance, &made->areas[1]);
}

void case_free(cost_case *made) {
    breadth_grid_free(made->grid);
    breadth_grid_free(made->mask);
    free(made->values);
}

breadth_result *search_with(grid_overrides overrides, const breadth_grid *grid,
                            const breadth_grid_query *query, const breadth_options *options) {
    breadth_result *result;
    breadth_error error;
    if (grid_search_in(&(grid_context){.overrides = overrides}, grid, query, options, &result,
                       &error) != BREADTH_OK)
        fail_msg("%s", error.message);
    return result;
}

void assert_verified(const breadth_grid *grid, const breadth_grid_query *query,
                     const breadth_result *result) {
    breadth_error error;
    if (breadth_grid_verify(grid, query, result, NULL, &error) != BREADTH_OK)
        fail_msg("%s", error.message);
}

static void assert_same_bytes(const void *a, const void *b, size_t bytes) {
    assert_true(a && b ? memcmp(a, b, bytes) == 0 : a == b);
}

void assert_same_results(const breadth_result *a, const breadth_result *b) {
    const breadth_shape shape = breadth_grid_result_axes(a);
    const uint64_t cells = shape.layers * shape.rows * shape.cols;
    assert_int_equal(breadth_result_outcome(a), breadth_result_outcome(b));
    assert_int_equal(breadth_result_steps(a), breadth_result_steps(b));
    assert_int_equal(breadth_result_complete(a), breadth_result_complete(b));
    assert_true(breadth_grid_result_cost(a) == breadth_grid_result_cost(b));
    breadth_cell ends[2][2] = {0};
    breadth_grid_result_ends(a, &ends[0][0], &ends[0][1]);
    breadth_grid_result_ends(b, &ends[1][0], &ends[1][1]);
    assert_memory_equal(ends[0], ends[1], sizeof ends[0]);
    for (breadth_grid_cursor on_a = {0}, on_b = {0}; breadth_grid_result_next(a, &on_a);) {
        assert_true(breadth_grid_result_next(b, &on_b));
        assert_memory_equal(&on_a, &on_b, sizeof on_a);
    }
    size_t bytes;
    const void *nearest[] = {breadth_grid_result_nearest(a, &bytes),
                             breadth_grid_result_nearest(b, &bytes)};
    assert_same_bytes(nearest[0], nearest[1], cells * bytes);
    assert_same_bytes(breadth_grid_result_costs(a), breadth_grid_result_costs(b),
                      cells * sizeof(double));
    assert_same_bytes(breadth_grid_result_directions(a), breadth_grid_result_directions(b),
                      cells * shape.axes);
}
