/* Answers known without a search, the ways that a search stops, and the verifier's own teeth. */
#include "grid/answer.h"
#include "grid/cases.h"

static const breadth_cell CORNER = {0, 0};

static breadth_grid_query query_to(const breadth_cell *goal, unsigned want) {
    breadth_grid_query query = breadth_grid_query_defaults();
    query.starts = &CORNER;
    query.start_count = 1;
    query.goals = goal;
    query.goal_count = goal != NULL;
    query.want = want;
    return query;
}

static breadth_result *answered(const breadth_grid *grid, const breadth_grid_query *query) {
    breadth_result *result;
    assert_int_equal(breadth_grid_search(grid, query, NULL, &result, NULL), BREADTH_OK);
    return result;
}

static void small_mazes_have_their_known_lengths(void **state) {
    (void)state;
    static const struct {
        const char *rows;
        breadth_moves moves;
        uint64_t cells; /* on the path, or 0 */
    } mazes[] = {
        /* The four samples of Baekjoon 2178. */
        {"101111 101010 101011 111011", BREADTH_MOVES_STRAIGHT, 15},
        {"110110 110110 111111 111101", BREADTH_MOVES_STRAIGHT, 9},
        {"1011101110111011101110111 1110111011101110111011101", BREADTH_MOVES_STRAIGHT, 38},
        {"1011111 1110001 1000001 1000001 1000001 1000001 1111111", BREADTH_MOVES_STRAIGHT, 13},
        {"1", BREADTH_MOVES_STRAIGHT, 1},
        {"01 11", BREADTH_MOVES_STRAIGHT, 0},
        {"11 11", BREADTH_MOVES_DIAGONAL, 2},
        {"11 01", BREADTH_MOVES_DIAGONAL, 3},
        {"10 01", BREADTH_MOVES_DIAGONAL, 0},
        {"10 01", BREADTH_MOVES_DIAGONAL_CUT, 2},
    };
    for (size_t i = 0; i < COUNT_OF(mazes); i++) {
        breadth_grid *grid = grid_drawn(mazes[i].rows);
        breadth_cell goal = {breadth_grid_rows(grid) - 1, breadth_grid_cols(grid) - 1};
        breadth_grid_query query = query_to(&goal, 0);
        query.moves = mazes[i].moves;
        breadth_result *result = answered(grid, &query);
        assert_int_equal(breadth_result_outcome(result),
                         mazes[i].cells ? BREADTH_FOUND : BREADTH_UNREACHABLE);
        if (mazes[i].cells) assert_int_equal(breadth_result_steps(result) + 1, mazes[i].cells);
        breadth_result_free(result);
        breadth_grid_free(grid);
    }
}

static void an_end_outside_or_missing_is_refused(void **state) {
    (void)state;
    breadth_grid *grid = grid_drawn("111 111");
    breadth_grid_query query = query_to(&(breadth_cell){2, 1}, 0);
    breadth_result *result;
    breadth_error error;
    assert_int_equal(breadth_grid_search(grid, &query, NULL, &result, &error), BREADTH_INVALID);
    assert_null(result);
    assert_non_null(strstr(error.message, "2,1"));
    query.goals = NULL;
    assert_int_equal(breadth_grid_search(grid, &query, NULL, &result, &error), BREADTH_INVALID);
    breadth_grid_free(grid);
}

static bool until_depth_50(const breadth_progress *progress, void *context) {
    (void)context;
    return progress->depth < 50;
}

/* On open ground, level n from the corner has n + 1 cells. */
static void a_stopped_search_counts_its_whole_levels(void **state) {
    (void)state;
    breadth_grid *grid = grid_generated("open:900x900", 1);
    for (unsigned turn = 0; turn < 6; turn++) {
        breadth_options options = stressed(1 + turn % 3);
        options.on_progress = until_depth_50;
        breadth_grid_query query = query_to(NULL, turn % 2 * BREADTH_WANT_LEVELS);
        breadth_result *result;
        assert_int_equal(breadth_grid_search(grid, &query, &options, &result, NULL),
                         BREADTH_CANCELLED);
        uint64_t levels = breadth_result_depth(result) + 1;
        assert_int_equal(breadth_result_outcome(result), BREADTH_STOPPED);
        assert_in_range(levels, 51, 899);
        assert_int_equal(breadth_result_states(result), levels * (levels + 1) / 2);
        breadth_result_free(result);
    }
    breadth_grid_free(grid);
}

