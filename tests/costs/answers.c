/* Answers that were worked out by hand, refusals, limits, and that the verifier can fail. */
#include "costs/cases.h"

static const breadth_charge ENTER = BREADTH_CHARGE_ENTER, MEAN = BREADTH_CHARGE_MEAN;
static const breadth_cell ORIGIN = {0, 0};

static breadth_grid_query query_to(const breadth_cell *goal, unsigned want) {
    return (breadth_grid_query){&ORIGIN, 1, goal, goal != NULL, BREADTH_NO_LIMIT, .want = want};
}

static double cost_of(const breadth_grid *grid, const breadth_grid_query *query) {
    breadth_result *result = search_with((grid_overrides){0}, grid, query, NULL);
    const double cost = breadth_grid_result_cost(result);
    assert_verified(grid, query, result);
    breadth_result_free(result);
    return cost;
}

static void assert_refused(const breadth_grid *grid, breadth_grid_query query, const char *word) {
    breadth_result *result;
    breadth_error error;
    assert_int_equal(breadth_grid_search(grid, &query, NULL, &result, &error), BREADTH_INVALID);
    assert_null(result);
    assert_non_null(strstr(error.message, word));
}

static void a_step_costs_its_length_times_its_charge(void **state) {
    (void)state;
    const double costs[] = {1, 5, 9, 100, 100, 100};
    breadth_grid *entering = grid_of_values(flat_shape(2, 3), costs, &ENTER),
                 *mean = grid_of_values(flat_shape(2, 3), costs, &MEAN),
                 *open = grid_of_values(flat_shape(2, 3), costs, NULL);
    breadth_grid_query query = query_to(&(breadth_cell){0, 2}, BREADTH_WANT_PATH);
    assert_true(cost_of(entering, &query) == 14);
    assert_true(cost_of(mean, &query) == 10);
    query.spacing[0] = 3;
    query.spacing[1] = 4;
    assert_true(cost_of(entering, &query) == 56);
    query.goals = &(breadth_cell){1, 2};
    assert_true(cost_of(open, &query) == 11);
    query.moves = BREADTH_MOVES_DIAGONAL;
    assert_true(cost_of(open, &query) == 9);
    query = query_to(NULL, BREADTH_WANT_DIRECTIONS);
    assert_true(cost_of(entering, &query) == 114);
    query.inwards = true;
    assert_true(cost_of(entering, &query) == 15);
    breadth_grid_free(entering);
    breadth_grid_free(mean);
    breadth_grid_free(open);
}

static void an_overflow_is_an_error_and_no_wall(void **state) {
    (void)state;
    breadth_grid *grid = grid_of_values(flat_shape(1, 4), (double[]){1, 1e308, 1e308, 1}, &ENTER);
    breadth_grid_query query = query_to(&(breadth_cell){0, 1}, 0);
    assert_true(cost_of(grid, &query) == 1e308);
    assert_refused(grid, query_to(&(breadth_cell){0, 3}, 0), "too great");
    assert_refused(grid, query_to(NULL, 0), "too great");
    query = query_to(NULL, BREADTH_WANT_DISTANCES);
    query.has_max_cost = true;
    query.max_cost = 1.5e308;
    assert_true(cost_of(grid, &query) == 1e308);
    breadth_grid_free(grid);
}

