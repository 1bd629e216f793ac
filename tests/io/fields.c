/* Volumes and fields of costs, written in each form and read back. */
#include "io/samples.h"
#include "support/scratch.h"

static breadth_maze *maze_of(const char *text, bool has_costs) {
    const breadth_read_options how = has_costs ? as_costs(NULL) : in_format(NULL);
    breadth_maze *maze;
    assert_int_equal(
        breadth_read_maze(file_holding((bytes){text, strlen(text)}), &how, NULL, &maze, NULL),
        BREADTH_OK);
    return maze;
}

static breadth_result *field_from(const breadth_grid *grid, breadth_cell start) {
    breadth_grid_query query = breadth_grid_query_defaults();
    query.starts = &start;
    query.start_count = 1;
    query.want = BREADTH_WANT_DISTANCES;
    breadth_result *result;
    assert_int_equal(breadth_grid_search(grid, &query, NULL, &result, NULL), BREADTH_OK);
    return result;
}

/* A field reads as costs, with walls where nothing was reached. */
static void assert_field(const char *path, const char *expected) {
    breadth_read_options how = as_costs(NULL);
    how.cost_rule.zero = BREADTH_ZERO_FREE;
    assert_matches(describe_maze(path, &how), expected);
}

static void assert_text(const char *path, const char *expected) {
    const bytes found = content_of(path);
    assert_string_equal(found.data, expected);
    free((void *)found.data);
}

static void volumes_come_back_from_every_form(void **state) {
    (void)state;
    static const breadth_shape shapes[] = {
        {3, 4, 9, 70}, {3, 1, 3, 3}, {3, 3, 1, 2}, {3, 2, 5, 1}, {2, 1, 9, 70}};
    static const struct {
        const char *name;
        double open;
    } files[] = {{"v.txt", 1}, {"v.npy", 1}, {"v.tif", 255}, {"v.tiff.gz", 255}};
    chance chance = {4};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        const breadth_shape shape = shapes[i];
        const sample sample = random_sample(&chance, shape, 2);
        const breadth_array layer = {
            sample.values, shape.rows, shape.cols, (ptrdiff_t)shape.cols, 1, 1, 0};
        breadth_grid *grid;
        assert_int_equal(shape.axes == 3
                             ? breadth_grid_from_layers(&layer, shape.layers,
                                                        (ptrdiff_t)(shape.rows * shape.cols), NULL,
                                                        &grid, NULL)
                             : breadth_grid_from_array(&layer, NULL, &grid, NULL),
                         BREADTH_OK);
        for (size_t f = 0; f < COUNT_OF(files); f++) {
            assert_int_equal(breadth_write_grid(files[f].name, grid, NULL, NULL), BREADTH_OK);
            assert_file_has_sample(files[f].name, sample, files[f].open);
        }
        assert_int_equal(breadth_write_grid("v.png", grid, NULL, NULL),
                         shape.axes == 3 ? BREADTH_INVALID : BREADTH_OK);
        breadth_grid_free(grid);
        free(sample.values);
    }
}

static void steps_in_a_volume(void **state) {
    (void)state;
    breadth_maze *maze = maze_of("[[[1,1],[0,1]],[[0,0],[1,1]]]", false);
    breadth_result *result = field_from(maze->grid, (breadth_cell){0, 0});
    static const char *const names[] = {"d.npy", "d.tif", "d.csv"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_int_equal(breadth_write_grid_distances(names[i], maze->grid, result, NULL, NULL),
                         BREADTH_OK);
    assert_field("d.npy", "[0,1/#,2][#,#/4,3]*");
    assert_field("d.tif", "[0,1/#,2][#,#/4,3]*");
    assert_text("d.csv", "0,1\n-1,2\n\n-1,-1\n4,3\n");
    assert_int_equal(breadth_write_grid_costs("c.npy", maze->grid, result, 8, NULL, NULL),
                     BREADTH_INVALID);
    breadth_result_free(result);
    breadth_maze_free(maze);
}

static void costs_in_either_precision(void **state) {
    (void)state;
    breadth_maze *maze = maze_of("1,0.1,0.2,inf\n", true);
    breadth_result *result = field_from(maze->grid, (breadth_cell){0, 0});
    static const char *const names[] = {"c.npy", "c.tif", "c.csv"};
    for (size_t size = 4; size <= 8; size += 4) {
        for (size_t i = 0; i < COUNT_OF(names); i++)
            assert_int_equal(
                breadth_write_grid_costs(names[i], maze->grid, result, size, NULL, NULL),
                BREADTH_OK);
        for (size_t i = 0; i < 2; i++)
            assert_field(names[i],
                         size == 4 ? "0,0.100000001490116,0.300000011920929,# *" : "0,0.1,0.3,# *");
        assert_text("c.csv", size == 4 ? "0,0.1,0.3,inf\n" : "0,0.1,0.30000000000000004,inf\n");
    }
    breadth_result_free(result);
    breadth_maze_free(maze);
    maze = maze_of("1,1e300\n", true);
    result = field_from(maze->grid, (breadth_cell){0, 0});
    assert_int_equal(breadth_write_grid_costs("c.npy", maze->grid, result, 4, NULL, NULL),
                     BREADTH_INVALID);
    breadth_result_free(result);
    breadth_maze_free(maze);
}

static void tables_of_costs_are_placed_in_any_order(void **state) {
    (void)state;
    breadth_maze *maze = maze_of("1,2.5,4\n", true);
    static const char *const names[] = {"t.npy", "t.tif"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        breadth_output *output;
        assert_int_equal(breadth_output_open(names[i], NULL, &output, NULL), BREADTH_OK);
        assert_int_equal(breadth_output_begin_cost_tables(output, maze->grid, 3, 4, NULL),
                         BREADTH_OK);
        for (uint64_t table = 3; table--;) {
            breadth_result *result = field_from(maze->grid, (breadth_cell){0, table});
            assert_int_equal(breadth_output_place_table(output, table, result, NULL), BREADTH_OK);
            breadth_result_free(result);
        }
        assert_int_equal(breadth_output_commit(output, NULL), BREADTH_OK);
        assert_field(names[i], "[0,2.5,6.5][1,0,4][3.5,2.5,0]*");
    }
    breadth_maze_free(maze);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(volumes_come_back_from_every_form),
        scratch_test(steps_in_a_volume),
        scratch_test(costs_in_either_precision),
        scratch_test(tables_of_costs_are_placed_in_any_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
