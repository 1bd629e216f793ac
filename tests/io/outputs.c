/* Files that appear whole or not at all, and what the writers put in them. */
#include "io/files.h"
#include "support/scratch.h"

#include <dirent.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>

static void assert_holds(const char *path, bytes expected) {
    bytes found = content_of(path);
    assert_int_equal(found.length, expected.length);
    assert_memory_equal(found.data, expected.data, found.length);
    free((void *)found.data);
}

static size_t files_here(void) {
    size_t count = 0;
    DIR *folder = opendir(".");
    while (folder && readdir(folder)) count++;
    if (folder) closedir(folder);
    return count - 2;
}

static breadth_output *drafted(const char *path) {
    breadth_output *output;
    assert_int_equal(breadth_output_open(path, NULL, &output, NULL), BREADTH_OK);
    assert_int_equal(breadth_output_write(output, "new", 3, NULL), BREADTH_OK);
    return output;
}

static void a_file_changes_only_on_commit_and_keeps_its_mode(void **state) {
    (void)state;
    write_text("out", "old");
    assert_int_equal(chmod("out", 0640), 0);
    breadth_output_free(drafted("out"));
    breadth_output *output = drafted("out");
    assert_holds("out", (bytes)BYTES("old"));
    assert_int_equal(breadth_output_commit(output, NULL), BREADTH_OK);
    assert_holds("out", (bytes)BYTES("new"));
    struct stat about;
    assert_int_equal(stat("out", &about), 0);
    assert_int_equal(about.st_mode & 0777, 0640);
    assert_int_equal(files_here(), 1);
}

static void a_kill_leaves_nothing_behind(void **state) {
    (void)state;
    write_text("out", "old");
    const pid_t child = fork();
    if (child == 0) {
        breadth_output_flush(drafted("out"), NULL);
        raise(SIGKILL);
    }
    assert_int_equal(waitpid(child, NULL, 0), child);
    assert_holds("out", (bytes)BYTES("old"));
    /* Where drafts must have names, it is the next writer that removes it. */
    assert_int_equal(breadth_output_commit(drafted("out"), NULL), BREADTH_OK);
    assert_int_equal(files_here(), 1);
}

static void links_are_followed_even_to_nothing(void **state) {
    (void)state;
    assert_int_equal(mkdir("in", 0700), 0);
    assert_int_equal(symlink("in/second", "first") | symlink("real", "in/second"), 0);
    for (int round = 0; round < 2; round++) {
        assert_int_equal(breadth_output_commit(drafted("first"), NULL), BREADTH_OK);
        assert_holds("in/real", (bytes)BYTES("new"));
        write_text("in/real", "old");
    }
    breadth_output *output;
    breadth_error error;
    assert_int_equal(symlink("loop", "loop"), 0);
    static const char *const hopeless[] = {"loop", "in", "missing/out"};
    for (size_t i = 0; i < COUNT_OF(hopeless); i++) {
        assert_int_equal(breadth_output_open(hopeless[i], NULL, &output, &error),
                         BREADTH_IO_FAILED);
        assert_matches(error.message, "*: cannot write: *");
    }
}

static void a_failed_write_leaves_the_earlier_file(void **state) {
    (void)state;
    static const char lots[200000];
    write_text("out", "old");
    breadth_output *output = drafted("out");
    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4096, before.rlim_max});
    breadth_status status = breadth_output_write(output, lots, sizeof lots, NULL);
    setrlimit(RLIMIT_FSIZE, &before);
    assert_int_equal(status, BREADTH_IO_FAILED);
    breadth_error error;
    assert_int_equal(breadth_output_commit(output, &error), BREADTH_IO_FAILED);
    assert_matches(error.message, "out: cannot write: *");
    assert_holds("out", (bytes)BYTES("old"));
    assert_int_equal(files_here(), 1);
}

