/* What each kind's cells are. */
#include "generate/plain.h"
#include "support/testing.h"

#include <breadth/generate.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static const char *const KINDS[] = {"open",  "noise", "rooms", "backtracker", "kruskal",
                                    "eller", "braid", "snake", "sites"};
static const size_t SIDES[] = {1, 2, 3, 4, 16, 17, 32, 33, 57, 64, 65, 66};
static const uint64_t DEFAULT_ODDS = 1288490188;

static breadth_grid *generate(const char *kind, size_t rows, size_t cols, const char *density,
                              uint64_t seed, const breadth_options *options) {
    char spec[128];
    snprintf(spec, sizeof spec, "%s:%zux%zu%s", kind, rows, cols, density);
    breadth_grid *grid;
    assert_int_equal(breadth_grid_generate(spec, seed, options, &grid, NULL), BREADTH_OK);
    assert_int_equal(breadth_grid_rows(grid), rows);
    assert_int_equal(breadth_grid_cols(grid), cols);
    return grid;
}

static bool is_open(const breadth_grid *grid, uint64_t row, uint64_t col) {
    return breadth_grid_is_open(grid, (breadth_cell){row, col});
}

/* Frees the grid. */
static void assert_cells(breadth_grid *grid, const uint8_t *expected, const char *kind) {
    const uint64_t rows = breadth_grid_rows(grid), cols = breadth_grid_cols(grid);
    for (uint64_t i = 0; i < rows * cols; i++)
        if (is_open(grid, i / cols, i % cols) != expected[i])
            fail_msg("%s:%" PRIu64 "x%" PRIu64 " differs at cell %" PRIu64, kind, rows, cols, i);
    if (strcmp(kind, "sites") != 0)
        assert_true(is_open(grid, 0, 0) && is_open(grid, rows - 1, cols - 1));
    breadth_grid_free(grid);
}

static void compare_with_plain(const char *kind, size_t rows, size_t cols, uint64_t seed,
                               unsigned threads) {
    breadth_options stress = stressed(threads), plain = breadth_options_defaults();
    uint8_t *expected = plain_generate(kind, rows, cols, DEFAULT_ODDS, seed);
    for (breadth_kernel kernel = BREADTH_KERNEL_PORTABLE; kernel <= BREADTH_KERNEL_AVX512;
         kernel++) {
        if (breadth_kernel_choose(kernel, &plain.kernel, NULL) != BREADTH_OK) continue;
        stress.kernel = kernel;
        assert_cells(generate(kind, rows, cols, "", seed, &plain), expected, kind);
        assert_cells(generate(kind, rows, cols, "", seed, &stress), expected, kind);
    }
    free(expected);
}

static void small_grids_match_the_plain_algorithms(void **state) {
    (void)state;
    chance chance = {1};
    for (size_t k = 0; k < COUNT_OF(KINDS); k++)
        for (size_t i = 0; i < COUNT_OF(SIDES); i++)
            for (size_t j = 0; j < COUNT_OF(SIDES); j++)
                compare_with_plain(KINDS[k], SIDES[i], SIDES[j], chance.state,
                                   1 + (unsigned)chance_below(&chance, 2));
}

static void every_thread_count_gives_the_same_cells(void **state) {
    (void)state;
    for (size_t k = 0; k < COUNT_OF(KINDS); k++)
        for (unsigned threads = 1; threads <= 9; threads += 2)
            compare_with_plain(KINDS[k], 100 + threads, 140, UINT64_MAX - threads, threads);
}

static void grids_of_several_tiles_match_the_plain_algorithms(void **state) {
    (void)state;
    static const size_t sizes[][2] = {{379, 385}, {1, 1500}, {1500, 2}, {1600, 5}, {3, 1600}};
    for (size_t k = 0; k < COUNT_OF(KINDS); k++)
        for (size_t i = 0; i < COUNT_OF(sizes); i++)
            compare_with_plain(KINDS[k], sizes[i][0], sizes[i][1], i, 3);
}

