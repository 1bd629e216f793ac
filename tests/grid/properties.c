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
    breadth_rectangle rectangles[2];
    breadth_grid *mask;
    breadth_grid_query query;
    grid_overrides overrides;
} trial;

static size_t fill_ends(chance *chance, const breadth_grid *grid, breadth_cell *ends) {
    size_t count = chance_below(chance, 3)
                       ? 1
                       : 1 + chance_below(chance, 2) * chance_below(chance, MOST_ENDS - 1) +
                             chance_below(chance, 2);
    for (size_t i = 0; i < count; i++) ends[i] = cell_by_chance(chance, grid);
    return count;
}

static breadth_rectangle rectangle_by_chance(chance *chance, const breadth_grid *grid) {
    const breadth_cell a = cell_by_chance(chance, grid), b = cell_by_chance(chance, grid);
    const breadth_cell first = {least_of(a.row, b.row), least_of(a.col, b.col)};
    return (breadth_rectangle){
        first, {least_of(most_of(a.row, b.row), first.row + 5), most_of(a.col, b.col)}};
}

static void add_regions(trial *trial, chance *chance, bool with_goals) {
    breadth_grid_query *query = &trial->query;
    breadth_region *regions[] = {&query->start_region, &query->goal_region};
    for (int side = 0; side <= with_goals; side++) {
        trial->rectangles[side] = rectangle_by_chance(chance, trial->grid);
        *regions[side] = (breadth_region){&trial->rectangles[side], chance_below(chance, 2), NULL};
    }
    if (chance_below(chance, 2)) return;
    regions[with_goals]->mask = trial->mask =
        grid_shaped("sites", trial->grid, ":0.99", trial->seed);
}

static void begin_trial_on(trial *trial, breadth_grid *grid, uint64_t seed, bool with_goals) {
    chance chance = {~seed};
    trial->seed = seed;
    trial->grid = grid;
    trial->mask = NULL;
    trial->overrides = (grid_overrides){0};
    breadth_grid_query *query = &trial->query;
    *query = breadth_grid_query_defaults();
    query->starts = trial->starts;
    query->goals = trial->goals;
    query->start_count = fill_ends(&chance, trial->grid, trial->starts);
    query->goal_count = with_goals ? fill_ends(&chance, trial->grid, trial->goals) : 0;
    query->moves = (breadth_moves)(chance_below(&chance, 2) * (1 + chance_below(&chance, 2)));
    query->want = (unsigned)chance_below(&chance, 64);
    if (chance_below(&chance, 4) == 0) query->max_steps = chance_below(&chance, 100);
    if (chance_below(&chance, 5) == 0) add_regions(trial, &chance, with_goals);
    query->distance_bytes = (size_t)2 << chance_below(&chance, 3);
}

static void begin_trial(trial *trial, uint64_t seed, bool with_goals) {
    begin_trial_on(trial, grid_by_chance(&(chance){seed}), seed, with_goals);
}

