/* Searches by classes, held to the verifier's plain search and to brute force. Under stress, a
 * search takes up symmetry after a level or two. */
#include "puzzle/symmetric.h"
#include "puzzle/symmetry/automorphisms.h"
#include "support/scratch.h"

#include <stdio.h>

/* Sanitizers slow these cases more than most. */
static uint64_t cases(uint64_t usual) {
#ifdef BREADTH_SANITIZED
    usual /= 2;
#endif
    return slow_cases(usual);
}

typedef struct subject {
    breadth_space *space;
    char names[64];
} subject;

static subject any_subject(chance *chance, uint64_t round) {
    static const char *const boards[] = {"sliding:2x2", "sliding:3x3", "sliding:2x3",
                                         "sliding:1x3", "sliding:4x4", "sliding:5x5",
                                         "sliding:3x5", "sliding:9x9"};
    if (round % 16 == 0)
        return (subject){named_puzzle(boards[round / 16 % COUNT_OF(boards)]), "U D L R"};
    if (round % 16 == 1)
        return (subject){random_puzzle(chance, 2 + (unsigned)(round / 16 % 40)), "M1"};
    const unsigned twists = chance_below(chance, 2) ? 1 : 2 + (unsigned)chance_below(chance, 3);
    const unsigned most = round % 4 ? 7 : MOST_POINTS / twists;
    const symmetric_puzzle puzzle =
        symmetric_by_chance(chance, 1 + (unsigned)chance_below(chance, most), twists);
    subject made = {symmetric_space(&puzzle), ""};
    snprintf(made.names, sizeof made.names, "%s", puzzle.names);
    return made;
}

/* The solved state, one that it reaches, or one that it may not. */
static void any_state(chance *chance, const subject *subject, char *state) {
    if (chance_below(chance, 4) == 0)
        swap_two_pieces(chance, subject->space, state);
    else
        scramble_by_chance(chance, subject->space, subject->names,
                           chance_below(chance, 3) ? (unsigned)chance_below(chance, 9) : 0, state);
}

static void levels_are_still_of_states(void **state) {
    (void)state;
    chance chance = {1};
    uint64_t rounds = cases(1000), reduced = 0, refused = 0;
    for (uint64_t round = 0; round < rounds; round++) {
        const subject subject = any_subject(&chance, round);
        char start[STATE_BYTES];
        any_state(&chance, &subject, start);
        breadth_space_query query =
            puzzle_query((const char *[]){start}, NULL, BREADTH_WANT_CLASSES);
        query.max_steps = affordable_steps(subject.space, query, 100);
        breadth_result *right;
        /* One puzzle in thousands is too hard for nauty, and is then searched without symmetry. */
        if (breadth_space_search(subject.space, &query, &(breadth_options){.threads = 1}, &right,
                                 NULL)) {
            assert_true(++refused <= rounds / 1000);
            query.want = BREADTH_WANT_LEVELS;
            right = searched(subject.space, &query, NULL);
        }
        assert_int_equal(breadth_space_verify(subject.space, &query, right, NULL, NULL),
                         BREADTH_OK);
        query.want = BREADTH_WANT_LEVELS;
        breadth_options options = stressed(round % 32 ? 1 : 3);
        options.kernel = round % 3 ? BREADTH_KERNEL_AUTO : BREADTH_KERNEL_PORTABLE;
        breadth_result *unasked = searched(subject.space, &query, &options);
        reduced += breadth_result_symmetries_used(unasked) > 1;
        assert_same_and_free(unasked, right);
        if (round % 100 == 2) assert_ranks_agree(subject.space, &query, 2, right);
        breadth_result_free(right);
        breadth_space_free(subject.space);
    }
    assert_in_range(reduced, rounds / 3, rounds);
}

static void classes_match_brute_force(void **state) {
    (void)state;
    static const unsigned shapes[][2] = {{4, 1}, {5, 1}, {3, 2}, {4, 2}, {2, 3},
                                         {3, 3}, {2, 4}, {3, 4}, {1, 5}, {2, 5}};
    chance chance = {2};
    uint64_t rounds = cases(400), symmetric = 0;
    for (uint64_t round = 0; round < rounds;) {
        const unsigned *shape = shapes[round % COUNT_OF(shapes)];
        const symmetric_puzzle puzzle = symmetric_by_chance(&chance, shape[0], shape[1]);
        brute_counts right;
        if (!count_by_brute_force(&puzzle, &right)) continue;
        breadth_space *space = symmetric_space(&puzzle);
        const char *solved = breadth_puzzle_solved(space);
        const breadth_space_query query = puzzle_query(&solved, NULL, BREADTH_WANT_CLASSES);
        const breadth_options options = stressed(1); /* which takes a group of over four for huge */
        breadth_result *result =
            searched(space, &query, right.levels < 7 && round % 3 == 0 ? &options : NULL);
        assert_int_equal((uint64_t)breadth_result_symmetries(result), right.symmetries);
        assert_int_equal(breadth_result_depth(result) + 1, right.levels);
        assert_memory_equal(breadth_result_classes(result), right.classes,
                            right.levels * sizeof *right.classes);
        symmetric += right.symmetries > 1;
        round++;
        breadth_result_free(result);
        breadth_space_free(space);
    }
    assert_in_range(symmetric, rounds / 3, rounds);
}

