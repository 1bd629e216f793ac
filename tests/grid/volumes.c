/* Grids of three axes: how they are stored, and random queries on them. */
#include "grid/trials.h"

static breadth_grid *built(breadth_shape shape, const uint8_t *cells, uint64_t rows_expected) {
    breadth_grid_builder *builder;
    assert_int_equal(breadth_grid_builder_new(shape.cols, NULL, &builder, NULL), BREADTH_OK);
    breadth_grid_builder_expect(builder, rows_expected);
    for (uint64_t row = 0; row < shape.layers * shape.rows; row++) {
        uint64_t bits[2] = {UINT64_MAX, UINT64_MAX};
        for (uint64_t col = 0; col < shape.cols; col++)
            bits[col / 64] ^= (uint64_t) !*cells++ << col % 64;
        assert_int_equal(breadth_grid_builder_add_row(builder, bits, NULL), BREADTH_OK);
        if ((row + 1) % shape.rows == 0)
            assert_int_equal(breadth_grid_builder_end_layer(builder, NULL), BREADTH_OK);
    }
    breadth_grid *grid;
    assert_int_equal(breadth_grid_builder_finish(builder, &grid, NULL), BREADTH_OK);
    return grid;
}

/* From an array whose axes lie in memory in any order. */
static breadth_grid *packed(breadth_shape shape, const uint8_t *cells, uint64_t turn) {
    const point size = {shape.layers, shape.rows, shape.cols};
    const uint64_t sides[] = {shape.layers, shape.rows, shape.cols};
    const uint64_t inner = turn % 3, middle = (inner + 1 + turn / 3 % 2) % 3;
    ptrdiff_t strides[3];
    strides[inner] = 1;
    strides[middle] = (ptrdiff_t)sides[inner];
    strides[3 - inner - middle] = (ptrdiff_t)(sides[inner] * sides[middle]);
    uint8_t *items = malloc(point_count(size));
    point at = {0};
    do
        items[(ptrdiff_t)at.layer * strides[0] + (ptrdiff_t)at.row * strides[1] +
              (ptrdiff_t)at.col * strides[2]] = *cells++;
    while (box_next(box_of_size(size), &at));
    const breadth_array array = {items, shape.rows, shape.cols, strides[1], strides[2], 1, 0};
    const breadth_options options = stressed(1 + turn % 4);
    breadth_grid *grid;
    assert_int_equal(
        breadth_grid_from_layers(&array, shape.layers, strides[0], &options, &grid, NULL),
        BREADTH_OK);
    free(items);
    return grid;
}

/* Frees the grid. A search would also see any cell that is open in the margin. */
static void assert_holds(breadth_grid *grid, breadth_shape shape, const uint8_t *cells) {
    const breadth_shape own = breadth_grid_shape(grid);
    assert_true(own.axes == 3 && own.layers == shape.layers && own.rows == shape.rows &&
                own.cols == shape.cols);
    uint64_t wrong = 0, open = 0, bits[2];
    for (uint64_t row = 0; row < shape.layers * shape.rows; row++) {
        breadth_grid_get_row(grid, row, bits);
        for (uint64_t col = 0; col < 64 * words_for(shape.cols); col++) {
            const bool is_open = col < shape.cols && *cells++;
            wrong += breadth_grid_is_open(grid, (breadth_cell){row, col}) != is_open;
            wrong += (bits[col / 64] >> col % 64 & 1) != is_open;
            open += is_open;
        }
    }
    assert_int_equal(wrong, 0);
    breadth_grid_query query = breadth_grid_query_defaults();
    query.start_region.mask = grid;
    breadth_result *result;
    assert_int_equal(breadth_grid_search(grid, &query, NULL, &result, NULL), BREADTH_OK);
    assert_int_equal(breadth_result_states(result), open);
    breadth_result_free(result);
    breadth_grid_free(grid);
}

