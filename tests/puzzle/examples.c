/* Known counts and solutions, the names of moves, and what is refused. */
#include "puzzle/cases.h"
#include "puzzle/encoding/pages.h"

static void assert_says(const breadth_error *error, const char *part) {
    if (!strstr(error->message, part)) fail_msg("\"%s\" lacks \"%s\"", error->message, part);
}

static void known_levels(void **state) {
    (void)state;
    static const struct {
        const char *spec;
        uint64_t max_steps;
        const char *levels;
    } cases[] = {
        {"pancake:9", BREADTH_NO_LIMIT, "1 8 56 391 2278 10666 38015 93585 132697 79379 5804"},
        {"burnt:3", BREADTH_NO_LIMIT, "1 3 6 12 18 6 2"},
        {"sliding:2x3", BREADTH_NO_LIMIT,
         "1 2 3 5 6 7 10 12 12 16 23 25 28 39 44 40 29 21 18 12 6 1"},
        {"sliding:4x4", 12, "1 2 4 10 24 54 107 212 446 946 1948 3938 7808"},
        {"pancake:13", 4, "1 12 132 1451 14556"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        breadth_space *space = named_puzzle(cases[i].spec);
        assert_string_equal(levels_text(space, cases[i].max_steps), cases[i].levels);
        breadth_space_free(space);
    }
}

/* Their keys alone would need far more. */
static void a_table_takes_over_by_itself(void **state) {
    (void)state;
    breadth_space *space = named_puzzle("pancake:11");
    const char *solved = breadth_puzzle_solved(space);
    breadth_space_query query = puzzle_query(&solved, NULL, BREADTH_WANT_LEVELS);
    query.max_steps = 8;
    breadth_options options = breadth_options_defaults();
    options.max_memory = 16 << 20;
    options.threads = 1;
    breadth_result *result = searched(space, &query, &options);
    assert_string_equal(answer_text(result), "1 10 90 809 6429 43891 252737 1174766 4126515");
    assert_false(breadth_result_complete(result));
    breadth_result_free(result);
    breadth_space_free(space);
}

static void pages_hold_more_than_32_bits_of_states(void **state) {
    (void)state;
    breadth_space *space = named_puzzle("pancake:15");
    const char *solved = breadth_puzzle_solved(space);
    breadth_space_query query = puzzle_query(&solved, NULL, 0);
    run run;
    run_begin(&run, NULL, NULL);
    graph *graph = space->kind->make_graph(&run, space, &query);
    const numbering *n = graph->numbering;
    assert_int_equal((uint64_t)n->pages * n->rows * n->columns, 1307674368000);
    for (uint32_t page = n->pages - 1; page > 0; page /= 2) {
        page_link there[MOST_LINKS], back[MOST_LINKS];
        n->link(n, page, false, there);
        for (unsigned step = 0; step < n->steps; step++) {
            n->link(n, there[step].page, true, back);
            assert_int_equal(back[step].page, page);
        }
    }
    graph->free(graph, &run);
    breadth_space_free(space);
}

static void assert_solution(const breadth_space *space, const char *start, const char *moves) {
    const char *solved = breadth_puzzle_solved(space);
    breadth_space_query query = puzzle_query(&start, &solved, BREADTH_WANT_MOVES);
    breadth_options options = breadth_options_defaults();
    options.max_memory = 16 << 20;
    breadth_result *result = verified(space, &query, &options);
    assert_string_equal(answer_text(result), moves);
    breadth_result_free(result);
}

static void solutions(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"pancake:4", "3,2,1,4", "F3"},
        {"pancake:4", " [ 4 1,2, 3 ]", "F4 F3"},
        {"burnt:3", "2:1,1:1,3:0", "F2"},
        {"sliding:2x3", "0,1,2,4,5,3", "R R D"},
        /* These could never be searched to their end. */
        {"sliding:4x4", "2,1,3,4,5,6,7,8,9,10,11,12,13,14,15,0", "none"},
        {"sliding:4x4", "0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15", "none"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        breadth_space *space = named_puzzle(cases[i][0]);
        assert_solution(space, cases[i][1], cases[i][2]);
        breadth_space_free(space);
    }
}

static const breadth_piece_set five = {5, 1};
static const uint32_t turn[] = {4, 0, 1, 2, 3}, swap[] = {1, 0, 2, 3, 4};

static breadth_puzzle puzzle_of(const breadth_move *moves, size_t count) {
    breadth_puzzle puzzle = breadth_puzzle_defaults();
    puzzle.sets = &five;
    puzzle.set_count = 1;
    puzzle.moves = moves;
    puzzle.move_count = count;
    puzzle.metric = BREADTH_METRIC_POWERS;
    return puzzle;
}