static void kruskal_needs_four_bits_a_cell(void **state) {
    (void)state;
    breadth_options options = breadth_options_defaults();
    options.threads = 1;
    options.max_memory = 4097 * 4097 / 2;
    breadth_grid_free(generate("kruskal", 4097, 4097, "", 1, &options));
}

static uint64_t open_cells(const breadth_grid *grid) {
    uint64_t count = 0;
    for (uint64_t row = 0; row < breadth_grid_rows(grid); row++)
        for (uint64_t col = 0; col < breadth_grid_cols(grid); col++)
            count += is_open(grid, row, col);
    return count;
}

/* Keeping a hand on the wall passes each cell of a tree once for each of its neighbours, so it
 * takes 2 (cells - 1) steps. A loop or a separate part would make the tour shorter. */
static uint64_t steps_round_the_wall(const breadth_grid *grid) {
    static const uint64_t down[4] = {0, 1, 0, UINT64_MAX}, right[4] = {1, 0, UINT64_MAX, 0};
    uint64_t row = 0, col = 0, steps = 0;
    unsigned way = 0;
    do {
        if (is_open(grid, row + down[way], col + right[way])) {
            row += down[way];
            col += right[way];
            way = (way + 3) % 4;
            steps++;
        } else {
            way = (way + 1) % 4;
        }
    } while (row || col || way);
    return steps;
}

static void perfect_mazes_are_spanning_trees(void **state) {
    (void)state;
    static const char *const perfect[] = {"backtracker", "kruskal", "eller"};
    static const size_t sides[] = {1, 2, 7, 8, 300, 401};
    for (size_t k = 0; k < COUNT_OF(perfect); k++) {
        for (size_t i = 0; i < COUNT_OF(sides) * COUNT_OF(sides); i++) {
            const size_t rows = sides[i / COUNT_OF(sides)], cols = sides[i % COUNT_OF(sides)];
            breadth_grid *grid = generate(perfect[k], rows, cols, "", i, NULL);
            const size_t rooms = (rows + 1) / 2 * ((cols + 1) / 2);
            const size_t cells = 2 * rooms - 1 + (rows % 2 == 0) + (cols % 2 == 0);
            assert_int_equal(open_cells(grid), cells);
            assert_int_equal(steps_round_the_wall(grid), 2 * (cells - 1));
            breadth_grid_free(grid);
        }
    }
}

static void densities_are_exact(void **state) {
    (void)state;
    static const struct {
        const char *text;
        uint64_t odds;
    } densities[] = {{":0", 0},
                     {":.5", UINT64_C(1) << 31},
                     {":0.35", 1503238553},
                     {":0.30000000000000004", 1288490188},
                     {":0.001", 4294967},
                     {":1", UINT64_C(1) << 32},
                     {":1.00", UINT64_C(1) << 32}};
    for (size_t i = 0; i < COUNT_OF(densities); i++) {
        uint8_t *expected = plain_generate("sites", 90, 200, densities[i].odds, 5);
        assert_cells(generate("sites", 90, 200, densities[i].text, 5, NULL), expected, "sites");
        free(expected);
    }
    /* The corners reopen 0.35 * 2 * 41 * 41 = 1177 walls. The standard deviation is 477. */
    breadth_grid *grid = generate("noise", 1000, 1000, ":0.35", 1, NULL);
    assert_in_range(open_cells(grid), 651177 - 2000, 651177 + 2000);
    breadth_grid_free(grid);
}

/* FNV-1a of the cells in reading order, a byte each. */
static uint64_t checksum(const breadth_grid *grid) {
    uint64_t sum = 0xcbf29ce484222325U;
    for (uint64_t row = 0; row < breadth_grid_rows(grid); row++)
        for (uint64_t col = 0; col < breadth_grid_cols(grid); col++)
            sum = (sum ^ is_open(grid, row, col)) * 0x100000001b3U;
    return sum;
}

