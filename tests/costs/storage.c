/* Costs go in by arrays and by rows, and come out as they were. */
#include "costs/cases.h"

static void assert_holds(const breadth_grid *grid, const double *costs) {
    const uint64_t cols = breadth_grid_cols(grid);
    double *row = malloc(cols * sizeof *row);
    assert_true(breadth_grid_has_costs(grid));
    for (uint64_t r = 0; r < breadth_grid_rows(grid); r++, costs += cols) {
        breadth_grid_get_costs(grid, r, row);
        assert_memory_equal(row, costs, cols * sizeof *row);
        for (uint64_t c = 0; c < cols; c++)
            assert_int_equal(breadth_grid_is_open(grid, (breadth_cell){r, c}), costs[c] < INFINITY);
    }
    free(row);
}

static breadth_grid *built_by_rows(breadth_shape shape, const double *values, bool expect) {
    breadth_grid_builder *builder;
    breadth_grid *grid;
    const breadth_cost_rule rule = {.zero = BREADTH_ZERO_FREE};
    assert_int_equal(breadth_grid_builder_new_costs(shape.cols, rule, NULL, &builder, NULL),
                     BREADTH_OK);
    if (expect) breadth_grid_builder_expect(builder, shape.rows);
    for (uint64_t row = 0; row < shape.layers * shape.rows; row++) {
        assert_int_equal(breadth_grid_builder_add_costs(builder, values + row * shape.cols, NULL),
                         BREADTH_OK);
        if (shape.axes == 3 && (row + 1) % shape.rows == 0)
            assert_int_equal(breadth_grid_builder_end_layer(builder, NULL), BREADTH_OK);
    }
    assert_int_equal(breadth_grid_builder_finish(builder, &grid, NULL), BREADTH_OK);
    return grid;
}

static breadth_grid *built_by_columns(breadth_shape shape, const double *values) {
    const point size = {shape.layers, shape.rows, shape.cols};
    double *turned = malloc((point_count(size) + 1) * sizeof *turned);
    for (uint64_t i = 0; i < point_count(size); i++) {
        const point at = point_at_index(i, size);
        turned[(at.col * size.row + at.row) * size.layer + at.layer] = values[i];
    }
    const ptrdiff_t row = (ptrdiff_t)(size.layer * sizeof *turned);
    const breadth_array array = {
        turned, shape.rows, shape.cols, row, row * (ptrdiff_t)size.row, sizeof *turned, 0};
    const breadth_options options = stressed(3);
    breadth_grid *grid;
    assert_int_equal(breadth_grid_from_costs(
                         &array, shape.axes == 3 ? shape.layers : 0, sizeof *turned, BREADTH_FLOAT,
                         (breadth_cost_rule){.zero = BREADTH_ZERO_FREE}, &options, &grid, NULL),
                     BREADTH_OK);
    free(turned);
    return grid;
}

static void every_shape_keeps_its_costs_exactly(void **state) {
    (void)state;
    chance chance = {6};
    for (uint64_t i = 0; i < slow_cases(150); i++) {
        cost_case made;
        case_make(&made, &chance, random_shape(&chance));
        if (i % 2) made.values[chance_below(&chance, made.cells)] = 0.1; /* which no float holds */
        breadth_grid *grids[] = {built_by_rows(made.shape, made.values, i % 3),
                                 built_by_columns(made.shape, made.values)};
        for (size_t g = 0; g < 2; g++) {
            assert_holds(grids[g], made.values);
            breadth_grid_free(grids[g]);
        }
        case_free(&made);
    }
}

static void assert_reads(const void *items, size_t bytes, breadth_number_kind kind,
                         const double costs[3]) {
    const breadth_array array = {items, 1, 3, 0, (ptrdiff_t)bytes, bytes, 0};
    breadth_grid *grid;
    assert_int_equal(breadth_grid_from_costs(&array, 0, 0, kind,
                                             (breadth_cost_rule){.zero = BREADTH_ZERO_WALL}, NULL,
                                             &grid, NULL),
                     BREADTH_OK);
    assert_holds(grid, costs);
    breadth_grid_free(grid);
}

static void every_kind_of_number_is_read(void **state) {
    (void)state;
    const double wall = INFINITY;
    assert_reads((uint8_t[]){255, 0, 1}, 1, BREADTH_UNSIGNED, (double[]){255, wall, 1});
    assert_reads((uint16_t[]){65535, 0, 1}, 2, BREADTH_UNSIGNED, (double[]){65535, wall, 1});
    assert_reads((uint32_t[]){UINT32_MAX, 0, 1}, 4, BREADTH_UNSIGNED,
                 (double[]){UINT32_MAX, wall, 1});
    assert_reads((uint64_t[]){UINT64_MAX, 0, 1}, 8, BREADTH_UNSIGNED, (double[]){0x1p64, wall, 1});
    assert_reads((int8_t[]){127, -1, 1}, 1, BREADTH_SIGNED, (double[]){127, wall, 1});
    assert_reads((int16_t[]){32767, -1, 1}, 2, BREADTH_SIGNED, (double[]){32767, wall, 1});
    assert_reads((int32_t[]){INT32_MAX, -1, 1}, 4, BREADTH_SIGNED, (double[]){INT32_MAX, wall, 1});
    assert_reads((int64_t[]){INT64_C(1) << 40, -1, 1}, 8, BREADTH_SIGNED,
                 (double[]){0x1p40, wall, 1});
    assert_reads((uint16_t[]){0x3e00, 0x7e00, 1}, 2, BREADTH_FLOAT, (double[]){1.5, wall, 0x1p-24});
    assert_reads((uint16_t[]){0x7bff, 0xbc00, 0x7c00}, 2, BREADTH_FLOAT,
                 (double[]){65504, wall, wall});
    assert_reads((float[]){0.5F, NAN, -0.0F}, 4, BREADTH_FLOAT, (double[]){0.5, wall, wall});
    assert_reads((double[]){1e300, -INFINITY, 1e-320}, 8, BREADTH_FLOAT,
                 (double[]){1e300, wall, 1e-320});
}

static void a_zero_must_be_explained(void **state) {
    (void)state;
    const double values[] = {1, 2, 3, 4, 0, 0};
    const breadth_array array = {values, 2, 3, 24, 8, 8, 0};
    breadth_grid *grid;
    breadth_error error;
    assert_int_equal(breadth_grid_from_costs(&array, 0, 0, BREADTH_FLOAT, (breadth_cost_rule){0},
                                             NULL, &grid, &error),
                     BREADTH_INVALID);
    assert_non_null(strstr(error.message, "cell 1,1"));

    breadth_grid_builder *builder;
    assert_int_equal(
        breadth_grid_builder_new_costs(3, (breadth_cost_rule){0}, NULL, &builder, NULL),
        BREADTH_OK);
    assert_int_equal(breadth_grid_builder_add_costs(builder, values + 3, &error), BREADTH_INVALID);
    assert_non_null(strstr(error.message, "cell 0,1"));
    assert_int_equal(breadth_grid_builder_add_row(builder, &(uint64_t){7}, NULL), BREADTH_INVALID);
    assert_int_equal(breadth_grid_builder_add_costs(builder, values, NULL), BREADTH_OK);
    assert_int_equal(breadth_grid_builder_finish(builder, &grid, NULL), BREADTH_OK);
    assert_holds(grid, values);
    breadth_grid_free(grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_shape_keeps_its_costs_exactly),
        cmocka_unit_test(every_kind_of_number_is_read),
        cmocka_unit_test(a_zero_must_be_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
