/* The table, the set of keys and ranks, held to the verifier's plain search on random puzzles. */
#include "puzzle/cases.h"
#include "search/space.h"

#include <stdio.h>

static breadth_space *any_puzzle(chance *chance, uint64_t round) {
    static const char *const specs[] = {"sliding:2x3", "sliding:1x2", "sliding:4x1", "sliding:3x2",
                                        "sliding:3x3", "sliding:4x4", "sliding:5x6", "burnt:1",
                                        "burnt:4",     "pancake:2",   "pancake:7",   "pancake:70"};
    if (round % 8 == 0) return named_puzzle(specs[round / 8 % COUNT_OF(specs)]);
    unsigned most = round % 8 == 1 ? 120 : round % 8 == 2 ? 24 : 8;
    return random_puzzle(chance, 1 + (unsigned)chance_below(chance, most));
}

static bool is_numbered(const breadth_space *space, const breadth_space_query *query) {
    run run;
    run_begin(&run, NULL, NULL);
    graph *graph = space->kind->make_graph(&run, space, query);
    bool numbered = graph->numbering;
    graph->free(graph, &run);
    return numbered;
}

/* Under stress, a small table takes over from the keys at level 2. */
static void assert_every_kernel_agrees(const breadth_space *space, const breadth_space_query *query,
                                       const breadth_result *right) {
    for (breadth_kernel kernel = BREADTH_KERNEL_PORTABLE; kernel <= BREADTH_KERNEL_AVX512;
         kernel++) {
        breadth_options options = stressed(BREADTH_KERNEL_AVX512 + 1 - kernel);
        if (breadth_kernel_choose(kernel, &options.kernel, NULL) == BREADTH_OK)
            assert_same_and_free(searched(space, query, &options), right);
    }
}

static void exploring(void **state) {
    (void)state;
    chance chance = {1};
    uint64_t rounds = soaked(96), numbered = 0;
    for (uint64_t round = 0; round < rounds; round++) {
        breadth_space *space = any_puzzle(&chance, round);
        char swapped[STATE_BYTES];
        swap_two_pieces(&chance, space, swapped);
        const char *starts[] = {swapped, breadth_puzzle_solved(space)};
        /* Only keys can give distances. */
        breadth_space_query query =
            puzzle_query(starts, NULL, BREADTH_WANT_LEVELS | BREADTH_WANT_DISTANCES);
        query.start_count = 1 + (round % 3 == 0);
        query.max_steps = affordable_steps(space, query, 200);
        breadth_result *right = verified(space, &query, NULL);
        query.want = BREADTH_WANT_LEVELS;
        numbered += is_numbered(space, &query);
        assert_same_and_free(searched(space, &query, NULL), right);
        assert_every_kernel_agrees(space, &query, right);
        if (round % 5 == 0) assert_ranks_agree(space, &query, 2 + round % 2, right);
        breadth_result_free(right);
        breadth_space_free(space);
    }
    assert_in_range(numbered, rounds / 2, rounds - 1);
}

/* Large enough for full pages of many rows, but too large for the verifier. */
static void tables_match_keys(void **state) {
    (void)state;
    chance chance = {2};
    for (uint64_t round = 0; round < soaked(8); round++) {
        breadth_space *space = random_puzzle(&chance, 8 + round % 4);
        const char *solved = breadth_puzzle_solved(space);
        breadth_space_query query =
            puzzle_query(&solved, NULL, BREADTH_WANT_LEVELS | BREADTH_WANT_DISTANCES);
        query.max_steps = affordable_steps(space, query, 20000);
        breadth_result *right = searched(space, &query, NULL);
        query.want = BREADTH_WANT_LEVELS;
        assert_every_kernel_agrees(space, &query, right);
        breadth_result_free(right);
        breadth_space_free(space);
    }
}

static bool keep_last(const char *state, uint64_t steps, void *last) {
    (void)steps;
    snprintf(last, STATE_BYTES, "%s", state);
    return true;
}

static void solving(void **state) {
    (void)state;
    chance chance = {3};
    uint64_t outcomes[BREADTH_LIMIT + 1] = {0};
    for (uint64_t round = 0; round < soaked(96); round++) {
        breadth_space *space = any_puzzle(&chance, round);
        const char *solved = breadth_puzzle_solved(space);
        char far[STATE_BYTES], swapped[STATE_BYTES], replayed[STATE_BYTES];
        breadth_space_query query = puzzle_query(&solved, NULL, BREADTH_WANT_DISTANCES);
        uint64_t max_steps = query.max_steps = affordable_steps(space, query, 200);
        breadth_result *result = searched(space, &query, NULL);
        breadth_space_result_each_distance(result, keep_last, far, NULL, NULL);
        breadth_result_free(result);
        swap_two_pieces(&chance, space, swapped);

        const char *goals[] = {far, swapped};
        for (size_t i = 0; i < COUNT_OF(goals); i++) {
            query = puzzle_query(&solved, &goals[i], BREADTH_WANT_MOVES);
            query.max_steps = max_steps;
            result = verified(space, &query, NULL);
            outcomes[breadth_result_outcome(result)]++;
            breadth_options options = stressed(3);
            assert_same_and_free(searched(space, &query, &options), result);
            if (round % 5 == 0) assert_ranks_agree(space, &query, 2, result);
            if (i == 0 || breadth_result_outcome(result) == BREADTH_FOUND) {
                assert_int_equal(breadth_puzzle_scramble(space, answer_text(result), replayed,
                                                         sizeof replayed, NULL, NULL),
                                 BREADTH_OK);
                assert_string_equal(replayed, goals[i]);
            }
            breadth_result_free(result);
        }
        breadth_space_free(space);
    }
    for (size_t i = 0; i < COUNT_OF(outcomes); i++) assert_true(outcomes[i] > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(exploring),
                                       cmocka_unit_test(tables_match_keys),
                                       cmocka_unit_test(solving)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