static void cells_come_back_as_they_went_in(void **state) {
    (void)state;
    chance chance = {1};
    for (uint64_t turn = 0; turn < slow_cases(300); turn++) {
        const breadth_shape shape = volume_shape_by_chance(&chance);
        const uint64_t count = shape.layers * shape.rows * shape.cols;
        uint8_t *cells = calloc(count, 1);
        for (uint64_t i = 0; i < count; i++) cells[i] = (uint8_t)chance_below(&chance, 2);
        assert_holds(built(shape, cells, turn % 3 * shape.layers * shape.rows), shape, cells);
        assert_holds(packed(shape, cells, turn), shape, cells);
        free(cells);
    }
}

static void a_thin_volume_takes_the_room_of_a_flat_grid(void **state) {
    (void)state;
    static const char *const specs[] = {"open:1x300x300", "open:300x1x300", "open:300x300x1"};
    breadth_grid *flat = grid_generated("open:300x300", 1);
    for (size_t i = 0; i < COUNT_OF(specs); i++) {
        breadth_grid *thin = grid_generated(specs[i], 1);
        assert_int_equal(breadth_grid_memory(thin), breadth_grid_memory(flat));
        breadth_grid_free(thin);
    }
    breadth_grid_free(flat);
}

static void open_ground_has_its_known_depths(void **state) {
    (void)state;
    static const uint64_t depths[] = {20 + 30 + 40, 40, 40, (20 + 30 + 40) / 2};
    breadth_grid *grid = grid_generated("open:21x31x41", 1);
    for (breadth_moves moves = 0; moves <= BREADTH_MOVES_EDGES_CUT; moves++) {
        const breadth_grid_query query = {&(breadth_cell){0, 0}, 1, .max_steps = BREADTH_NO_LIMIT,
                                          .moves = moves};
        breadth_result *result;
        assert_int_equal(breadth_grid_search(grid, &query, NULL, &result, NULL), BREADTH_OK);
        assert_int_equal(breadth_result_states(result), 21 * 31 * 41);
        assert_int_equal(breadth_result_depth(result), depths[moves]);
        breadth_result_free(result);
    }
    breadth_grid_free(grid);
}

static void exploring_is_exact(void **workspace) {
    trial trial;
    for (uint64_t seed = 0; seed < slow_cases(90); seed++) {
        begin_trial_on(&trial, volume_by_chance(&(chance){seed}), seed, false);
        if (seed % 3 == 0) trial.query.want = 0;
        run_trial(&trial, *workspace);
    }
}

static void pairs_are_exact(void **workspace) {
    trial trial;
    for (uint64_t seed = 0; seed < slow_cases(150); seed++) {
        begin_trial_on(&trial, volume_by_chance(&(chance){seed}), seed, true);
        trial.overrides.bound = seed % 2 ? WHERE_IT_PAYS : ALWAYS;
        run_trial(&trial, *workspace);
    }
}

/* Deeper than the level planes can count at once. */
static void long_ways_are_exact(void **workspace) {
    static const char *const specs[] = {"kruskal:9x11x301", "sites:400x6x7:0.3",
                                        "sites:5x600x9:0.2"};
    trial trial;
    for (uint64_t seed = 0; seed < slow_cases(18); seed++) {
        begin_trial_on(&trial, grid_generated(specs[seed % 3], seed), seed, seed % 2);
        trial.query.max_steps = BREADTH_NO_LIMIT;
        trial.query.want |= BREADTH_WANT_DISTANCES | BREADTH_WANT_PATH;
        run_trial(&trial, *workspace);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cells_come_back_as_they_went_in),
        cmocka_unit_test(a_thin_volume_takes_the_room_of_a_flat_grid),
        cmocka_unit_test(open_ground_has_its_known_depths),
        cmocka_unit_test(exploring_is_exact),
        cmocka_unit_test(pairs_are_exact),
        cmocka_unit_test(long_ways_are_exact),
    };
    return cmocka_run_group_tests(tests, make_workspace, free_workspace);
}
