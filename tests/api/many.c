/* Many queries at once get what each would get alone. */
#include "api/attempt.h"
#include "support/testing.h"

enum { QUERIES = 40, ROOMS_A_SIDE = 24 };

typedef struct outcome {
    breadth_status status;
    uint64_t steps, states, warnings, levels;
} outcome;

/* The callbacks run on worker threads, so they only take notes. */
typedef struct notes {
    outcome outcomes[QUERIES];
    uint64_t delivered;
} notes;

static void count_warning(breadth_job *job, const char *message, void *context) {
    (void)message, (void)context;
    ((outcome *)job->data)->warnings++;
}

static void count_level(breadth_job *job, uint64_t level, uint64_t states, void *context) {
    (void)level, (void)states, (void)context;
    ((outcome *)job->data)->levels++;
}

static bool take_note(const breadth_job *job, void *context) {
    notes *notes = context;
    outcome *noted = &notes->outcomes[notes->delivered++];
    *noted = *(outcome *)job->data;
    noted->status = job->status;
    if (job->status) return true;
    noted->steps = breadth_result_steps(job->result);
    noted->states = breadth_result_states(job->result);
    return true;
}

static breadth_batch noting(notes *notes) {
    *notes = (struct notes){0};
    breadth_batch batch = breadth_batch_defaults();
    batch.deliver = take_note;
    batch.on_warning = count_warning;
    batch.on_level = count_level;
    batch.context = notes;
    batch.data_size = sizeof(outcome);
    return batch;
}

/* Frees the result. */
static void assert_same(outcome noted, breadth_status status, breadth_result *alone) {
    assert_int_equal(noted.status, status);
    if (status) return;
    uint64_t levels;
    breadth_result_levels(alone, &levels);
    assert_int_equal(noted.levels, levels);
    assert_int_equal(noted.steps, breadth_result_steps(alone));
    if (levels) assert_int_equal(noted.states, breadth_result_states(alone));
    breadth_result_free(alone);
}

static breadth_grid *generate(const char *spec) {
    breadth_grid *grid;
    assert_int_equal(breadth_grid_generate(spec, 1, NULL, &grid, NULL), BREADTH_OK);
    return grid;
}

static void queries_of_a_grid(void **state) {
    (void)state;
    enum { ON_A_WALL = 5, OUTSIDE = 9 };
    breadth_grid *grid = generate("braid:47x47");
    breadth_cell cells[QUERIES + 1];
    breadth_grid_query queries[QUERIES];
    chance chance = {1};
    for (size_t i = 0; i <= QUERIES; i++)
        cells[i] = (breadth_cell){2 * chance_below(&chance, ROOMS_A_SIDE),
                                  2 * chance_below(&chance, ROOMS_A_SIDE)};
    for (size_t i = 0; i < QUERIES; i++)
        queries[i] = full_grid_query(&cells[i], i % 4 ? &cells[i + 1] : NULL);
    queries[ON_A_WALL].starts = &(breadth_cell){1, 1};
    queries[OUTSIDE].starts = &(breadth_cell){0, 47};
    /* With five queries and eight threads, some queries get a team. */
    static const size_t shapes[][2] = {{QUERIES, 1}, {QUERIES, 3}, {2, 2}, {5, 8}, {0, 2}};
    for (size_t shape = 0; shape < COUNT_OF(shapes); shape++) {
        const size_t count = shapes[shape][0];
        const breadth_options options = stressed((unsigned)shapes[shape][1]);
        notes notes;
        const breadth_batch batch = noting(&notes);
        assert_int_equal(breadth_grid_search_many(grid, queries, count, &batch, &options, NULL),
                         BREADTH_OK);
        assert_int_equal(notes.delivered, count);
        for (size_t i = 0; i < count; i++) {
            breadth_result *alone;
            breadth_status status = breadth_grid_search(grid, &queries[i], NULL, &alone, NULL);
            assert_same(notes.outcomes[i], status, alone);
            assert_int_equal(notes.outcomes[i].warnings, i == ON_A_WALL);
        }
    }
    breadth_grid_free(grid);
}