/* Users rely on these for ever. If one fails, mend the generator and leave the number alone. */
static void grids_never_change(void **state) {
    (void)state;
    static const uint64_t pinned[COUNT_OF(KINDS)][2] = {
        {0x1745cbe2a22e19a2U, 0xcebe95517f39bc15U}, /* open */
        {0x6cde49e58d31c4dcU, 0x6486907956ad034fU}, /* noise */
        {0x564bfb824b002bc6U, 0xd19f11f2fa84d16dU}, /* rooms */
        {0x23861dadacac8fa2U, 0xb7845a245b7285ecU}, /* backtracker */
        {0x8f3a02238b10b232U, 0xa01f6f07a6a8d9b6U}, /* kruskal */
        {0x56e0a7349fb98a42U, 0x8302091f281f5556U}, /* eller */
        {0x76165d8c5944f807U, 0x6602db7558856ea7U}, /* braid */
        {0xc65299c51e0b425aU, 0xe10b7d8c7764e5d3U}, /* snake */
        {0x8abfc819903b4083U, 0xd5bc2cb0daa0bb53U}, /* sites */
    };
    for (size_t k = 0; k < COUNT_OF(KINDS); k++) {
        breadth_grid *odd = generate(KINDS[k], 201, 331, "", 1, NULL);
        breadth_grid *even = generate(KINDS[k], 2200, 2050, "", 0xfedcba9876543210U, NULL);
        assert_int_equal(checksum(odd), pinned[k][0]);
        assert_int_equal(checksum(even), pinned[k][1]);
        breadth_grid_free(odd);
        breadth_grid_free(even);
    }
}

/* Past the length at which a row is made in one go. The plain Eller would take minutes. */
static void very_long_rows_are_right(void **state) {
    (void)state;
    compare_with_plain("braid", 10, 4201, 1, 2);
    const breadth_options stress = stressed(2);
    breadth_grid *grid = generate("eller", 5, 262211, "", 1, &stress);
    assert_int_equal(checksum(grid), 0xb133165c5c7cbb2U);
    breadth_grid_free(grid);
}

static void assert_volume(const char *kind, breadth_shape shape, const uint8_t *expected) {
    char spec[128];
    snprintf(spec, sizeof spec, "%s:%" PRIu64 "x%" PRIu64 "x%" PRIu64, kind, shape.layers,
             shape.rows, shape.cols);
    for (unsigned threads = 1; threads <= 3; threads += 2) {
        const breadth_options options = stressed(threads);
        breadth_grid *grid;
        assert_int_equal(breadth_grid_generate(spec, 7, &options, &grid, NULL), BREADTH_OK);
        assert_int_equal(breadth_grid_shape(grid).layers, shape.layers);
        assert_cells(grid, expected, kind);
    }
}

static void volumes_match_the_plain_algorithms(void **state) {
    (void)state;
    static const size_t deep[] = {1, 2, 5, 22}, down[] = {1, 2, 13, 70}, across[] = {1, 3, 62, 67};
    for (size_t i = 0; i < 64; i++) {
        const size_t layers = deep[i / 16], rows = down[i / 4 % 4], cols = across[i % 4];
        uint8_t *expected[] = {plain_generate("open", layers * rows, cols, 0, 7),
                               plain_generate("sites", layers * rows, cols, DEFAULT_ODDS, 7),
                               layers == 1 || rows == 1
                                   ? plain_generate("kruskal", layers * rows, cols, 0, 7)
                               : cols == 1 ? plain_generate("kruskal", layers, rows, 0, 7)
                                           : plain_volume_maze(layers, rows, cols, 7)};
        static const char *const kinds[] = {"open", "sites", "kruskal"};
        for (size_t k = 0; k < COUNT_OF(kinds); k++) {
            assert_volume(kinds[k], (breadth_shape){3, layers, rows, cols}, expected[k]);
            free(expected[k]);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_grids_match_the_plain_algorithms),
        cmocka_unit_test(every_thread_count_gives_the_same_cells),
        cmocka_unit_test(grids_of_several_tiles_match_the_plain_algorithms),
        cmocka_unit_test(very_long_rows_are_right),
        cmocka_unit_test(volumes_match_the_plain_algorithms),
        cmocka_unit_test(kruskal_needs_four_bits_a_cell),
        cmocka_unit_test(perfect_mazes_are_spanning_trees),
        cmocka_unit_test(densities_are_exact),
        cmocka_unit_test(grids_never_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