static void nonsense_is_refused(void **state) {
    (void)state;
    breadth_grid *grid = grid_of_values(flat_shape(1, 2), (double[]){1, 1}, NULL);
    const struct {
        breadth_grid_query query;
        const char *word;
    } cases[] = {
        {{.spacing = {1, 0}}, "spacing"},
        {{.spacing = {0, 1}}, "spacing"},
        {{.spacing = {1, NAN}}, "spacing"},
        {{.spacing = {1, 1, 1}}, "spacing"},
        {{.has_max_cost = true}, "max_cost"},
        {{.euclidean = true, .has_max_cost = true, .max_cost = -1}, "max_cost"},
        {{.euclidean = true, .max_steps = 3}, "max_steps"},
        {{.euclidean = true, .distance_bytes = 4}, "distance_bytes"},
        {{.euclidean = true, .want = BREADTH_WANT_LEVELS}, "levels"},
        {{.want = BREADTH_WANT_TORTUOSITY, .axis = 2}, "no axis"},
        {{.want = BREADTH_WANT_TORTUOSITY, .axis = 0}, "two cells"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        breadth_grid_query query = cases[i].query;
        query.starts = &ORIGIN;
        query.start_count = query.want != BREADTH_WANT_TORTUOSITY;
        if (!query.max_steps) query.max_steps = BREADTH_NO_LIMIT;
        assert_refused(grid, query, cases[i].word);
    }
    assert_refused(grid, query_to(NULL, BREADTH_WANT_TORTUOSITY), "no other ends");
    breadth_grid_free(grid);
}

static void a_bend_is_tortuous(void **state) {
    (void)state;
    const double X = INFINITY, cells[] = {1, X, X, 1, 1, 1, X, X, X, 1, 1, X};
    breadth_grid *grid = grid_of_values(flat_shape(3, 4), cells, NULL);
    const breadth_grid_query query = {.max_steps = BREADTH_NO_LIMIT,
                                      .want = BREADTH_WANT_TORTUOSITY};
    breadth_result *result = search_with((grid_overrides){0}, grid, &query, NULL);
    breadth_tortuosity figures;
    assert_true(breadth_grid_result_tortuosity(result, &figures));
    assert_memory_equal(&figures, (&(breadth_tortuosity){0.5, 5 / 12.0, 1.75, 1.5}),
                        sizeof figures);
    ((grid_answer *)result->detail)->tortuosity.spanning_porosity = 0.5;
    assert_int_equal(breadth_grid_verify(grid, &query, result, NULL, NULL), BREADTH_WRONG_ANSWER);
    breadth_result_free(result);
    breadth_grid_free(grid);
}

static void assert_each_flip_is_caught(const breadth_grid *grid, const breadth_grid_query *query,
                                       const breadth_result *result, void *bytes, size_t count,
                                       size_t stride) {
    for (uint8_t *byte = bytes; count--; byte += stride) {
        *byte ^= 1;
        assert_int_equal(breadth_grid_verify(grid, query, result, NULL, NULL),
                         BREADTH_WRONG_ANSWER);
        *byte ^= 1;
    }
    assert_verified(grid, query, result);
}

static void the_verifier_catches_a_wrong_last_bit(void **state) {
    (void)state;
    double costs[24];
    for (size_t i = 0; i < COUNT_OF(costs); i++)
        costs[i] = i == 7 ? INFINITY : sqrt((double)(i * i * i + 2));
    breadth_grid *grid = grid_of_values((breadth_shape){3, 2, 3, 4}, costs, &ENTER);
    breadth_grid_query query = query_to(NULL, GRID_FIELDS);
    breadth_result *result = search_with((grid_overrides){0}, grid, &query, NULL);
    grid_answer *answer = result->detail;
    assert_each_flip_is_caught(grid, &query, result, answer->distances.values, 24, sizeof(double));
    assert_each_flip_is_caught(grid, &query, result, answer->nearest.values, 24, sizeof(int32_t));
    assert_each_flip_is_caught(grid, &query, result, answer->directions, 72, 1);
    assert_each_flip_is_caught(grid, &query, result, &result->states, 1, 0);
    assert_each_flip_is_caught(grid, &query, result, &result->complete, 1, 0);
    breadth_result_free(result);
    query = query_to(&(breadth_cell){5, 2}, BREADTH_WANT_PATH);
    result = search_with((grid_overrides){0}, grid, &query, NULL);
    answer = result->detail;
    assert_each_flip_is_caught(grid, &query, result, &answer->cost, 1, 0);
    assert_each_flip_is_caught(grid, &query, result, answer->walks[TO_START].moves, 1, 0);
    breadth_result_free(result);
    breadth_grid_free(grid);
}

/* A corridor of cheap cells that winds down the grid, and opens onto a plateau of zero. */
static breadth_grid *winding_grid(uint64_t side) {
    double *costs = malloc(side * side * sizeof *costs);
    for (uint64_t i = 0; i < side * side; i++) {
        const uint64_t row = i / side, col = i % side;
        costs[i] = row > side / 2                                         ? 0
                   : row % 2 == 0 || col == (row % 4 == 1 ? side - 1 : 0) ? 1
                                                                          : 1e9;
    }
    breadth_grid *grid = grid_of_values(flat_shape(side, side), costs, &ENTER);
    free(costs);
    return grid;
}

static void tiles_and_cells_take_turns(void **state) {
    (void)state;
    breadth_grid *grid = winding_grid(401);
    breadth_grid_query query = query_to(&(breadth_cell){400, 200}, BREADTH_WANT_PATH);
    assert_true(cost_of(grid, &query) == 100 * 402);
    query = query_to(NULL, GRID_FIELDS);
    cost_of(grid, &query);
    breadth_grid_free(grid);
}

static void too_little_memory_is_a_stop_and_never_a_wrong_answer(void **state) {
    (void)state;
    breadth_grid *grid = winding_grid(81);
    breadth_workspace *workspace = breadth_workspace_new();
    const breadth_cell goal = {80, 40};
    for (int pair = 0; pair < 2; pair++) {
        breadth_grid_query query = query_to(pair ? &goal : NULL, GRID_FIELDS | BREADTH_WANT_PATH);
        query.workspace = workspace;
        breadth_options options = stressed(2);
        breadth_result *result = NULL;
        breadth_status status = BREADTH_OUT_OF_MEMORY;
        for (options.max_memory = 20000; status == BREADTH_OUT_OF_MEMORY;
             options.max_memory += 700) {
            assert_true(!result || breadth_result_outcome(result) == BREADTH_STOPPED);
            breadth_result_free(result);
            status = breadth_grid_search(grid, &query, &options, &result, NULL);
        }
        assert_int_equal(status, BREADTH_OK);
        assert_true(options.max_memory > 100000);
        assert_verified(grid, &query, result);
        breadth_result_free(result);
    }
    breadth_workspace_free(workspace);
    breadth_grid_free(grid);
}

static void a_short_search_of_a_large_grid_takes_little_memory(void **state) {
    (void)state;
    breadth_grid *grid;
    const breadth_array all_open = {&(uint8_t){1}, 2048, 2048, 0, 0, 1, 0};
    assert_int_equal(breadth_grid_from_array(&all_open, NULL, &grid, NULL), BREADTH_OK);
    breadth_grid_query query = query_to(&(breadth_cell){30, 40}, BREADTH_WANT_PATH);
    query.moves = BREADTH_MOVES_DIAGONAL;
    query.euclidean = true;
    breadth_result *result = search_with((grid_overrides){0}, grid, &query, NULL);
    assert_int_equal(breadth_result_steps(result), 40);
    assert_true(breadth_result_peak_memory(result) < 2048 * 2048 / 2);
    breadth_result_free(result);
    breadth_grid_free(grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_step_costs_its_length_times_its_charge),
        cmocka_unit_test(an_overflow_is_an_error_and_no_wall),
        cmocka_unit_test(nonsense_is_refused),
        cmocka_unit_test(a_bend_is_tortuous),
        cmocka_unit_test(the_verifier_catches_a_wrong_last_bit),
        cmocka_unit_test(tiles_and_cells_take_turns),
        cmocka_unit_test(too_little_memory_is_a_stop_and_never_a_wrong_answer),
        cmocka_unit_test(a_short_search_of_a_large_grid_takes_little_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