static void grids_come_back_from_every_form(void **state) {
    (void)state;
    static const char *const names[][2] = {
        {"g", ""},         {"g.pbm", "P4"},      {"g.PNG", "\x89PNG"},    {"g.npy", "\x93NUMPY"},
        {"g.map", "type"}, {"g.gz", "\x1f\x8b"}, {"g.map.gz", "\x1f\x8b"}};
    static const size_t sizes[][2] = {{1, 1}, {1, 2}, {9, 64}, {200, 777}, {3, 16384}, {2, 70001}};
    chance chance = {6};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        size_t rows = sizes[i][0], cols = sizes[i][1];
        uint8_t *cells = random_cells(&chance, rows * cols);
        breadth_grid *grid;
        assert_int_equal(breadth_grid_new(rows, cols, cells, NULL, &grid, NULL), BREADTH_OK);
        for (size_t k = 0; k < COUNT_OF(names); k++) {
            assert_int_equal(breadth_write_grid(names[k][0], grid, NULL, NULL), BREADTH_OK);
            assert_file_has_cells(names[k][0], rows, cols, cells);
            bytes found = content_of(names[k][0]);
            assert_memory_equal(found.data, names[k][1], strlen(names[k][1]));
            free((void *)found.data);
        }
        breadth_grid_free(grid);
        free(cells);
    }
}

static void assert_array(const char *path, const char *shape, const int32_t *values, size_t count) {
    enum { HEADER = 128 };
    bytes found = content_of(path);
    assert_int_equal(found.length, HEADER + count * sizeof *values);
    assert_memory_equal(found.data, "\x93NUMPY\1\0\x76\0{'descr': '<i4', 'fortran_order': False",
                        49);
    assert_non_null(memmem(found.data, HEADER, shape, strlen(shape)));
    assert_int_equal(found.data[HEADER - 1], '\n');
    assert_memory_equal(found.data + HEADER, values, count * sizeof *values);
    free((void *)found.data);
}

static void distance_tables(void **state) {
    (void)state;
    static const int32_t twice[] = {0, 1, -1, -1, 0, 1, -1, -1};
    breadth_grid *grid;
    breadth_result *result;
    breadth_grid_query query = breadth_grid_query_defaults();
    query.starts = &(breadth_cell){0, 0};
    query.start_count = 1;
    query.want = BREADTH_WANT_DISTANCES;
    assert_int_equal(breadth_grid_new(1, 4, (uint8_t[]){1, 1, 0, 1}, NULL, &grid, NULL),
                     BREADTH_OK);
    assert_int_equal(breadth_grid_search(grid, &query, NULL, &result, NULL), BREADTH_OK);
    assert_int_equal(breadth_write_grid_distances("one", grid, result, NULL, NULL), BREADTH_OK);
    assert_array("one", "'shape': (1, 4)", twice, 4);

    for (int tables = 1; tables <= 3; tables++) {
        breadth_output *output;
        assert_int_equal(breadth_output_open("many", NULL, &output, NULL), BREADTH_OK);
        assert_int_equal(breadth_output_begin_tables(output, grid, 2, 0, NULL), BREADTH_OK);
        for (int i = 0; i < tables; i++) breadth_output_add_table(output, grid, result, NULL);
        assert_int_equal(breadth_output_commit(output, NULL),
                         tables == 2 ? BREADTH_OK : BREADTH_INVALID);
    }
    assert_array("many", "'shape': (2, 1, 4)", twice, 8);
    breadth_result_free(result);
    breadth_grid_free(grid);
}

static breadth_result *distances_of(const breadth_grid *grid, uint64_t col, size_t bytes_each) {
    breadth_result *result;
    breadth_grid_query query = breadth_grid_query_defaults();
    query.starts = &(breadth_cell){0, col};
    query.start_count = 1;
    query.want = BREADTH_WANT_DISTANCES;
    query.distance_bytes = bytes_each;
    assert_int_equal(breadth_grid_search(grid, &query, NULL, &result, NULL), BREADTH_OK);
    return result;
}

