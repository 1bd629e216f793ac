/* Random queries on random grids. Each answer must satisfy the plain search, and be the very same
 * with every kernel and team. */
#include "grid/cases.h"
#include "grid/search.h"

enum { MOST_ENDS = 40 };

static const unsigned THREADS[] = {1, 2, 3, 8};

typedef struct trial {
    uint64_t seed;
    breadth_grid *grid;
    breadth_cell starts[MOST_ENDS], goals[MOST_ENDS];
    breadth_grid_query query;
    grid_tactics tactics;
} trial;

static const kernel *kernel_by_turn(uint64_t turn) {
    run run;
    run_begin(&run, NULL, NULL);
    run.options.kernel = (breadth_kernel)(turn % 4);
    const kernel *chosen = kernel_for(&run);
    return chosen ? chosen : &kernel_portable;
}

static size_t fill_ends(chance *chance, const breadth_grid *grid, breadth_cell *ends) {
    size_t count = chance_below(chance, 3)
                       ? 1
                       : 1 + chance_below(chance, 2) * chance_below(chance, MOST_ENDS - 1) +
                             chance_below(chance, 2);
    for (size_t i = 0; i < count; i++) ends[i] = cell_by_chance(chance, grid);
    return count;
}

static void begin_trial(trial *trial, uint64_t seed, bool with_goals) {
    chance chance = {seed};
    trial->seed = seed;
    trial->grid = grid_by_chance(&chance);
    trial->tactics = USUAL_TACTICS;
    breadth_grid_query *query = &trial->query;
    *query = breadth_grid_query_defaults();
    query->starts = trial->starts;
    query->goals = trial->goals;
    query->start_count = fill_ends(&chance, trial->grid, trial->starts);
    query->goal_count = with_goals ? fill_ends(&chance, trial->grid, trial->goals) : 0;
    query->moves = (breadth_moves)(chance_below(&chance, 2) * (1 + chance_below(&chance, 2)));
    query->want = (unsigned)chance_below(&chance, 16);
    if (chance_below(&chance, 4) == 0) query->max_steps = chance_below(&chance, 100);
}

static breadth_result *verified(const trial *trial, const breadth_options *options) {
    breadth_result *result;
    breadth_error error;
    if (grid_search_with(trial->tactics, NULL, trial->grid, &trial->query, options, &result,
                         &error) ||
        breadth_grid_verify(trial->grid, &trial->query, result, NULL, &error))
        fail_msg("seed %llu, %u threads: %s", (unsigned long long)trial->seed, options->threads,
                 error.message);
    return result;
}

static void assert_same(const breadth_result *a, const breadth_result *b) {
    assert_int_equal(breadth_result_outcome(a), breadth_result_outcome(b));
    assert_int_equal(breadth_result_steps(a), breadth_result_steps(b));
    breadth_cell ends[2][2] = {0};
    breadth_grid_result_ends(a, &ends[0][0], &ends[0][1]);
    breadth_grid_result_ends(b, &ends[1][0], &ends[1][1]);
    assert_memory_equal(ends[0], ends[1], sizeof ends[0]);
    breadth_grid_cursor along_a = {0}, along_b = {0};
    while (breadth_grid_result_next(a, &along_a) && breadth_grid_result_next(b, &along_b))
        assert_memory_equal(&along_a, &along_b, sizeof along_a);
}

/* First as a user would, then with each team and a different kernel, reusing the workspace. */
static void run_trial(trial *trial, breadth_workspace *workspace) {
    const breadth_options usual = breadth_options_defaults();
    breadth_result *first = verified(trial, &usual);
    trial->query.workspace = workspace;
    for (size_t i = 0; i < COUNT_OF(THREADS); i++) {
        const breadth_options options = stressed(THREADS[i]);
        trial->tactics.kernel = kernel_by_turn(trial->seed + i);
        breadth_result *result = verified(trial, &options);
        assert_same(first, result);
        breadth_result_free(result);
    }
    breadth_result_free(first);
    breadth_grid_free(trial->grid);
}

static void exploring_is_exact(void **workspace) {
    trial trial;
    for (uint64_t seed = 0; seed < soaked(200); seed++) {
        begin_trial(&trial, seed, false);
        run_trial(&trial, *workspace);
    }
}

static void distances_widen_when_they_must(void **workspace) {
    trial trial;
    for (uint64_t seed = 0; seed < soaked(30); seed++) {
        begin_trial(&trial, seed << 32, false);
        trial.query.want |= BREADTH_WANT_DISTANCES;
        trial.tactics.narrow_levels = 1 + seed % 50;
        const breadth_options options = stressed(2);
        breadth_result *result = verified(&trial, &options);
        size_t bytes_each;
        breadth_grid_result_distances(result, &bytes_each);
        assert_int_equal(bytes_each,
                         breadth_result_depth(result) < trial.tactics.narrow_levels ? 4 : 8);
        breadth_result_free(result);
        run_trial(&trial, *workspace);
    }
}