static void a_name_means_one_step(void **state) {
    (void)state;
    /* The names of a turn and a swap, a scramble, and what undoes it. */
    static const char *const cases[][4] = {
        {"R", "X", "R", "R'"},         {"R", "X", "R2", "R2'"},  {"R", "X", "R’,R′", "R2"},
        {"R", "X", "R^-1000001", "R"}, {"R", "X", "R0 X3", "X"}, {NULL, NULL, "M1^3", "M1^2"},
        {"R", "R2", "R R R", "R^2"},   {"R", "R2", "R2", "R2"},  {"R", "R'", "R", "R^-1"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const breadth_move moves[] = {{cases[i][0], turn, NULL}, {cases[i][1], swap, NULL}};
        breadth_puzzle puzzle = puzzle_of(moves, 2);
        breadth_space *space;
        char start[10];
        assert_int_equal(breadth_space_from_puzzle(&puzzle, NULL, &space, NULL), BREADTH_OK);
        assert_int_equal(breadth_puzzle_state_size(space), sizeof start);
        assert_int_equal(
            breadth_puzzle_scramble(space, cases[i][2], start, sizeof start, NULL, NULL),
            BREADTH_OK);
        assert_solution(space, start, cases[i][3]);
        breadth_space_free(space);
    }
}

static void bad_words(void **state) {
    (void)state;
    static const char *const specs[][2] = {
        {"pancake", "names no puzzle"},    {"pancake:3x", "names no puzzle"},
        {"pancake:1", "from 2 to 4096"},   {"burnt:18446744073709551619", "from 1 to 4096"},
        {"sliding:1x1", "from 2 to 4096"}, {"sliding:4294967296x4294967296", "from 2 to 4096"}};
    static const char *const states[][2] = {
        {"1,2", "expected 3 pieces"},    {"1,2,3,1", "expected 3 pieces"},
        {"1,2,4", "no piece 4"},         {"3,3,1", "piece 3 is there"},
        {"1:2,2,3", "from 0 to 1"},      {"1,,2,3", "the number of"},
        {"1,2,3/", "something follows"}, {"(1,2,3)", "the number of"},
        {"", "expected 3 pieces"}};
    static const char *const scrambles[][2] = {
        {"U Q", "\"Q\" is no move of this puzzle, which has U D L R"},
        {"L U2", "move 2, U2, takes the blank off"},
        {"U^", "no move"}};
    breadth_space *space;
    breadth_result *result;
    breadth_error error;
    for (size_t i = 0; i < COUNT_OF(specs); i++) {
        assert_int_equal(breadth_puzzle_generate(specs[i][0], NULL, &space, &error),
                         BREADTH_INVALID);
        assert_says(&error, specs[i][1]);
    }
    space = named_puzzle("burnt:3");
    for (size_t i = 0; i < COUNT_OF(states); i++) {
        breadth_space_query query = puzzle_query(states[i], NULL, 0);
        assert_int_equal(breadth_space_search(space, &query, NULL, &result, &error),
                         BREADTH_INVALID);
        assert_says(&error, states[i][1]);
    }
    breadth_space_free(space);
    space = named_puzzle("sliding:2x2");
    char text[8];
    for (size_t i = 0; i < COUNT_OF(scrambles); i++) {
        assert_int_equal(breadth_puzzle_scramble(space, scrambles[i][0], text, 8, NULL, &error),
                         BREADTH_INVALID);
        assert_says(&error, scrambles[i][1]);
    }
    assert_int_equal(breadth_puzzle_scramble(space, "U", text, 7, NULL, NULL), BREADTH_INVALID);
    breadth_space_free(space);
}

static void assert_refused(breadth_puzzle puzzle, const char *cause) {
    breadth_space *space;
    breadth_error error;
    assert_int_equal(breadth_space_from_puzzle(&puzzle, NULL, &space, &error), BREADTH_INVALID);
    assert_null(space);
    assert_says(&error, cause);
}

static void bad_definitions(void **state) {
    (void)state;
    static const uint32_t repeated[] = {0, 0, 1, 2, 3}, outside[] = {0, 1, 2, 3, 5};
    assert_refused(breadth_puzzle_defaults(), "no pieces");
    assert_refused(puzzle_of(NULL, 0), "no moves");
    assert_refused(puzzle_of(NULL, 1), "NULL");
    assert_refused(puzzle_of(&(breadth_move){"R", repeated, NULL}, 1), "no permutation");
    assert_refused(puzzle_of(&(breadth_move){"R", outside, NULL}, 1), "no permutation");
    assert_refused(puzzle_of(&(breadth_move){"R", turn, swap}, 1), "twist of move 1");
    assert_refused(puzzle_of(&(breadth_move){"R U", turn, NULL}, 1), "one word");
    const breadth_move clashing[] = {{"M2", turn, NULL}, {NULL, swap, NULL}};
    breadth_puzzle puzzle = puzzle_of(clashing, 2);
    assert_refused(puzzle, "the same name");
    puzzle.solved_twists = swap;
    assert_refused(puzzle, "twist of the solved state");
    puzzle.sets = &(breadth_piece_set){UINT32_MAX, 1};
    assert_refused(puzzle, "at most 4096 places");
    puzzle.sets = &(breadth_piece_set){5, 0};
    assert_refused(puzzle, "from 1 to 127 twists");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(known_levels),
        cmocka_unit_test(a_table_takes_over_by_itself),
        cmocka_unit_test(pages_hold_more_than_32_bits_of_states),
        cmocka_unit_test(solutions),
        cmocka_unit_test(a_name_means_one_step),
        cmocka_unit_test(bad_words),
        cmocka_unit_test(bad_definitions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
