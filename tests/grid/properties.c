/* Each method of the search by unit steps, on random queries. */
#include "grid/trials.h"

static void begin_trial(trial *trial, uint64_t seed, bool with_goals) {
    begin_trial_on(trial, grid_by_chance(&(chance){seed}), seed, with_goals);
}

static void exploring_is_exact(void **workspace) {
    trial trial;
    for (uint64_t seed = 0; seed < slow_cases(200); seed++) {
        begin_trial(&trial, seed, false);
        run_trial(&trial, *workspace);
    }
}

/* The last cells may be marked from behind the frontier, and from another region than the one that
 * they lie next to. That is rare, but in this volume it happens from the 61st start. */
static void the_depth_is_found_across_regions(void **workspace) {
    trial trial = {.grid = grid_generated("sites:17x25x33:0.3", 3)};
    trial.query = (breadth_grid_query){trial.starts, 1, .max_steps = BREADTH_NO_LIMIT,
                                       .workspace = *workspace};
    const breadth_options options = stressed(2);
    for (; trial.seed < soaked(100); trial.seed++) {
        trial.starts[0] = cell_by_chance(&(chance){trial.seed}, trial.grid);
        breadth_result_free(verified(&trial, &options));
    }
    breadth_grid_free(trial.grid);
}

static void distances_widen_when_they_must(void **workspace) {
    trial trial;
    for (uint64_t seed = 0; seed < slow_cases(30); seed++) {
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

/* Without room for the pending levels, each visit is written at once. */
static void distances_need_no_spare_room(void **workspace) {
    (void)workspace;
    static const char *const specs[] = {"braid:1001x1201", "sites:100x110x120:0.6"};
    for (size_t i = 0; i < COUNT_OF(specs); i++) {
        trial trial = {i, grid_generated(specs[i], 1), .rectangles = {{{0, 0}, {9, 9}}}};
        trial.query = (breadth_grid_query){.max_steps = BREADTH_NO_LIMIT,
                                           .want = BREADTH_WANT_DISTANCES,
                                           .start_region = {trial.rectangles, 1, NULL}};
        breadth_options options = stressed(2);
        breadth_result *ample = verified(&trial, &options);
        options.max_memory = breadth_result_peak_memory(ample) - point_count(trial.grid->size) / 2;
        breadth_result_free(verified(&trial, &options));
        breadth_result_free(ample);
        breadth_grid_free(trial.grid);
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

/* Wider than its course, and dense enough that it finds some paths and gives way on others. */
static void the_direct_search_hands_over(void **workspace) {
    static const char *const specs[] = {"noise:400x500:0.25", "noise:30x900:0.1", "noise:900x9:0.1",
                                        "sites:60x220x24:0.35", "sites:20x30x500:0.3"};
    unsigned answered[2] = {0}, handed_over[2] = {0}; /* of flat grids, and of volumes */
    for (uint64_t seed = 0; seed < soaked(80); seed++) {
        chance chance = {seed};
        trial trial = {seed, grid_generated(specs[seed % COUNT_OF(specs)], seed), .overrides = {0}};
        trial.starts[0] = cell_by_chance(&chance, trial.grid);
        trial.goals[0] = cell_by_chance(&chance, trial.grid);
        trial.query = (breadth_grid_query){
            trial.starts, 1, trial.goals, 1, BREADTH_NO_LIMIT, seed % 2, .workspace = *workspace};
        const breadth_options options = stressed(2);
        breadth_result *result = verified(&trial, &options);
        answered[trial.grid->axes == 3] += method_of(result) == BY_DIRECT_WALK;
        handed_over[trial.grid->axes == 3] += method_of(result) == BY_FLOOD;
        breadth_result_free(result);
        breadth_grid_free(trial.grid);
    }
    assert_true(answered[0] >= 8 && handed_over[0] >= 8 && answered[1] >= 4 && handed_over[1] >= 4);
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
    uint64_t answered[2] = {0}; /* without flips, and with */
    uint64_t pairs = 0, handed_back = 0;
    const uint64_t cases = slow_cases(120);
    for (uint64_t seed = 0; seed < cases; seed++) {
        chance chance = {seed};
        const bool is_pair = seed / 4 % 2;
        begin_trial(&trial, seed << 16, false);
        breadth_grid *maze = grid_shaped(kinds[seed % 4], trial.grid, "", seed);
        breadth_grid_free(trial.grid);
        trial.grid = grid_with_flips(maze, &chance, seed % 3 * 3);
        trial.query = (breadth_grid_query){trial.starts,
                                           1,
                                           trial.goals,
                                           is_pair,
                                           .max_steps = BREADTH_NO_LIMIT,
                                           .want = is_pair ? 0 : trial.query.want};
        trial.starts[0] = cell_by_chance(&chance, trial.grid);
        trial.goals[0] = cell_by_chance(&chance, trial.grid);
        trial.overrides = (grid_overrides){.tree = ALWAYS, .narrow_levels = seed % 7 ? 0 : 300};
        const grid_method method = run_trial(&trial, *workspace);
        answered[seed % 3 > 0] += method == BY_TREE;
        pairs += is_pair && method == BY_TREE;
        handed_back += method == BY_FLOOD;
    }
    assert_true(answered[0] >= cases / 8 && answered[1] > 0 && pairs >= cases / 12 &&
                handed_back >= cases / 6);
}

/* A corridor that doubles back as tightly as it can, and so has the deepest flood of a tile. */
static void deep_tiles_keep_their_levels(void **workspace) {
    enum { SIDE = 100, FIRST = 24, LAST = 55 };
    static uint8_t cells[SIDE][SIDE];
    for (size_t row = 0; row <= FIRST; row++) cells[row][FIRST] = 1;
    for (size_t row = FIRST; row <= LAST; row++)
        for (size_t col = FIRST; col <= LAST; col++)
            cells[row][col] =
                (row - FIRST) % 2 == 0 || col == ((row - FIRST) / 2 % 2 ? FIRST : LAST);
    trial trial = {.starts = {{0, FIRST}}, .overrides.tree = ALWAYS};
    assert_int_equal(breadth_grid_new(SIDE, SIDE, *cells, NULL, &trial.grid, NULL), BREADTH_OK);
    trial.query = (breadth_grid_query){trial.starts, 1, .max_steps = BREADTH_NO_LIMIT,
                                       BREADTH_WANT_LEVELS | BREADTH_WANT_DISTANCES};
    assert_int_equal(run_trial(&trial, *workspace), BY_TREE);
}

static void lines_are_exact(void **workspace) {
    static const char *const specs[] = {"sites:1x300:0.01", "sites:300x1:0.01",
                                        "sites:1x64:0.2",   "sites:129x1:0",
                                        "sites:1x1:0.5",    "sites:200x1x1:0.01"};
    uint64_t answered = 0;
    trial trial;
    for (uint64_t seed = 0; seed < slow_cases(200); seed++) {
        begin_trial_on(&trial, grid_generated(specs[seed % COUNT_OF(specs)], seed), seed, seed % 2);
        assert_true(breadth_grid_memory(trial.grid) < 512);
        answered += run_trial(&trial, *workspace) == BY_LINE;
    }
    assert_true(answered > slow_cases(100));
}

/* Large enough that teams grow and shrink by themselves, and rounds hold many strides. */
static void large_grids_are_exact(void **workspace) {
    static const char *const specs[] = {"noise:1100x1300:0.33", "kruskal:901x901",
                                        "rooms:1500x900"};
    for (uint64_t seed = 0; seed < slow_cases(9); seed++) {
        trial trial = {seed, grid_generated(specs[(seed + seed / 3) % 3], seed), .overrides = {0}};
        trial.starts[0] = (breadth_cell){0, 0};
        trial.goals[0] =
            (breadth_cell){breadth_grid_rows(trial.grid) - 1, breadth_grid_cols(trial.grid) - 1};
        trial.query = (breadth_grid_query){trial.starts,
                                           1,
                                           trial.goals,
                                           seed % 3 == 0,
                                           BREADTH_NO_LIMIT,
                                           seed % 3 == 1 ? 0 : 15,
                                           .workspace = *workspace};
        const breadth_options usual = breadth_options_defaults(), many = stressed(5);
        breadth_result *first = verified(&trial, &usual), *second = verified(&trial, &many);
        assert_same(first, second);
        breadth_result_free(first);
        breadth_result_free(second);
        breadth_grid_free(trial.grid);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_depth_is_found_across_regions),
        cmocka_unit_test(exploring_is_exact),
        cmocka_unit_test(distances_widen_when_they_must),
        cmocka_unit_test(distances_need_no_spare_room),
        cmocka_unit_test(pairs_are_exact),
        cmocka_unit_test(the_direct_search_hands_over),
        cmocka_unit_test(bounds_lose_no_path),
        cmocka_unit_test(large_grids_are_exact),
        cmocka_unit_test(trees_are_exact_or_handed_back),
        cmocka_unit_test(deep_tiles_keep_their_levels),
        cmocka_unit_test(lines_are_exact),
    };
    return cmocka_run_group_tests(tests, make_workspace, free_workspace);
}
