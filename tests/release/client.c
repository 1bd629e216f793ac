/* A program written against the first release's headers, and run on today's shared libraries. It
 * sets every field of every struct, so that one that has moved gives a wrong answer. */
#include "support/scratch.h"

#include <breadth/io.h>

#define assert_ok(call) assert_int_equal(call, BREADTH_OK)

typedef struct heard {
    unsigned warnings, reports;
} heard;

static bool count_report(const breadth_progress *progress, void *context) {
    ((heard *)context)->reports += progress->activity[0] && progress->seconds >= 0;
    return true;
}

static void count_warning(const char *message, void *context) {
    ((heard *)context)->warnings += strstr(message, "wall") != NULL;
}

static breadth_grid *hook_shaped_grid(void) {
    const uint64_t rows[] = {07, 04, 07};
    breadth_grid_builder *builder;
    breadth_grid *grid;
    assert_ok(breadth_grid_builder_new(3, NULL, &builder, NULL));
    breadth_grid_builder_expect(builder, 3);
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        assert_ok(breadth_grid_builder_add_row(builder, &rows[i], NULL));
    assert_ok(breadth_grid_builder_finish(builder, &grid, NULL));
    return grid;
}

static void finds_a_path_with_every_option_set(void **state) {
    (void)state;
    heard heard = {0};
    breadth_options options = stressed(2);
    options.kernel = BREADTH_KERNEL_PORTABLE;
    options.max_memory = 64 << 20;
    options.timeout_seconds = 200;
    options.on_progress = count_report;
    options.on_warning = count_warning;
    options.context = &heard;
    const breadth_cell starts[] = {{1, 0}, {0, 0}}, goal = {2, 0};
    breadth_grid_query query = breadth_grid_query_defaults();
    query.starts = starts;
    query.start_count = 2;
    query.goals = &goal;
    query.goal_count = 1;
    query.max_steps = 4;
    query.want = BREADTH_WANT_PATH;
    query.moves = BREADTH_MOVES_DIAGONAL_CUT;
    query.workspace = breadth_workspace_new();

    breadth_grid *grid = hook_shaped_grid();
    breadth_result *result;
    assert_ok(breadth_grid_search(grid, &query, &options, &result, NULL));
    assert_int_equal(breadth_result_outcome(result), BREADTH_FOUND);
    assert_int_equal(breadth_result_steps(result), 4);
    assert_int_equal(heard.warnings, 1);
    assert_true(heard.reports > 0);
    assert_true(breadth_result_threads(result) && breadth_result_peak_memory(result));
    breadth_cell from, to;
    assert_true(breadth_grid_result_ends(result, &from, &to));
    assert_int_equal(from.row + 10 * to.row, 20);
    breadth_grid_cursor cursor = {0};
    uint64_t columns = 0;
    while (breadth_grid_result_next(result, &cursor)) columns = 10 * columns + cursor.cell.col % 10;
    assert_int_equal(columns, 1210);
    assert_ok(breadth_grid_verify(grid, &query, result, NULL, NULL));
    assert_ok(breadth_write_image("path.png", grid, &query, result, NULL, NULL));
    breadth_result_free(result);

    options.max_memory = 1;
    assert_int_equal(breadth_grid_search(grid, &query, &options, &result, NULL),
                     BREADTH_OUT_OF_MEMORY);
    breadth_result_free(result);
    breadth_workspace_free(query.workspace);
    breadth_grid_free(grid);
}

static void explores_a_grid_and_writes_its_distances(void **state) {
    (void)state;
    const uint8_t cells[] = {1, 1, 0, 1};
    const int32_t expected[] = {0, 1, -1, 2};
    breadth_grid *grid;
    assert_ok(breadth_grid_new(2, 2, cells, NULL, &grid, NULL));
    breadth_grid_query query = breadth_grid_query_defaults();
    query.starts = &(breadth_cell){0, 0};
    query.start_count = 1;
    query.want = BREADTH_WANT_LEVELS | BREADTH_WANT_DISTANCES;
    breadth_result *result;
    assert_ok(breadth_grid_search(grid, &query, NULL, &result, NULL));
    assert_int_equal(breadth_result_states(result), 3);
    assert_int_equal(breadth_result_depth(result), 2);
    assert_true(breadth_result_complete(result));
    uint64_t levels;
    assert_int_equal(breadth_result_levels(result, &levels)[2], 1);
    assert_int_equal(levels, 3);
    size_t bytes_each;
    assert_memory_equal(breadth_grid_result_distances(result, &bytes_each), expected, 16);
    assert_int_equal(bytes_each, 4);

    breadth_output *output;
    assert_ok(breadth_write_grid_distances("one.npy", grid, result, NULL, NULL));
    assert_ok(breadth_output_open("tables.npy", NULL, &output, NULL));
    assert_ok(breadth_output_begin_tables(output, grid, 1, NULL));
    assert_ok(breadth_output_add_table(output, grid, result, NULL));
    assert_ok(breadth_output_write(output, "", 0, NULL));
    assert_ok(breadth_output_commit(output, NULL));
    breadth_result_free(result);
    breadth_grid_free(grid);
}