/* How far its floods had come depends on the method, and so on the threads. */
static void a_finished_pair_has_no_counts(void **state) {
    (void)state;
    breadth_grid *grid = grid_generated("backtracker:101x101", 1);
    const breadth_grid_query query = query_to(&(breadth_cell){100, 100}, 0);
    breadth_result *result = answered(grid, &query);
    assert_int_equal(breadth_result_outcome(result), BREADTH_FOUND);
    assert_int_equal(breadth_result_states(result), 0);
    assert_int_equal(breadth_result_depth(result), 0);
    breadth_result_free(result);
    breadth_grid_free(grid);
}

static void no_memory_limit_gives_a_wrong_answer(void **state) {
    (void)state;
    breadth_grid *grid = grid_generated("braid:151x151", 1);
    for (unsigned turn = 0; turn < 6; turn++) {
        const breadth_cell goal = {150, 150};
        breadth_grid_query query = query_to(turn % 3 ? NULL : &goal, turn % 3 == 1 ? 0 : 15);
        breadth_options options = stressed(1 + turn / 3);
        breadth_result *result;
        for (options.max_memory = 1000;
             breadth_grid_search(grid, &query, &options, &result, NULL) != BREADTH_OK;
             options.max_memory += 700) {
            assert_int_equal(breadth_result_outcome(result), BREADTH_STOPPED);
            if (!query.goal_count && breadth_result_states(result)) {
                breadth_grid_query prefix = query_to(NULL, 0);
                prefix.max_steps = breadth_result_depth(result);
                breadth_result *right = answered(grid, &prefix);
                assert_int_equal(breadth_result_states(result), breadth_result_states(right));
                assert_int_equal(breadth_result_depth(result), breadth_result_depth(right));
                breadth_result_free(right);
            }
            breadth_result_free(result);
        }
        assert_in_range(breadth_result_peak_memory(result), 1000, options.max_memory);
        assert_int_equal(breadth_grid_verify(grid, &query, result, NULL, NULL), BREADTH_OK);
        breadth_result_free(result);
    }
    breadth_grid_free(grid);
}

static void a_used_workspace_needs_little_more_room(void **state) {
    (void)state;
    breadth_grid *grid = grid_generated("kruskal:2001x2001", 1);
    const breadth_cell goal = {2000, 2000};
    breadth_grid_query queries[] = {query_to(NULL, BREADTH_WANT_DISTANCES),
                                    query_to(&goal, BREADTH_WANT_PATH)};
    breadth_workspace *workspace = breadth_workspace_new();
    breadth_options options = breadth_options_defaults();
    options.threads = 1; /* in a team, the size of each member's buffers depends on timing */
    uint64_t peaks[3];
    for (size_t turn = 0; turn < COUNT_OF(peaks); turn++) {
        queries[turn % 2].workspace = workspace;
        breadth_result *result;
        assert_int_equal(breadth_grid_search(grid, &queries[turn % 2], &options, &result, NULL),
                         BREADTH_OK);
        peaks[turn] = breadth_result_peak_memory(result);
        breadth_result_free(result);
    }
    assert_in_range(peaks[2], 1, peaks[0] + (256 << 10));
    breadth_workspace_free(workspace);
    breadth_grid_free(grid);
}

static void assert_caught(const breadth_grid *grid, const breadth_grid_query *query,
                          const breadth_result *result, void *field) {
    *(uint8_t *)field ^= 1;
    assert_int_equal(breadth_grid_verify(grid, query, result, NULL, NULL), BREADTH_WRONG_ANSWER);
    *(uint8_t *)field ^= 1;
    assert_int_equal(breadth_grid_verify(grid, query, result, NULL, NULL), BREADTH_OK);
}

