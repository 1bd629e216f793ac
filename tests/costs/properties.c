/* Every method, on every instruction set and several threads, against the verifier's Dijkstra. */
#include "costs/cases.h"
#include "grid/many.h"

static breadth_options random_machine(chance *chance) {
    breadth_options options = chance_below(chance, 3)
                                  ? stressed(1 + (unsigned)chance_below(chance, 4))
                                  : breadth_options_defaults();
    const breadth_kernel wanted = (breadth_kernel)(1 + chance_below(chance, 3));
    if (breadth_kernel_choose(wanted, &options.kernel, NULL) != BREADTH_OK)
        options.kernel = BREADTH_KERNEL_AUTO;
    return options;
}

/* Gives the cost that was found. */
static double assert_methods_agree(cost_case *made, chance *chance, breadth_workspace *workspace) {
    breadth_result *plain = search_with((grid_overrides){.steps = NEVER, .cells = ALWAYS},
                                        made->grid, &made->query, NULL);
    assert_verified(made->grid, &made->query, plain);
    made->query.workspace = workspace;
    for (method_use cells = WHERE_IT_PAYS; cells <= NEVER; cells++) {
        const breadth_options options = random_machine(chance);
        breadth_result *result = search_with((grid_overrides){.steps = NEVER, .cells = cells},
                                             made->grid, &made->query, &options);
        assert_same_results(plain, result);
        breadth_result_free(result);
    }
    if (!breadth_grid_has_costs(made->grid)) { /* unit steps may choose another of equal paths */
        const breadth_options options = random_machine(chance);
        breadth_result *result =
            search_with((grid_overrides){0}, made->grid, &made->query, &options);
        assert_verified(made->grid, &made->query, result);
        assert_int_equal(breadth_result_outcome(result), breadth_result_outcome(plain));
        breadth_result_free(result);
    }
    made->query.workspace = NULL;
    const double cost = breadth_grid_result_cost(plain);
    breadth_result_free(plain);
    return cost;
}

static void check_random_queries(uint64_t seed, bool with_goals, uint64_t count) {
    chance chance = {seed};
    breadth_workspace *workspace = breadth_workspace_new();
    for (uint64_t i = 0; i < count; i++) {
        cost_case made;
        case_make(&made, &chance, random_shape(&chance));
        case_add_ends(&made, &chance, with_goals);
        made.query.want = (unsigned)chance_below(&chance, 64) & (BREADTH_WANT_PATH | GRID_FIELDS);
        const double cost = assert_methods_agree(&made, &chance, workspace);
        const double limits[] = {cost, nextafter(cost, 0), cost / 2, 0};
        made.query.has_max_cost = true;
        made.query.max_cost = limits[chance_below(&chance, COUNT_OF(limits))];
        if (chance_below(&chance, 2)) assert_methods_agree(&made, &chance, workspace);
        case_free(&made);
    }
    breadth_workspace_free(workspace);
}

static void pairs_are_cheapest(void **state) {
    (void)state;
    check_random_queries(1, true, slow_cases(240));
}

static void fields_are_least(void **state) {
    (void)state;
    check_random_queries(2, false, slow_cases(150));
}

static void tortuosity_is_that_of_a_plain_search(void **state) {
    (void)state;
    chance chance = {3};
    for (uint64_t i = 0; i < slow_cases(45); i++) {
        cost_case made;
        case_make(&made, &chance, random_shape(&chance));
        made.query.want =
            BREADTH_WANT_TORTUOSITY | ((unsigned)chance_below(&chance, 64) & GRID_FIELDS);
        made.query.axis = (unsigned)chance_below(&chance, made.shape.axes);
        if (shape_side(made.shape, made.query.axis) > 1) assert_methods_agree(&made, &chance, NULL);
        case_free(&made);
    }
}

enum { BATCH = 12 };

typedef struct batch_check {
    const breadth_grid *grid;
    breadth_grid_query queries[BATCH];
    breadth_result *results[BATCH];
} batch_check;

static void keep_result(breadth_job *job, void *context) {
    ((batch_check *)context)->results[job->index] = job->result;
    job->result = NULL;
}

static void search_batch(grid_overrides overrides, batch_check *check,
                         const breadth_options *options) {
    const breadth_batch batch = {.work = keep_result, .context = check};
    assert_int_equal(
        grid_search_many_with(overrides, check->grid, check->queries, BATCH, &batch, options, NULL),
        BREADTH_OK);
}

static void a_batch_answers_as_single_searches_do(void **state) {
    (void)state;
    chance chance = {4};
    for (uint64_t round = 0; round < slow_cases(20); round++) {
        cost_case made;
        case_make(&made, &chance, random_shape(&chance));
        breadth_cell ends[BATCH][2];
        batch_check check = {.grid = made.grid};
        for (size_t i = 0; i < BATCH; i++) {
            ends[i][0] = random_cell(&made, &chance);
            ends[i][1] = random_cell(&made, &chance);
            check.queries[i] = made.query;
            check.queries[i].starts = &ends[i][0];
            check.queries[i].goals = &ends[i][1];
            check.queries[i].start_count = 1;
            check.queries[i].goal_count = round % 2;
            check.queries[i].want = round % 2 ? BREADTH_WANT_PATH : BREADTH_WANT_DISTANCES;
        }
        check.queries[0].euclidean =
            false; /* with no costs or spacing, unit steps lead the batch */
        const breadth_options options = random_machine(&chance);
        search_batch((grid_overrides){.groups = ALWAYS}, &check, &options);
        for (size_t i = 0; i < BATCH; i++) {
            breadth_result *alone =
                search_with((grid_overrides){0}, made.grid, &check.queries[i], NULL);
            assert_same_results(alone, check.results[i]);

            breadth_result_free(alone);
            breadth_result_free(check.results[i]);
        }
        case_free(&made);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pairs_are_cheapest),
        cmocka_unit_test(fields_are_least),
        cmocka_unit_test(tortuosity_is_that_of_a_plain_search),
        cmocka_unit_test(a_batch_answers_as_single_searches_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