static void paths_are_the_same_without(void **state) {
    (void)state;
    chance chance = {3};
    uint64_t rounds = cases(1200), reduced[BREADTH_LIMIT + 1] = {0};
    for (uint64_t round = 0; round < rounds; round++) {
        const subject subject = any_subject(&chance, round);
        char ends[3][STATE_BYTES];
        for (size_t i = 0; i < COUNT_OF(ends); i++) any_state(&chance, &subject, ends[i]);
        const char *starts[] = {ends[0], ends[1]}, *goal = ends[2];
        breadth_space_query query = puzzle_query(starts, NULL, 0);
        query.max_steps = affordable_steps(subject.space, query, 100);
        query.start_count = 1 + (round % 5 == 0);
        query.goals = &goal;
        query.goal_count = 1;
        query.want = BREADTH_WANT_MOVES | BREADTH_WANT_ALL_PATHS;
        const breadth_options options = stressed(round % 33 ? 1 : 3);
        breadth_result *result = verified(subject.space, &query, &options);
        reduced[breadth_result_outcome(result)] += breadth_result_symmetries_used(result) > 1;
        query.want = BREADTH_WANT_MOVES;
        if (breadth_result_outcome(result) == BREADTH_FOUND) {
            if (round % 40 == 2) assert_ranks_agree(subject.space, &query, 2, result);
            query.ignore_symmetry = true;
            assert_same_and_free(searched(subject.space, &query, NULL), result);
        }
        breadth_result_free(result);
        breadth_space_free(subject.space);
    }
    assert_in_range(reduced[BREADTH_FOUND], rounds / 16, rounds);
    assert_true(reduced[BREADTH_UNREACHABLE] && reduced[BREADTH_LIMIT]);
}

/* Every exchange of two pieces is a move, so a class is a partition of the pieces into cycles. */
static breadth_space *all_swaps(uint32_t pieces) {
    enum { MOST = 24 };
    static uint32_t from[MOST * MOST / 2][MOST];
    breadth_move moves[MOST * MOST / 2];
    breadth_puzzle puzzle = {
        .sets = &(breadth_piece_set){pieces, 1}, .set_count = 1, .moves = moves};
    for (uint32_t a = 0; a < pieces; a++) {
        for (uint32_t b = 0; b < a; b++) {
            uint32_t *move = from[puzzle.move_count];
            for (uint32_t i = 0; i < pieces; i++) move[i] = i == a ? b : i == b ? a : i;
            moves[puzzle.move_count++] = (breadth_move){NULL, move, NULL};
        }
    }
    breadth_space *space;
    assert_int_equal(breadth_space_from_puzzle(&puzzle, NULL, &space, NULL), BREADTH_OK);
    return space;
}

/* A few exchanges leave a state with too many symmetries of its own for them to pay. */
static void a_huge_group_lends_a_subgroup_if_that_pays(void **state) {
    (void)state;
    breadth_space *space = all_swaps(18);
    const char *solved = breadth_puzzle_solved(space);
    breadth_space_query query = puzzle_query(&solved, NULL, BREADTH_WANT_LEVELS);
    for (query.max_steps = 2; query.max_steps <= 3; query.max_steps++) {
        const breadth_options options = {.threads = 1, .stress = query.max_steps == 2};
        breadth_result *result = searched(space, &query, &options);
        /* Stirling's numbers. */
        assert_string_equal(answer_text(result),
                            options.stress ? "1 153 10812" : "1 153 10812 468180");
        assert_int_equal(breadth_result_symmetries_used(result), options.stress ? 120 : 1);
        breadth_result_free(result);
    }
    breadth_space_free(space);
}

