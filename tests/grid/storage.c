/* Grids hold the cells that they were given, and place maps their words. */
#include "grid/cases.h"
#include "grid/engine/place_map.h"

static void rows_come_back_as_they_went_in(void **state) {
    (void)state;
    enum { ROWS = 141, WORDS = 4 };
    chance chance = {1};
    for (uint64_t cols = 1; cols <= 64 * WORDS; cols++) {
        const uint64_t rows = cols == 1                        ? ROWS
                              : cols % 8 == 0 || cols % 7 == 0 ? 1 + cols % 3
                                                               : 1 + cols % ROWS;
        uint64_t given[ROWS][WORDS], read[WORDS];
        breadth_grid_builder *builder;
        breadth_grid *grid;
        assert_int_equal(breadth_grid_builder_new(cols, NULL, &builder, NULL), BREADTH_OK);
        for (uint64_t row = 0; row < rows; row++) {
            for (int i = 0; i < WORDS; i++)
                given[row][i] = chance_below(&chance, UINT32_MAX) * UINT64_C(0x9e3779b97f4a7c15);
            assert_int_equal(breadth_grid_builder_add_row(builder, given[row], NULL), BREADTH_OK);
        }
        assert_int_equal(breadth_grid_builder_finish(builder, &grid, NULL), BREADTH_OK);
        assert_int_equal(breadth_grid_rows(grid), rows);
        for (uint64_t row = 0; row < rows; row++) {
            breadth_grid_get_row(grid, row, read);
            for (uint64_t col = 0; col < (cols + 63) / 64 * 64; col++) {
                bool open = col < cols && given[row][col / 64] >> col % 64 & 1;
                assert_int_equal(breadth_grid_is_open(grid, (breadth_cell){row, col}), open);
                assert_int_equal(read[col / 64] >> col % 64 & 1, open);
            }
        }
        breadth_grid_free(grid);
    }
}

/* Eight rows of a column share a byte, so threads must not part among them. */
static void a_column_is_packed_whole_by_a_team(void **state) {
    (void)state;
    enum { ROWS = 1001 };
    uint8_t cells[ROWS];
    memset(cells, 1, sizeof cells);
    const breadth_options options = stressed(7);
    breadth_grid *grid;
    assert_int_equal(breadth_grid_new(ROWS, 1, cells, &options, &grid, NULL), BREADTH_OK);
    for (uint64_t row = 0; row < ROWS; row++)
        assert_true(breadth_grid_is_open(grid, (breadth_cell){row, 0}));
    breadth_grid_free(grid);
}

static void absurd_sizes_are_refused(void **state) {
    (void)state;
    const uint64_t sizes[][2] = {{0, 1}, {1, 0}, {UINT64_MAX, 1}, {1U << 31, 1U << 31}};
    breadth_grid *grid;
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        assert_int_equal(breadth_grid_new(sizes[i][0], sizes[i][1], NULL, NULL, &grid, NULL),
                         BREADTH_INVALID);
        assert_null(grid);
    }
    breadth_grid_builder *builder;
    assert_int_equal(breadth_grid_builder_new(5, NULL, &builder, NULL), BREADTH_OK);
    assert_int_equal(breadth_grid_builder_finish(builder, &grid, NULL), BREADTH_INVALID);
}

static void a_map_stays_exact_when_its_base_wraps(void **state) {
    (void)state;
    run run;
    run_begin(&run, NULL, NULL);
    place_map map = {0};
    assert_true(place_map_reserve(&run, &map, 100, 4));
    map.base = INT32_MAX - 100;
    for (uint64_t turn = 1; turn < 10; turn++, place_map_clear(&map)) {
        for (uint64_t i = 0; i < 100; i++)
            *place_map_entry(&map, PLACE_AT(2, 0, turn, i % 50), 4) |= 1U << i / 50;
        assert_int_equal(map.places.count, 50);
        for (uint64_t i = 0; i < 50; i++) {
            assert_int_equal(*place_map_find(&map, PLACE_AT(2, 0, turn, i), 4), 3);
            assert_null(place_map_find(&map, PLACE_AT(2, 0, turn - 1, i), 4));
        }
    }
    assert_true(map.base < 1000);
    place_map_free(&run, &map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_come_back_as_they_went_in),
        cmocka_unit_test(a_column_is_packed_whole_by_a_team),
        cmocka_unit_test(absurd_sizes_are_refused),
        cmocka_unit_test(a_map_stays_exact_when_its_base_wraps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
