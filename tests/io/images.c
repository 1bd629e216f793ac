/* What --image draws, read back pixel by pixel. */
#include "support/scratch.h"

#include <breadth/io.h>
#include <png.h>

typedef struct census {
    uint32_t width, height;
    size_t red_columns, red_rows; /* that the path crosses */
    bool green, blue, yellow;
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
        found.yellow |= c.red > 240 && c.green > 200 && c.blue < 60;
    }
    for (size_t i = 0; i < (size_t)found.width + found.height; i++)
        *(i < found.width ? &found.red_columns : &found.red_rows) += crossed[i];
    free(colours);
    free(crossed);
    return found;
}

/* An open grid, from corner to corner or explored from one. */
static census draw(uint64_t rows, uint64_t cols, bool exploring) {
    uint8_t *cells = memset(malloc(rows * cols), 1, rows * cols);
    breadth_grid *grid;
    breadth_result *result;
    assert_int_equal(breadth_grid_new(rows, cols, cells, NULL, &grid, NULL), BREADTH_OK);
    free(cells);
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

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(any_shape_gives_a_viewable_picture_with_its_path),
        scratch_test(distances_run_to_the_far_hue),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