static void pairs_are_exact(void **workspace) {
    trial trial;
    for (uint64_t seed = 0; seed < soaked(400); seed++) {
        begin_trial(&trial, seed, true);
        trial.tactics.skip_direct = seed % 3 == 0;
        trial.tactics.bound_eagerly = seed % 2 == 0;
        run_trial(&trial, *workspace);
    }
}

/* Wider than the belt, and dense enough that it finds some paths and gives way on others. */
static void the_direct_search_hands_over(void **workspace) {
    static const char *const specs[] = {"noise:400x500:0.25", "noise:30x900:0.1",
                                        "noise:900x9:0.1"};
    unsigned answered = 0, handed_over = 0;
    for (uint64_t seed = 0; seed < soaked(60); seed++) {
        chance chance = {seed};
        trial trial = {seed, grid_generated(specs[seed % 3], seed), .tactics = USUAL_TACTICS};
        trial.starts[0] = cell_by_chance(&chance, trial.grid);
        trial.goals[0] = cell_by_chance(&chance, trial.grid);
        trial.query = (breadth_grid_query){
            sizeof trial.query, trial.starts,           1, trial.goals, 1, BREADTH_NO_LIMIT,
            seed % 2,           .workspace = *workspace};
        const breadth_options options = stressed(2);
        breadth_result *result = verified(&trial, &options);
        /* Only the floods use a second thread. */
        answered += breadth_result_threads(result) == 1;
        handed_over += breadth_result_threads(result) > 1;
        breadth_result_free(result);
        breadth_grid_free(trial.grid);
    }
    assert_true(answered >= 10 && handed_over >= 10);
}

/* The first bound is met on open ground, loosened in light noise and dropped in the rest. */
static void bounds_lose_no_path(void **workspace) {
    static const char *const specs[] = {"noise:300x300:0.1", "noise:250x400:0.25", "rooms:400x300",
                                        "noise:300x300:0.39", "braid:201x201"};
    for (uint64_t seed = 0; seed < soaked(100); seed++) {
        chance chance = {seed};
        trial trial = {seed, grid_generated(specs[seed % COUNT_OF(specs)], seed),
                       .tactics = USUAL_TACTICS};
        trial.tactics.skip_direct = trial.tactics.bound_eagerly = true;
        trial.starts[0] = cell_by_chance(&chance, trial.grid);
        trial.goals[0] = cell_by_chance(&chance, trial.grid);
        trial.query = (breadth_grid_query){sizeof trial.query, trial.starts,     1, trial.goals, 1,
                                           BREADTH_NO_LIMIT,   .moves = seed % 3};
        if (seed % 7 == 0) trial.query.max_steps = chance_below(&chance, 400);
        run_trial(&trial, *workspace);
    }
}

/* Large enough that teams grow and shrink by themselves, and rounds hold many strides. */
static void large_grids_are_exact(void **workspace) {
    static const char *const specs[] = {"noise:1100x1300:0.33", "kruskal:901x901",
                                        "rooms:1500x900"};
    for (uint64_t seed = 0; seed < soaked(9); seed++) {
        trial trial = {seed, grid_generated(specs[seed % 3], seed), .tactics = USUAL_TACTICS};
        trial.starts[0] = (breadth_cell){0, 0};
        trial.goals[0] =
            (breadth_cell){breadth_grid_rows(trial.grid) - 1, breadth_grid_cols(trial.grid) - 1};
        trial.query = (breadth_grid_query){sizeof trial.query,
                                           trial.starts,
                                           1,
                                           trial.goals,
                                           seed / 3 % 3 == 0,
                                           BREADTH_NO_LIMIT,
                                           seed / 3 % 3 == 1 ? 0 : 15,
                                           .workspace = *workspace};
        const breadth_options usual = breadth_options_defaults(), many = stressed(5);
        breadth_result *first = verified(&trial, &usual), *second = verified(&trial, &many);
        assert_same(first, second);
        breadth_result_free(first);
        breadth_result_free(second);
        breadth_grid_free(trial.grid);
    }
}

static int make_workspace(void **workspace) { return !(*workspace = breadth_workspace_new()); }

static int free_workspace(void **workspace) {
    breadth_workspace_free(*workspace);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exploring_is_exact),  cmocka_unit_test(distances_widen_when_they_must),
        cmocka_unit_test(pairs_are_exact),     cmocka_unit_test(the_direct_search_hands_over),
        cmocka_unit_test(bounds_lose_no_path), cmocka_unit_test(large_grids_are_exact),
    };
    return cmocka_run_group_tests(tests, make_workspace, free_workspace);
}