static void the_verifier_catches_one_wrong_bit_anywhere(void **state) {
    (void)state;
    breadth_grid *grid = grid_drawn("101111 101010 101011 111011");
    const breadth_cell goal = {3, 5};
    breadth_grid_query query = query_to(&goal, BREADTH_WANT_PATH);
    breadth_result *result = answered(grid, &query);
    grid_answer *answer = result->detail;
    void *of_a_path[] = {&result->outcome, &result->steps, &answer->from.col, &answer->to.row,
                         answer->walks[answer->walks[TO_START].steps ? TO_START : TO_GOAL].moves};
    for (size_t i = 0; i < COUNT_OF(of_a_path); i++)
        assert_caught(grid, &query, result, of_a_path[i]);
    breadth_result_free(result);

    query = query_to(NULL, BREADTH_WANT_LEVELS | BREADTH_WANT_DISTANCES | BREADTH_WANT_NEAREST |
                               BREADTH_WANT_DIRECTIONS);
    result = answered(grid, &query);
    answer = result->detail;
    int32_t *distances = answer->distances.values, *nearest = answer->nearest.values;
    void *of_a_field[] = {
        &result->outcome,      &result->states, &result->depth,         &result->complete,
        &result->levels[9],    &distances[1],   &distances[2],          &nearest[0],
        &nearest[1],           &nearest[2],     &answer->directions[0], &answer->directions[2],
        &answer->directions[4]};
    for (size_t i = 0; i < COUNT_OF(of_a_field); i++)
        assert_caught(grid, &query, result, of_a_field[i]);
    breadth_result_free(result);
    breadth_grid_free(grid);
}

static void a_path_with_diagonals_goes_straight_where_it_can(void **state) {
    (void)state;
    breadth_grid *grid = grid_generated("open:90x101", 1);
    const breadth_cell start = {40, 0}, goals[] = {{40, 100}, {70, 100}, {0, 7}};
    const uint64_t diagonals_needed[] = {0, 30, 7};
    for (size_t i = 0; i < COUNT_OF(goals); i++) {
        breadth_grid_query query = query_to(&goals[i], BREADTH_WANT_PATH);
        query.starts = &start;
        query.moves = BREADTH_MOVES_DIAGONAL;
        breadth_result *result = answered(grid, &query);
        breadth_cell cells[101];
        const size_t count =
            breadth_grid_result_copy_path(result, &(breadth_grid_cursor){0}, cells, 101);
        uint64_t diagonals = 0;
        for (size_t k = 1; k < count; k++)
            diagonals += cells[k].row != cells[k - 1].row && cells[k].col != cells[k - 1].col;
        assert_int_equal(count, breadth_result_steps(result) + 1);
        assert_int_equal(diagonals, diagonals_needed[i]);
        breadth_result_free(result);
    }
    breadth_grid_free(grid);
}

static void a_few_steps_take_little_memory_on_any_grid(void **state) {
    (void)state;
    breadth_grid *grid = grid_generated("open:3000x3000", 1);
    const breadth_cell goal = {1, 2};
    for (int exploring = 0; exploring < 2; exploring++) {
        breadth_grid_query query = query_to(exploring ? NULL : &goal, 0);
        query.max_steps = 3;
        query.moves = BREADTH_MOVES_DIAGONAL;
        breadth_result *result = answered(grid, &query);
        assert_true(breadth_result_peak_memory(result) < breadth_grid_memory(grid) + 32768);
        breadth_result_free(result);
    }
    breadth_grid_free(grid);
}

static void a_distance_that_does_not_fit_is_refused(void **state) {
    (void)state;
    static const char *const specs[] = {"open:1x32768", "open:1x32769", "open:2x32767",
                                        "open:2x32768", "snake:301x301"};
    for (size_t i = 0; i < COUNT_OF(specs); i++) {
        breadth_grid *grid = grid_generated(specs[i], 1);
        breadth_grid_query query = query_to(NULL, BREADTH_WANT_DISTANCES);
        query.distance_bytes = sizeof(int16_t);
        breadth_result *result;
        assert_int_equal(breadth_grid_search(grid, &query, NULL, &result, NULL),
                         i == 0 || i == 2 ? BREADTH_OK : BREADTH_INVALID);
        breadth_result_free(result);
        breadth_grid_free(grid);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_with_diagonals_goes_straight_where_it_can),
        cmocka_unit_test(a_few_steps_take_little_memory_on_any_grid),
        cmocka_unit_test(a_distance_that_does_not_fit_is_refused),
        cmocka_unit_test(small_mazes_have_their_known_lengths),
        cmocka_unit_test(an_end_outside_or_missing_is_refused),
        cmocka_unit_test(a_stopped_search_counts_its_whole_levels),
        cmocka_unit_test(a_finished_pair_has_no_counts),
        cmocka_unit_test(no_memory_limit_gives_a_wrong_answer),
        cmocka_unit_test(a_used_workspace_needs_little_more_room),
        cmocka_unit_test(the_verifier_catches_one_wrong_bit_anywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
