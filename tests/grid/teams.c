/* Real teams of many threads, with the regions and tiles that users get. The linker makes the
 * machine seem to have the cores, and keeps the level loop from noticing that it does not. */
#include "core/machine.h"
#include "core/slowdown.h"
#include "grid/trials.h"

__typeof__(machine_cpus) many_cpus __asm__("__wrap_machine_cpus");
__typeof__(slowdown_note) ignore_slowdown __asm__("__wrap_slowdown_note");

unsigned many_cpus(void) { return 64; }

void ignore_slowdown(slowdown_guard *guard, unsigned width, uint64_t work, double now) {
    (void)guard, (void)width, (void)work, (void)now;
}

static void assert_same_exploration(const breadth_result *a, const breadth_result *b) {
    assert_int_equal(breadth_result_states(a), breadth_result_states(b));
    assert_int_equal(breadth_result_depth(a), breadth_result_depth(b));
    uint64_t rows, cols, levels;
    size_t bytes_each;
    breadth_grid_result_shape(a, &rows, &cols);
    const void *distances = breadth_grid_result_distances(a, &bytes_each);
    if (distances)
        assert_true(!memcmp(distances, breadth_grid_result_distances(b, &bytes_each),
                            rows * cols * bytes_each));
    const uint64_t *sizes = breadth_result_levels(a, &levels);
    if (levels)
        assert_memory_equal(sizes, breadth_result_levels(b, &levels), levels * sizeof *sizes);
}

/* One thread's answer is held to the plain search, and each team's to that. */
static void assert_teams_agree(const trial *trial, grid_method method) {
    static const unsigned teams[] = {3, 7, 16};
    breadth_options options = breadth_options_defaults();
    options.threads = 1;
    breadth_result *alone = verified(trial, &options), *result;
    for (size_t i = 0; i < COUNT_OF(teams); i++) {
        options.threads = teams[i];
        assert_int_equal(grid_search_in(&(grid_context){.overrides = trial->overrides}, trial->grid,
                                        &trial->query, &options, &result, NULL),
                         BREADTH_OK);
        assert_int_equal(breadth_result_threads(result), teams[i]);
        assert_int_equal(method_of(result), method);
        assert_same(alone, result);
        assert_same_exploration(alone, result);
        breadth_result_free(result);
    }
    breadth_result_free(alone);
}

/* From the first row or layer: exploring, with distances, and by a path to the last. */
static void assert_floods_agree(const char *spec) {
    trial trial = {.grid = grid_generated(spec, 1), .query = breadth_grid_query_defaults()};
    const breadth_shape shape = breadth_grid_shape(trial.grid);
    const uint64_t rows = shape.layers * shape.rows, face = shape.axes == 3 ? shape.rows : 1;
    trial.rectangles[0] = (breadth_rectangle){{0, 0}, {face - 1, shape.cols - 1}};
    trial.rectangles[1] = (breadth_rectangle){{rows - face, 0}, {rows - 1, shape.cols - 1}};
    trial.query.start_region = (breadth_region){&trial.rectangles[0], 1, NULL};
    assert_teams_agree(&trial, BY_FLOOD);
    trial.query.want = BREADTH_WANT_DISTANCES | BREADTH_WANT_LEVELS;
    assert_teams_agree(&trial, BY_FLOOD);
    trial.query.want = BREADTH_WANT_PATH;
    trial.query.goal_region = (breadth_region){&trial.rectangles[1], 1, NULL};
    assert_teams_agree(&trial, BY_FLOOD);
    breadth_grid_free(trial.grid);
}

static void regions_share_a_flat_grid(void **state) {
    (void)state;
    assert_floods_agree("sites:200x9000:0.38");
}

static void regions_share_a_volume(void **state) {
    (void)state;
    assert_floods_agree("sites:48x640x40:0.62");
}

static void subtrees_share_a_maze(void **state) {
    (void)state;
    trial trial = {.grid = grid_generated("backtracker:2049x2049", 1), .overrides.tree = ALWAYS};
    trial.query = (breadth_grid_query){trial.starts, 1, .max_steps = BREADTH_NO_LIMIT};
    assert_teams_agree(&trial, BY_TREE);
    breadth_grid_free(trial.grid);
}

/* One corridor that winds inwards, and so crosses every region again and again. */
static breadth_grid *spiral(uint64_t side) {
    uint8_t *cells = calloc(side, side);
    point at = {0};
    static const unsigned turns[] = {MOVE_RIGHT, MOVE_DOWN, MOVE_LEFT, MOVE_UP};
    cells[0] = 1;
    for (uint64_t turn = 0, length = side - 1; length;
         length -= turn && turn % 2 == 0 ? 2 : 0, turn++)
        for (uint64_t i = 0; i < length; i++) {
            at = point_after(at, turns[turn % 4]);
            cells[at.row * side + at.col] = 1;
        }
    breadth_grid *grid;
    assert_int_equal(breadth_grid_new(side, side, cells, NULL, &grid, NULL), BREADTH_OK);
    free(cells);
    return grid;
}

static void a_spiral_does_not_stall_64_threads(void **state) {
    (void)state;
    trial trial = {.grid = spiral(101), .goals = {{50, 50}}, .overrides.tree = NEVER};
    const breadth_options options = stressed(64);
    for (size_t goals = 0; goals < 2; goals++) {
        trial.query = (breadth_grid_query){
            trial.starts, 1, trial.goals, goals, BREADTH_NO_LIMIT, .want = BREADTH_WANT_PATH};
        breadth_result *result = verified(&trial, &options);
        assert_true((goals ? breadth_result_steps : breadth_result_depth)(result) > 101 * 101 / 2);
        assert_int_equal(breadth_result_threads(result), 64);
        breadth_result_free(result);
    }
    breadth_grid_free(trial.grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(regions_share_a_flat_grid),
        cmocka_unit_test(regions_share_a_volume),
        cmocka_unit_test(subtrees_share_a_maze),
        cmocka_unit_test(a_spiral_does_not_stall_64_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
