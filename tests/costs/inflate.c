/* A radius against the distance to every wall in turn. */
#include "costs/cases.h"

static bool is_near_a_wall(const cost_case *made, const uint64_t *walls, size_t count,
                           uint64_t cell, double radius) {
    const point size = {made->shape.layers, made->shape.rows, made->shape.cols};
    const point at = point_at_index(cell, size);
    for (size_t i = 0; i < count; i++) {
        const point wall = point_at_index(walls[i], size),
                    gap = gap_between((box){at, at}, (box){wall, wall});
        const uint64_t gaps[] = {gap.layer, gap.row, gap.col};
        double squares = 0;
        for (unsigned axis = 0; axis < made->shape.axes; axis++) {
            const double side = made->query.spacing[0] != 0 ? made->query.spacing[axis] : 1;
            squares += pow(side * (double)gaps[3 - made->shape.axes + axis], 2);
        }
        if (sqrt(squares) <= radius * (1 + 1e-14)) return true;
    }
    return false;
}

static void check_random_radius(chance *chance, breadth_shape shape) {
    static const double RADII[] = {0, 0.3, 0.99, 1, 1.5, 2, 5, 7.3, 70, 130, 2500, 1e300};
    cost_case made;
    case_make(&made, chance, shape);
    uint64_t walls[12];
    const size_t count = chance_below(chance, COUNT_OF(walls) + 1);
    for (uint64_t i = 0; i < made.cells; i++) made.values[i] = fmin(made.values[i], 7);
    for (size_t i = 0; i < count; i++)
        made.values[walls[i] = chance_below(chance, made.cells)] = INFINITY;
    const bool costed = chance_below(chance, 2);
    breadth_grid *grid = grid_of_values(shape, made.values, costed ? &(breadth_charge){0} : NULL),
                 *inflated;
    const double radius = RADII[chance_below(chance, COUNT_OF(RADII))];
    const breadth_options options = stressed(1 + (unsigned)chance_below(chance, 3));
    assert_int_equal(breadth_grid_inflate(grid, radius,
                                          made.query.spacing[0] != 0 ? made.query.spacing : NULL,
                                          &options, &inflated, NULL),
                     BREADTH_OK);
    double *row = malloc(shape.cols * sizeof *row);
    for (uint64_t i = 0; i < made.cells; i++) {
        const breadth_cell cell = {i / shape.cols, i % shape.cols};
        if (cell.col == 0) breadth_grid_get_costs(inflated, cell.row, row);
        const bool closed = is_near_a_wall(&made, walls, count, i, radius);
        assert_int_equal(breadth_grid_is_open(inflated, cell), !closed);
        assert_true(row[cell.col] == (closed ? INFINITY : costed ? made.values[i] : 1));
    }
    free(row);
    breadth_grid_free(grid);
    breadth_grid_free(inflated);
    case_free(&made);
}

static void closes_just_the_cells_within_the_radius(void **state) {
    (void)state;
    chance chance = {5};
    for (uint64_t i = 0; i < slow_cases(200); i++) {
        breadth_shape shape = random_shape(&chance);
        if (i % 8 == 0)
            shape = (breadth_shape){shape.axes, least_of(shape.layers, 3), least_of(shape.rows, 9),
                                    300};
        check_random_radius(&chance, shape);
    }
}

static void a_radius_in_decimals_includes_its_edge(void **state) {
    (void)state;
    breadth_grid *grid, *inflated;
    assert_int_equal(breadth_grid_new(1, 6, (uint8_t[]){0, 1, 1, 1, 1, 1}, NULL, &grid, NULL),
                     BREADTH_OK);
    assert_int_equal(breadth_grid_inflate(grid, 0.3, (double[]){0.1, 0.1}, NULL, &inflated, NULL),
                     BREADTH_OK);
    assert_false(breadth_grid_is_open(inflated, (breadth_cell){0, 3}));
    assert_true(breadth_grid_is_open(inflated, (breadth_cell){0, 4}));
    breadth_grid_free(inflated);
    assert_int_equal(breadth_grid_inflate(grid, -1, NULL, NULL, &inflated, NULL), BREADTH_INVALID);
    assert_int_equal(breadth_grid_inflate(grid, NAN, NULL, NULL, &inflated, NULL), BREADTH_INVALID);
    assert_int_equal(breadth_grid_inflate(grid, 1, (double[]){1, 0}, NULL, &inflated, NULL),
                     BREADTH_INVALID);
    assert_null(inflated);
    breadth_grid_free(grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(closes_just_the_cells_within_the_radius),
        cmocka_unit_test(a_radius_in_decimals_includes_its_edge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