static breadth_result *verified(const trial *trial, const breadth_options *options) {
    breadth_result *result;
    breadth_error error;
    if (grid_search_in(&(grid_context){.overrides = trial->overrides}, trial->grid, &trial->query,
                       options, &result, &error) ||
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
    uint64_t rows, cols;
    size_t bytes_each;
    breadth_grid_result_shape(a, &rows, &cols);
    if (breadth_grid_result_nearest(a, &bytes_each))
        assert_true(!memcmp(breadth_grid_result_nearest(a, &bytes_each),
                            breadth_grid_result_nearest(b, &bytes_each), rows * cols * bytes_each));
    if (breadth_grid_result_directions(a))
        assert_true(!memcmp(breadth_grid_result_directions(a), breadth_grid_result_directions(b),
                            2 * rows * cols));
}

/* First as a user would, then with each team and a different kernel, reusing the workspace. */
static void run_trial(trial *trial, breadth_workspace *workspace) {
    const breadth_options usual = breadth_options_defaults();
    breadth_result *first = verified(trial, &usual);
    trial->query.workspace = workspace;
    for (size_t i = 0; i < COUNT_OF(THREADS); i++) {
        breadth_options options = stressed(THREADS[i]);
        options.kernel = kernel_by_turn(trial->seed + i);
        breadth_result *result = verified(trial, &options);
        assert_same(first, result);
        breadth_result_free(result);
    }
    breadth_result_free(first);
    breadth_grid_free(trial->grid);
    breadth_grid_free(trial->mask);
}

static void exploring_is_exact(void **workspace) {
    trial trial;
    for (uint64_t seed = 0; seed < slow_cases(200); seed++) {
        begin_trial(&trial, seed, false);
        run_trial(&trial, *workspace);
    }
}

static void distances_widen_when_they_must(void **workspace) {
    trial trial;
    for (uint64_t seed = 0; seed < soaked(30); seed++) {
        begin_trial(&trial, seed << 32, false);
        trial.query.want |= BREADTH_WANT_DISTANCES;
        trial.query.distance_bytes = 0;
        trial.overrides.narrow_levels = 1 + seed % 50;
        const breadth_options options = stressed(2);
        breadth_result *result = verified(&trial, &options);
        size_t bytes_each;
        breadth_grid_result_distances(result, &bytes_each);
        assert_int_equal(bytes_each,
                         breadth_result_depth(result) < trial.overrides.narrow_levels ? 4 : 8);
        breadth_result_free(result);
        run_trial(&trial, *workspace);
    }
}

static void pairs_are_exact(void **workspace) {
    trial trial;
    for (uint64_t seed = 0; seed < slow_cases(400); seed++) {
        begin_trial(&trial, seed, true);
        trial.overrides.direct = seed % 3 ? WHERE_IT_PAYS : NEVER;
        trial.overrides.bound = seed % 2 ? WHERE_IT_PAYS : ALWAYS;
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
        trial trial = {seed, grid_generated(specs[seed % 3], seed), .overrides = {0}};
        trial.starts[0] = cell_by_chance(&chance, trial.grid);
        trial.goals[0] = cell_by_chance(&chance, trial.grid);
        trial.query = (breadth_grid_query){
            trial.starts, 1, trial.goals, 1, BREADTH_NO_LIMIT, seed % 2, .workspace = *workspace};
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
    for (uint64_t seed = 0; seed < slow_cases(100); seed++) {
        chance chance = {seed};
        trial trial = {seed, grid_generated(specs[seed % COUNT_OF(specs)], seed), .overrides = {0}};
        trial.overrides = (grid_overrides){.direct = NEVER, .bound = ALWAYS};
        trial.starts[0] = cell_by_chance(&chance, trial.grid);
        trial.goals[0] = cell_by_chance(&chance, trial.grid);
        trial.query = (breadth_grid_query){trial.starts,     1,        trial.goals,      1,
                                           BREADTH_NO_LIMIT, seed % 2, .moves = seed % 3};
        if (seed % 7 == 0) trial.query.max_steps = chance_below(&chance, 400);
        run_trial(&trial, *workspace);
    }
}

/* A few cells are flipped in some, so that the maze is a forest, or has a loop that shows late. */
static void trees_are_exact_or_handed_back(void **workspace) {
    static const char *const kinds[] = {"kruskal", "backtracker", "eller", "snake"};
    trial trial;
    for (uint64_t seed = 0; seed < slow_cases(80); seed++) {
        chance chance = {seed};
        begin_trial(&trial, seed << 16, false);
        breadth_grid *maze = grid_shaped(kinds[seed % 4], trial.grid, "", seed);
        breadth_grid_free(trial.grid);
        trial.grid = grid_with_flips(maze, &chance, seed % 3 * 3);
        trial.query = (breadth_grid_query){trial.starts, 1, .max_steps = BREADTH_NO_LIMIT,
                                           .want = trial.query.want};
        trial.starts[0] = cell_by_chance(&chance, trial.grid);
        trial.overrides = (grid_overrides){.tree = ALWAYS, .narrow_levels = seed % 7 ? 0 : 300};
        run_trial(&trial, *workspace);
    }
}

static void lines_are_exact(void **workspace) {
    static const char *const specs[] = {"sites:1x300:0.01", "sites:300x1:0.01", "sites:1x64:0.2",
                                        "sites:129x1:0", "sites:1x1:0.5"};
    trial trial;
    for (uint64_t seed = 0; seed < slow_cases(200); seed++) {
        begin_trial_on(&trial, grid_generated(specs[seed % COUNT_OF(specs)], seed), seed, seed % 2);
        assert_true(breadth_grid_memory(trial.grid) < 512);
        run_trial(&trial, *workspace);
    }
}

/* Large enough that teams grow and shrink by themselves, and rounds hold many strides. */
static void large_grids_are_exact(void **workspace) {
    static const char *const specs[] = {"noise:1100x1300:0.33", "kruskal:901x901",
                                        "rooms:1500x900"};
    for (uint64_t seed = 0; seed < soaked(9); seed++) {
        trial trial = {seed, grid_generated(specs[seed % 3], seed), .overrides = {0}};
        trial.starts[0] = (breadth_cell){0, 0};
        trial.goals[0] =
            (breadth_cell){breadth_grid_rows(trial.grid) - 1, breadth_grid_cols(trial.grid) - 1};
        trial.query = (breadth_grid_query){trial.starts,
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
        cmocka_unit_test(exploring_is_exact),
        cmocka_unit_test(distances_widen_when_they_must),
        cmocka_unit_test(pairs_are_exact),
        cmocka_unit_test(the_direct_search_hands_over),
        cmocka_unit_test(bounds_lose_no_path),
        cmocka_unit_test(large_grids_are_exact),
        cmocka_unit_test(trees_are_exact_or_handed_back),
        cmocka_unit_test(lines_are_exact),
    };
    return cmocka_run_group_tests(tests, make_workspace, free_workspace);
}
