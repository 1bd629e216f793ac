/* Random problems under every option: each result is verified, and is the same on any threads. */
#include "strings/cases.h"

#include <stdlib.h>

static void check_seeds(void (*make)(problem *, uint64_t), uint64_t seeds) {
    static const unsigned thread_counts[] = {1, 2, 3, 1, 2, 8};
    static problem problem;
    uint64_t outcomes[BREADTH_STOPPED + 1] = {0};
    for (uint64_t seed = 0; seed < slow_cases(seeds); seed++) {
        make(&problem, seed);
        if (make == random_ladder && has_end_in_another_case(problem.space, &problem.query)) {
            breadth_space_free(problem.space);
            continue;
        }
        /* The edges of the last level cost as much as one level more. */
        uint64_t *steps = &problem.query.max_steps;
        if (problem.query.want & BREADTH_WANT_EDGES && !problem.query.goal_count && *steps > 2)
            *steps = 2;
        breadth_result *result = solve(problem.space, &problem.query, NULL), *parallel;
        breadth_options options = stressed(thread_counts[seed % COUNT_OF(thread_counts)]);
        assert_int_equal(
            breadth_space_search(problem.space, &problem.query, &options, &parallel, NULL),
            BREADTH_OK);
        char *expected = describe(result, problem.query.want);
        char *given = describe(parallel, problem.query.want);
        assert_string_equal(given, expected);
        outcomes[breadth_result_outcome(result)]++;
        free(expected);
        free(given);
        breadth_result_free(result);
        breadth_result_free(parallel);
        breadth_space_free(problem.space);
    }
    for (size_t outcome = 0; outcome < BREADTH_STOPPED; outcome++)
        assert_true(outcomes[outcome] > slow_cases(seeds) / 100);
}

static void rule_sets(void **state) {
    (void)state;
    check_seeds(random_rules, 2000);
}

static void periodic_strings(void **state) {
    (void)state;
    check_seeds(random_periodic, 600);
}

static void fixed_lengths(void **state) {
    (void)state;
    check_seeds(random_swaps, 400);
}

static void patterns(void **state) {
    (void)state;
    check_seeds(random_patterns, 800);
}

static void ladders(void **state) {
    (void)state;
    check_seeds(random_ladder, 1000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rule_sets),     cmocka_unit_test(periodic_strings),
        cmocka_unit_test(fixed_lengths), cmocka_unit_test(patterns),
        cmocka_unit_test(ladders),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