static void tables_are_placed_in_any_order_and_widened(void **state) {
    (void)state;
    breadth_grid *grid;
    assert_int_equal(breadth_grid_new(1, 4, (uint8_t[]){1, 1, 0, 1}, NULL, &grid, NULL),
                     BREADTH_OK);
    breadth_result *narrow = distances_of(grid, 0, 2), *exact = distances_of(grid, 3, 4),
                   *wide = distances_of(grid, 0, 8);
    for (int is_whole = 0; is_whole < 2; is_whole++) {
        breadth_output *output;
        assert_int_equal(breadth_output_open("out", NULL, &output, NULL), BREADTH_OK);
        assert_int_equal(breadth_output_begin_tables(output, grid, 2, 4, NULL), BREADTH_OK);
        assert_true(breadth_output_can_place_tables(output));
        for (int twice = 0; twice < 2; twice++)
            assert_int_equal(breadth_output_place_table(output, 1, exact, NULL), BREADTH_OK);
        assert_int_equal(breadth_output_place_table(output, 2, exact, NULL), BREADTH_INVALID);
        const breadth_status expected = is_whole ? BREADTH_OK : BREADTH_INVALID;
        assert_int_equal(breadth_output_place_table(output, 0, is_whole ? narrow : wide, NULL),
                         expected);
        assert_int_equal(breadth_output_commit(output, NULL), expected);
    }
    assert_array("out", "'shape': (2, 1, 4)", (int32_t[]){0, 1, -1, -1, -1, -1, -1, 0}, 8);
    assert_int_equal(breadth_write_grid_distances("out.csv", grid, narrow, NULL, NULL), BREADTH_OK);
    assert_holds("out.csv", (bytes)BYTES("0,1,-1,-1\n"));
    breadth_result_free(narrow);
    breadth_result_free(exact);
    breadth_result_free(wide);
    breadth_grid_free(grid);
}

static void a_result_of_another_shape_is_refused(void **state) {
    (void)state;
    static const uint8_t OPEN[] = {1, 1, 1, 1};
    breadth_grid *row, *square;
    breadth_output *output;
    assert_int_equal(breadth_grid_new(1, 4, OPEN, NULL, &row, NULL), BREADTH_OK);
    assert_int_equal(breadth_grid_new(2, 2, OPEN, NULL, &square, NULL), BREADTH_OK);
    breadth_result *result = distances_of(row, 0, 0);
    assert_int_equal(breadth_write_grid_distances("out", square, result, NULL, NULL),
                     BREADTH_INVALID);
    assert_int_equal(breadth_write_grid_distances("out", square, NULL, NULL, NULL),
                     BREADTH_INVALID);
    assert_int_equal(breadth_write_image("out", square, NULL, result, NULL, NULL), BREADTH_INVALID);
    assert_int_equal(breadth_write_space_distances("out", result, NULL, NULL), BREADTH_INVALID);
    assert_int_equal(breadth_write_space_distances("out", NULL, NULL, NULL), BREADTH_INVALID);
    assert_int_equal(breadth_output_open("out", NULL, &output, NULL), BREADTH_OK);
    assert_int_equal(breadth_output_begin_tables(output, square, 1, 0, NULL), BREADTH_OK);
    assert_int_equal(breadth_output_place_table(output, 0, result, NULL), BREADTH_INVALID);
    assert_int_equal(breadth_output_add_table(output, square, result, NULL), BREADTH_INVALID);
    breadth_output_free(output);
    assert_int_equal(files_here(), 0);
    breadth_result_free(result);
    breadth_grid_free(row);
    breadth_grid_free(square);
}

static void string_distances(void **state) {
    (void)state;
    breadth_space *space;
    breadth_result *result;
    breadth_space_query query = breadth_space_query_defaults();
    query.starts = (const char *[]){"aa"};
    query.start_count = 1;
    query.want = BREADTH_WANT_DISTANCES;
    const breadth_rule rules[] = {{"aa", "가"}, {"가", ""}};
    assert_int_equal(breadth_space_from_rules(rules, 2, 0, NULL, &space, NULL), BREADTH_OK);
    assert_int_equal(breadth_space_search(space, &query, NULL, &result, NULL), BREADTH_OK);
    assert_int_equal(breadth_write_space_distances("out", result, NULL, NULL), BREADTH_OK);
    assert_holds("out", (bytes)BYTES("0\taa\n1\t가\n2\t\n"));
    breadth_result_free(result);
    breadth_space_free(space);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_file_changes_only_on_commit_and_keeps_its_mode),
        scratch_test(a_kill_leaves_nothing_behind),
        scratch_test(links_are_followed_even_to_nothing),
        scratch_test(a_failed_write_leaves_the_earlier_file),
        scratch_test(grids_come_back_from_every_form),
        scratch_test(distance_tables),
        scratch_test(tables_are_placed_in_any_order_and_widened),
        scratch_test(a_result_of_another_shape_is_refused),
        scratch_test(string_distances),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
