/* Batches of distance fields, each held to the plain search. */
#include "grid/cases.h"
#include "grid/many.h"

enum { MOST_QUERIES = 70 };

typedef struct batch_trial {
    breadth_grid *grid;
    breadth_cell starts[MOST_QUERIES][2];
    breadth_grid_query queries[MOST_QUERIES];
    unsigned right, grouped;
} batch_trial;

static bool check_field(const breadth_job *job, void *context) {
    batch_trial *trial = context;
    const breadth_grid_query *query = &trial->queries[job->index];
    size_t bytes_each;
    if (job->status || breadth_grid_verify(trial->grid, query, job->result, NULL, NULL))
        return false;
    const void *field = breadth_grid_result_distances(job->result, &bytes_each);
    trial->right +=
        bytes_each == query->distance_bytes && (!query->distances || field == query->distances);
    trial->grouped += ((const grid_answer *)job->result->detail)->method == BY_GROUP;
    return true;
}

/* Most queries are alike. The rest have a limit, other moves, two starts or the caller's room. */
static unsigned fields_grouped(breadth_grid *grid, uint64_t seed, size_t count, method_use use) {
    chance chance = {seed};
    batch_trial trial = {.grid = grid};
    const size_t bytes = (size_t)2 << seed / 3 % 3;
    for (size_t i = 0; i < count; i++) {
        const uint64_t kind = chance_below(&chance, 16);
        for (int k = 0; k < 2; k++) trial.starts[i][k] = cell_by_chance(&chance, grid);
        trial.queries[i] = (breadth_grid_query){
            trial.starts[i],
            1 + (kind == 0),
            .max_steps = kind == 1 ? 9 : BREADTH_NO_LIMIT,
            BREADTH_WANT_DISTANCES,
            (seed + (kind == 2)) % 3,
            .distance_bytes = bytes,
            .distances = kind == 3 ? calloc(point_count(grid->size), bytes) : NULL};
    }
    breadth_batch batch = breadth_batch_defaults();
    batch.deliver = check_field;
    batch.context = &trial;
    breadth_options options = stressed(1 + seed % 4);
    options.kernel = kernel_by_turn(seed / 2);
    assert_int_equal(grid_search_many_with((grid_overrides){.groups = use}, grid, trial.queries,
                                           count, &batch, &options, NULL),
                     BREADTH_OK);
    if (trial.right != count) fail_msg("seed %u: field %u is wrong", (unsigned)seed, trial.right);
    for (size_t i = 0; i < count; i++) free(trial.queries[i].distances);
    breadth_grid_free(grid);
    return trial.grouped;
}

static void fields_are_exact(void **state) {
    (void)state;
    uint64_t grouped = 0, all = 0;
    for (uint64_t seed = 0; seed < soaked(45); seed++) {
        const size_t count = seed % 9 ? 1 + seed % 12 : MOST_QUERIES;
        grouped += fields_grouped(grid_by_chance(&(chance){seed}), seed, count, ALWAYS);
        all += count;
    }
    assert_true(grouped > all / 3);
}

static void many_fields_share_the_work_by_themselves(void **state) {
    (void)state;
    assert_true(fields_grouped(grid_generated("rooms:40x50", 1), 3, MOST_QUERIES, WHERE_IT_PAYS) >
                30);
    assert_int_equal(fields_grouped(grid_generated("rooms:40x50", 1), 3, 5, WHERE_IT_PAYS), 0);
}

static void floods_take_wide_or_winding_ground(void **state) {
    (void)state;
    assert_int_equal(fields_grouped(grid_generated("open:300x300", 1), 3, 24, WHERE_IT_PAYS), 0);
    const char *winding = "noise:330x330:0.25";
    assert_int_equal(fields_grouped(grid_generated(winding, 1), 4, 24, WHERE_IT_PAYS), 0);
}

/* From near the ends of this corridor, distances pass what the vectors hold. */
static void deep_fields_are_handed_over(void **state) {
    (void)state;
    const unsigned grouped = fields_grouped(grid_generated("snake:221x221", 1), 3, 30, ALWAYS);
    assert_in_range(grouped, 1, 18);
}

static void keep_result(breadth_job *job, void *context) {
    ((breadth_result **)context)[job->index] = job->result;
    job->result = NULL;
}

/* A group's fields are lent by a pool, which must last as long as any of them. */
static void a_kept_field_outlives_its_batch(void **state) {
    (void)state;
    batch_trial trial = {.grid = grid_generated("rooms:40x50", 1)};
    breadth_result *kept[MOST_QUERIES];
    for (size_t i = 0; i < MOST_QUERIES; i++) {
        trial.starts[i][0] = (breadth_cell){i / 10, i % 10};
        trial.queries[i] = (breadth_grid_query){trial.starts[i], 1, .max_steps = BREADTH_NO_LIMIT,
                                                BREADTH_WANT_DISTANCES};
    }
    breadth_batch batch = breadth_batch_defaults();
    batch.work = keep_result;
    batch.context = kept;
    const breadth_options options = stressed(2);
    assert_int_equal(grid_search_many_with((grid_overrides){.groups = ALWAYS}, trial.grid,
                                           trial.queries, MOST_QUERIES, &batch, &options, NULL),
                     BREADTH_OK);
    for (size_t i = 0; i < MOST_QUERIES; i++) {
        assert_int_equal(((const grid_answer *)kept[i]->detail)->method, BY_GROUP);
        /* The group's own distances, a cache line for each cell, count against the limit. */
        assert_true(breadth_result_peak_memory(kept[i]) >
                    CACHE_LINE * breadth_result_states(kept[i]));
        assert_int_equal(breadth_grid_verify(trial.grid, &trial.queries[i], kept[i], NULL, NULL),
                         BREADTH_OK);
        breadth_result_free(kept[i]);
    }
    breadth_grid_free(trial.grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(fields_are_exact),
                                       cmocka_unit_test(a_kept_field_outlives_its_batch),
                                       cmocka_unit_test(many_fields_share_the_work_by_themselves),
                                       cmocka_unit_test(floods_take_wide_or_winding_ground),
                                       cmocka_unit_test(deep_fields_are_handed_over)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