static void a_huge_group_has_its_classes_counted(void **state) {
    (void)state;
    breadth_space *space = all_swaps(8);
    const char *solved = breadth_puzzle_solved(space);
    const breadth_space_query query = puzzle_query(&solved, NULL, BREADTH_WANT_CLASSES);
    const breadth_options options = stressed(3);
    breadth_result *result = searched(space, &query, &options);
    const uint64_t partitions[] = {1, 1, 2, 3, 5, 5, 4, 1};
    assert_string_equal(answer_text(result), "1 28 322 1960 6769 13132 13068 5040");
    assert_memory_equal(breadth_result_classes(result), partitions, sizeof partitions);
    assert_int_equal((uint64_t)breadth_result_symmetries(result), 40320);
    breadth_result_free(result);
    breadth_space_free(space);
}

static breadth_status explore_and_save(const breadth_space *space, uint64_t max_steps,
                                       bool ignore_symmetry, uint64_t *used) {
    const char *solved = breadth_puzzle_solved(space);
    breadth_space_query query = puzzle_query(&solved, NULL, BREADTH_WANT_LEVELS);
    query.max_steps = max_steps;
    query.ignore_symmetry = ignore_symmetry;
    query.checkpoint = "saved";
    query.checkpoint_seconds = 0;
    breadth_result *result;
    /* Every kernel must choose the same keys. */
    const breadth_options options = {.kernel = max_steps == 15 ? BREADTH_KERNEL_PORTABLE
                                                               : BREADTH_KERNEL_AUTO};
    const breadth_status status = breadth_space_search(space, &query, &options, &result, NULL);
    if (status) return status;
    *used = breadth_result_symmetries_used(result);
    query.checkpoint = NULL;
    query.ignore_symmetry = true;
    assert_int_equal(breadth_space_result_resumed_at(result, NULL), max_steps > 15);
    assert_same_and_free(searched(space, &query, NULL), result);
    breadth_result_free(result);
    return status;
}

static void a_checkpoint_carries_on_in_its_own_terms(void **state) {
    (void)state;
    breadth_space *space = named_puzzle("sliding:4x4");
    uint64_t used = 0;
    assert_int_equal(explore_and_save(space, 15, true, &used), BREADTH_OK);
    assert_int_equal(explore_and_save(space, 16, false, &used), BREADTH_OK);
    assert_int_equal(used, 1);
    assert_int_equal(rename("saved", "plain"), 0);
    assert_int_equal(explore_and_save(space, 15, false, &used), BREADTH_OK);
    assert_int_equal(explore_and_save(space, 16, false, &used), BREADTH_OK);
    assert_int_equal(used, 2);
    assert_int_equal(explore_and_save(space, 17, true, &used), BREADTH_INVALID);
    breadth_space_free(space);
}

static void classes_are_refused_where_they_mean_nothing(void **state) {
    (void)state;
    breadth_space *space = named_puzzle("pancake:3");
    const char *starts[] = {"1,2,3", "2,1,3"};
    for (unsigned fault = 0; fault < 3; fault++) {
        breadth_space_query query = puzzle_query(starts, NULL, BREADTH_WANT_CLASSES);
        query.start_count += fault == 0;
        query.ignore_symmetry = fault == 1;
        query.want |= fault == 2 ? BREADTH_WANT_EDGES : 0;
        breadth_result *result;
        assert_int_equal(breadth_space_search(space, &query, NULL, &result, NULL), BREADTH_INVALID);
    }
    breadth_space_free(space);
}

/* It is left by a jump, from deeper each time. Six separate edges have 2^6 * 6! automorphisms. */
static void nauty_works_again_after_it_is_stopped(void **state) {
    (void)state;
    enum { VERTICES = 12 };
    uint64_t colours[VERTICES] = {0}, ends[VERTICES];
    for (unsigned i = 0; i < VERTICES; i++) ends[i] = i;
    const coloured_graph drawing = {{colours, VERTICES, VERTICES}, {ends, VERTICES, VERTICES}};
    run run;
    assert_true(run_begin(&run, NULL, NULL));
    int order[VERTICES];
    automorphisms found = {.canonical_order = order};
    unsigned nodes = 0;
    while (!automorphisms_find(&run, &drawing, (patience)(nodes * VERTICES), &found))
        assert_true(run_ok(&run) && ++nodes < 1000);
    assert_true(nodes > VERTICES / 2);
    assert_int_equal(found.order.odd << found.order.twos, 46080);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(levels_are_still_of_states),
        cmocka_unit_test(classes_match_brute_force),
        cmocka_unit_test(nauty_works_again_after_it_is_stopped),
        cmocka_unit_test(paths_are_the_same_without),
        cmocka_unit_test(a_huge_group_lends_a_subgroup_if_that_pays),
        cmocka_unit_test(a_huge_group_has_its_classes_counted),
        scratch_test(a_checkpoint_carries_on_in_its_own_terms),
        cmocka_unit_test(classes_are_refused_where_they_mean_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
