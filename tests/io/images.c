/* What --image draws, read back pixel by pixel. */
#include "support/scratch.h"

#include <breadth/io.h>
#include <png.h>

typedef struct census {
    uint32_t width, height;
    size_t red_columns, red_rows; /* that the path crosses */
    bool green, blue, yellow, slate;
} census;

static census take_census(const char *path) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&image, path));
    image.format = PNG_FORMAT_RGB;
    census found = {.width = image.width, .height = image.height};
    size_t pixels = (size_t)image.width * image.height;
    png_color *colours = calloc(pixels, sizeof *colours);
    bool *crossed = calloc((size_t)image.width + image.height, sizeof *crossed);
    assert_true(png_image_finish_read(&image, NULL, colours, 0, NULL));
    for (size_t i = 0; i < pixels; i++) {
        png_color c = colours[i];
        if (c.red > 200 && c.green < 100)
            crossed[i % found.width] = crossed[found.width + i / found.width] = true;
        found.green |= c.red == 0 && c.green > 150;
        found.blue |= c.red < 50 && c.blue > 200;
        found.slate |= c.red == 92 && c.green == 124;
        found.yellow |= c.red > 240 && c.green > 200 && c.blue < 60;
    }
    for (size_t i = 0; i < (size_t)found.width + found.height; i++)
        *(i < found.width ? &found.red_columns : &found.red_rows) += crossed[i];
    free(colours);
    free(crossed);
    return found;
}

/* From corner to corner, or explored from one. Frees the grid. */
static census draw_grid(breadth_grid *grid, bool exploring) {
    const uint64_t rows = breadth_grid_rows(grid), cols = breadth_grid_cols(grid);
    breadth_result *result;
    breadth_grid_query query = breadth_grid_query_defaults();
    query.starts = &(breadth_cell){0, 0};
    query.goals = &(breadth_cell){rows - 1, cols - 1};
    query.start_count = 1;
    query.goal_count = !exploring;
    query.want = BREADTH_WANT_PATH | BREADTH_WANT_DISTANCES;
    assert_int_equal(breadth_grid_search(grid, &query, NULL, &result, NULL), BREADTH_OK);
    assert_int_equal(breadth_write_image("out.png", grid, &query, result, NULL, NULL), BREADTH_OK);
    breadth_result_free(result);
    breadth_grid_free(grid);
    return take_census("out.png");
}

/* Every cell has the same cost, or with NULL is just open. With no layers it is flat. */
static breadth_grid *even_grid(uint64_t layers, uint64_t rows, uint64_t cols, const uint8_t *cost) {
    const breadth_array array = {cost ? cost : &(uint8_t){1}, rows, cols, .item_bytes = 1};
    breadth_grid *grid;
    assert_int_equal(cost     ? breadth_grid_from_costs(&array, layers, 0, BREADTH_UNSIGNED,
                                                        (breadth_cost_rule){0}, NULL, &grid, NULL)
                     : layers ? breadth_grid_from_layers(&array, layers, 0, NULL, &grid, NULL)
                              : breadth_grid_from_array(&array, NULL, &grid, NULL),
                     BREADTH_OK);
    return grid;
}

static census draw(uint64_t rows, uint64_t cols, bool exploring) {
    return draw_grid(even_grid(0, rows, cols, NULL), exploring);
}

static void any_shape_gives_a_viewable_picture_with_its_path(void **state) {
    (void)state;
    static const uint64_t sizes[][2] = {
        {9, 12}, {100, 2049}, {700, 5000}, {1, 300000}, {90000, 40}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        census found = draw(sizes[i][0], sizes[i][1], false);
        assert_in_range(found.width, 24, 4300);
        assert_in_range(found.height, 24, 4300);
        if (found.width > found.height)
            assert_true(found.red_columns * 4 > (size_t)found.width * 3);
        else
            assert_true(found.red_rows * 4 > (size_t)found.height * 3);
        assert_true(found.green && found.blue && !found.yellow);
    }
}

static void distances_run_to_the_far_hue(void **state) {
    (void)state;
    census small = draw(5, 5, true), reduced = draw(30, 5000, true);
    assert_true(small.yellow && !small.blue);
    assert_true(reduced.yellow && !reduced.blue);
}

static void a_volume_has_its_path_in_three_views(void **state) {
    (void)state;
    static const uint64_t sizes[][3] = {{30, 20, 10}, {1500, 30, 40}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        const census found =
            draw_grid(even_grid(sizes[i][0], sizes[i][1], sizes[i][2], NULL), false);
        assert_in_range(found.width, 300, 1400);
        assert_true(found.red_columns * 4 > (size_t)found.width * 3 &&
                    found.red_rows * 4 > (size_t)found.height * 3);
    }
}

static void costs_show_under_a_path_and_give_way_to_a_field(void **state) {
    (void)state;
    const breadth_array slope = {(uint8_t[]){1, 2, 4, 8, 16, 32}, 5, 6, .col_stride = 1,
                                 .item_bytes = 1};
    breadth_grid *grid;
    assert_int_equal(breadth_grid_from_costs(&slope, 0, 0, BREADTH_UNSIGNED, (breadth_cost_rule){0},
                                             NULL, &grid, NULL),
                     BREADTH_OK);
    const census route = draw_grid(grid, false),
                 field = draw_grid(even_grid(0, 5, 6, &(uint8_t){7}), true);
    assert_true(route.slate && route.red_rows && !route.yellow);
    assert_true(field.yellow && !field.slate);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(any_shape_gives_a_viewable_picture_with_its_path),
        scratch_test(distances_run_to_the_far_hue),
        scratch_test(a_volume_has_its_path_in_three_views),
        scratch_test(costs_show_under_a_path_and_give_way_to_a_field),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