static void generates_writes_and_reads_a_maze(void **state) {
    (void)state;
    uint64_t rows, cols, written, read;
    assert_ok(breadth_grid_spec_size("kruskal:7x9", &rows, &cols, NULL));
    breadth_grid *grid;
    assert_ok(breadth_grid_generate("kruskal:7x9", 5, NULL, &grid, NULL));
    assert_ok(breadth_write_grid("maze.txt", grid, NULL, NULL));
    breadth_read_options how = breadth_read_options_defaults();
    how.invert = how.ends_given = true;
    how.format = "digits";
    how.encoding = "latin1";
    breadth_maze *maze;
    assert_ok(breadth_read_maze("maze.txt", &how, NULL, &maze, NULL));
    assert_int_equal(breadth_grid_rows(maze->grid), rows);
    assert_int_equal(breadth_grid_cols(maze->grid), cols);
    assert_int_equal(maze->start_count + maze->goal_count, 2);
    assert_int_equal(maze->starts->col + maze->goals->col, 8);
    assert_false(breadth_maze_has_margin(maze) || breadth_grid_is_open(maze->grid, *maze->starts));
    breadth_grid_get_row(grid, 3, &written);
    breadth_grid_get_row(maze->grid, 3, &read);
    assert_int_equal(written ^ read, 0777);

    breadth_query_list *queries;
    write_text("queries.txt", "1,2 3,4\n");
    assert_ok(breadth_read_queries("queries.txt", grid, false, NULL, NULL, &queries, NULL));
    assert_int_equal(queries->count, 1);
    assert_int_equal(queries->start_cells->col + 10 * queries->goal_cells->row, 32);
    breadth_query_list_free(queries);
    breadth_maze_free(maze);
    breadth_grid_free(grid);
}

static bool count_path(const char *const *states, uint64_t count, void *context) {
    *(uint64_t *)context += strcmp(states[count - 1], "warm") == 0;
    return true;
}

static void climbs_a_ladder(void **state) {
    (void)state;
    breadth_word_list *list;
    breadth_space *space;
    assert_ok(breadth_read_words(DATA_DIR "/words.txt", NULL, NULL, &list, NULL));
    assert_ok(breadth_space_from_words(list->words, list->count, BREADTH_WORDS_IGNORE_CASE, NULL,
                                       &space, NULL));
    breadth_space_query query = breadth_space_query_defaults();
    query.starts = (const char *[]){"COLD"};
    query.goals = (const char *[]){"warm"};
    query.start_count = query.goal_count = 1;
    query.want = BREADTH_WANT_PATH | BREADTH_WANT_ALL_PATHS;
    breadth_result *result;
    assert_ok(breadth_space_search(space, &query, NULL, &result, NULL));
    assert_ok(breadth_space_verify(space, &query, result, NULL, NULL));
    const char *from, *to;
    assert_true(breadth_space_result_ends(result, &from, &to));
    assert_string_equal(from, "cold");
    assert_string_equal(breadth_space_result_path(result)[4], to);
    uint64_t paths = 0;
    assert_ok(breadth_space_result_each_path(result, count_path, &paths, NULL, NULL));
    assert_int_equal(paths, 6);
    breadth_result_free(result);
    breadth_space_free(space);
    breadth_word_list_free(list);
}

static bool sum_alone(void *context, uint64_t *values, size_t count) {
    (void)values, (void)count;
    ++*(unsigned *)context;
    return true;
}

static bool exchange_alone(void *context, const void *outgoing, const uint64_t *outgoing_bytes,
                           void *incoming, const uint64_t *incoming_bytes) {
    (void)context;
    memcpy(incoming, outgoing, *outgoing_bytes);
    return *outgoing_bytes == *incoming_bytes;
}

static bool add_distance(const char *state, uint64_t steps, void *context) {
    (void)state;
    *(uint64_t *)context += steps;
    return true;
}

static void rewrites_alone_and_as_a_cluster(void **state) {
    (void)state;
    breadth_rule_list *list;
    breadth_space *space;
    write_text("rules.txt", "aa a\na aa\n");
    assert_ok(breadth_read_rules("rules.txt", NULL, NULL, &list, NULL));
    assert_string_equal(list->goal, "a");
    assert_ok(breadth_space_from_rules(list->rules, list->count, BREADTH_RULES_BOTH_WAYS, NULL,
                                       &space, NULL));
    breadth_space_query query = breadth_space_query_defaults();
    query.starts = &list->start;
    query.start_count = 1;
    query.max_length = 5;
    query.want = BREADTH_WANT_DISTANCES;
    breadth_result *result;
    uint64_t total = 0;
    assert_ok(breadth_space_search(space, &query, NULL, &result, NULL));
    assert_ok(breadth_space_result_each_distance(result, add_distance, &total, NULL, NULL));
    assert_int_equal(total, 1 + 1 + 2 + 3);
    assert_ok(breadth_write_space_distances("distances.tsv", result, NULL, NULL));
    breadth_result_free(result);

    unsigned sums = 0;
    breadth_cluster cluster = breadth_cluster_defaults();
    cluster.sum = sum_alone;
    cluster.exchange = exchange_alone;
    cluster.context = &sums;
    query.cluster = &cluster;
    query.want = 0;
    query.max_steps = 2;
    assert_ok(breadth_space_search(space, &query, NULL, &result, NULL));
    assert_int_equal(breadth_result_states(result), 4);
    assert_true(sums > 0);
    breadth_result_free(result);
    breadth_space_free(space);
    breadth_rule_list_free(list);
}

static void describes_the_machine(void **state) {
    (void)state;
    breadth_kernel kernel;
    breadth_error error;
    assert_ok(breadth_kernel_choose(BREADTH_KERNEL_PORTABLE, &kernel, &error));
    assert_string_equal(breadth_kernel_name(kernel), "portable");
    assert_in_range(breadth_default_threads(), 1, breadth_available_cpus());
    assert_true(breadth_default_memory() > 0 && breadth_version()[0]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(finds_a_path_with_every_option_set),
        scratch_test(explores_a_grid_and_writes_its_distances),
        scratch_test(generates_writes_and_reads_a_maze),
        cmocka_unit_test(climbs_a_ladder),
        scratch_test(rewrites_alone_and_as_a_cluster),
        cmocka_unit_test(describes_the_machine),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