static void queries_of_a_space(void **state) {
    (void)state;
    static const char *const ends[] = {"aaabbb", "ababab", "bbbaaa", "abba", "\xff", "baab", "b"};
    breadth_space *space;
    assert_int_equal(
        breadth_space_from_rules(&(breadth_rule){"ab", "ba"}, 1, 0, NULL, &space, NULL),
        BREADTH_OK);
    breadth_space_query queries[QUERIES];
    for (size_t i = 0; i < QUERIES; i++)
        queries[i] = query_for(&ends[i % 7], i % 4 ? &ends[i / 7] : NULL, EVERYTHING);
    notes notes;
    const breadth_options options = stressed(3);
    const breadth_batch batch = noting(&notes);
    assert_int_equal(breadth_space_search_many(space, queries, QUERIES, &batch, &options, NULL),
                     BREADTH_OK);
    assert_int_equal(notes.delivered, QUERIES);
    for (size_t i = 0; i < QUERIES; i++) {
        breadth_result *alone;
        breadth_status status = breadth_space_search(space, &queries[i], NULL, &alone, NULL);
        assert_same(notes.outcomes[i], status, alone);
    }
    const breadth_cluster cluster = breadth_cluster_defaults();
    queries[1].cluster = &cluster;
    assert_int_equal(breadth_space_search_many(space, queries, 2, &batch, NULL, NULL),
                     BREADTH_INVALID);
    assert_int_equal(breadth_space_search_many(NULL, queries, 1, &batch, NULL, NULL),
                     BREADTH_INVALID);
    breadth_space_free(space);
}

static void assert_all_end_as(breadth_status status, const breadth_grid *grid,
                              const breadth_grid_query *query, const breadth_options *options) {
    enum { COPIES = 6 };
    breadth_grid_query queries[COPIES];
    for (size_t i = 0; i < COPIES; i++) queries[i] = *query;
    notes notes;
    const breadth_batch batch = noting(&notes);
    assert_int_equal(breadth_grid_search_many(grid, queries, COPIES, &batch, options, NULL),
                     BREADTH_OK);
    assert_int_equal(notes.delivered, COPIES);
    for (size_t i = 0; i < COPIES; i++) assert_int_equal(notes.outcomes[i].status, status);
}

static void only_a_query_that_would_fail_alone_meets_a_limit(void **state) {
    (void)state;
    breadth_grid *grid = generate("open:300x300");
    const breadth_grid_query query = full_grid_query(&(breadth_cell){0, 0}, NULL);
    breadth_options options = stressed(3);
    breadth_result *alone;
    assert_int_equal(breadth_grid_search(grid, &query, &options, &alone, NULL), BREADTH_OK);
    options.max_memory = breadth_result_peak_memory(alone) * 3 / 2;
    breadth_result_free(alone);
    assert_all_end_as(BREADTH_OK, grid, &query, &options);
    options.max_memory = 300 * 300;
    assert_all_end_as(BREADTH_OUT_OF_MEMORY, grid, &query, &options);
    options.max_memory = 0;
    options.timeout_seconds = 1e-12;
    assert_all_end_as(BREADTH_TIMED_OUT, grid, &query, &options);
    breadth_grid_free(grid);
}

static bool cancel_a_search(const breadth_progress *progress, void *context) {
    (void)context;
    return strcmp(progress->activity, "searching") != 0 || progress->depth < 3;
}

static void a_job_that_runs_alone_reports_its_own_progress(void **state) {
    (void)state;
    breadth_grid *grid = generate("snake:999x999");
    breadth_grid_query queries[2] = {full_grid_query(&(breadth_cell){0, 0}, NULL)};
    queries[0].want = 0;
    queries[1] = queries[0];
    notes notes;
    const breadth_batch batch = noting(&notes);
    breadth_options options = stressed(2);
    options.on_progress = cancel_a_search;
    assert_int_equal(breadth_grid_search_many(grid, queries, 2, &batch, &options, NULL),
                     BREADTH_CANCELLED);
    assert_int_equal(notes.delivered, 1);
    assert_int_equal(notes.outcomes[0].status, BREADTH_CANCELLED);
    breadth_grid_free(grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(queries_of_a_grid),
        cmocka_unit_test(queries_of_a_space),
        cmocka_unit_test(only_a_query_that_would_fail_alone_meets_a_limit),
        cmocka_unit_test(a_job_that_runs_alone_reports_its_own_progress),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
