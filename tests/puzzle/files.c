/* The readers of cycles and of .tws files, and the samples. */
#include "io/files.h"
#include "puzzle/cases.h"

#include <stdio.h>

static char description[4096];

static void say(const char *before, const char *text, const char *after) {
    size_t length = strlen(description);
    snprintf(description + length, sizeof description - length, "%s%s%s", before, text, after);
}

static void say_warning(const char *message, void *path) { say("?", message + strlen(path), "; "); }

/* As "SOLVED A=STATE B=STATE", with the state that each move of a few likely names leads to. */
static const char *describe_puzzle(const char *path, const breadth_read_options *how) {
    static const char *const names[] = {"A", "B", "M1", "M2", "M3"};
    breadth_options options = breadth_options_defaults();
    options.on_warning = say_warning;
    options.context = (void *)path;
    breadth_space *space;
    breadth_error error;
    char state[STATE_BYTES];
    *description = '\0';
    if (breadth_read_puzzle(path, BREADTH_METRIC_POWERS, how, &options, &space, &error)) {
        assert_memory_equal(error.message, path, strlen(path));
        say("!", error.message + strlen(path), "");
        return description;
    }
    say("", breadth_puzzle_solved(space), "");
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (breadth_puzzle_scramble(space, names[i], state, sizeof state, NULL, NULL)) continue;
        say(" ", names[i], "=");
        say("", state, "");
    }
    breadth_space_free(space);
    return description;
}

static void cycles(void **state) {
    (void)state;
    static const example examples[] = {
        {BYTES("(1,2,3)\n(1,2)(3,4)"), "1,2,3,4 M1=3,1,2,4 M2=2,1,4,3"},
        {BYTES("\xef\xbb\xbf# ring\r\nA = ( 1 2 3 ) # turn\r\n\r\nB: (1, 2)\r\n"),
         "1,2,3 A=3,1,2 B=2,1,3"},
        {BYTES("A := (1,2)\n  (3,\n4);;\nB :=\n (4)(1,3);"), "1,2,3,4 A=2,1,4,3 B=3,2,1,4"},
        {BYTES("A := (1,2)\nB (2,3)"), "1,2,3 A=2,1,3 B=1,3,2"},
        {BYTES("(1,2), (2,3); ()"), "1,2,3 M1=2,1,3 M2=1,3,2 M3=1,2,3"},
        {BYTES("G := Group([ (1,2)\n(3,4),\n (2,3) ]);"), "1,2,3,4 M1=2,1,4,3 M2=1,3,2,4"},
        {BYTES("[(1,2),(2,3)]"), "1,2,3 M1=2,1,3 M2=1,3,2"},
        {BYTES("A = (1,2)\n (3,4)"), "!:2: *may be part of A*format cycles*"},
        {BYTES("A = (1,2)\n(2,3)"), "1,2,3 A=2,1,3 M2=1,3,2"},
        {BYTES("A := (1,2); B := (2,3); C := (3,4);\nn := 4;\nG := Group(A, B);"),
         "1,2,3 A=2,1,3 B=1,3,2"},
        {BYTES("A:=(1,2);B:=(2,3);Gen:=[\nB\n];ip:=[[1],[2]];G:=Group(Gen);"), "1,2,3 B=1,3,2"},
        {BYTES("A := (1,2)(3,\\\n4);"), "1,2,3,4 A=2,1,4,3"},
        {BYTES("a := (1,2); b := (2,3);\nc := a*b;"), "!:2: this may be meant as a move*"},
        {BYTES("a := (1,2);\nb := Inverse(a);"), "!:2: this may be meant as a move*"},
        {BYTES("a := (1,2)*(3,4);"), "!:1: *follows the cycles of a move*"},
        {BYTES("a := (1,2)\n/ (3,4);\nGroup(a);"), "!:2: *follows the cycles of a move*"},
        {BYTES("a = (1,2)\n  * (3,4)"), "!:2: *follows the cycles of a move*"},
        {BYTES("A = (1,2)\n/ (2,3)"), "1,2,3 A=2,1,3"},
        {BYTES("A := (1,2)\nB := (2,3)\nGroup(A, B);"), "1,2,3 A=2,1,3 B=1,3,2"},
        {BYTES("n := 3\nA := (1,2);\nB := (2,3);"), "!:1: this statement has no semicolon"},
        {BYTES("r := rec(n := 3);\nA := (1,2);"), "1,2 A=2,1"},
        {BYTES("a := (1,2); c := a*a;\nGroup(a, c);"), "!:2: \"c\" is not a move*"},
        {BYTES("a := (1,2); b := (2,3); G := Group(a);\nH := Group(b);"),
         "!:2: *not the generators*"},
        {BYTES("# nothing\n"), "!: the input is empty"},
        {BYTES("(1,2)\n\033[32m(2,3)"), "!:2: *escape code*"},
        {BYTES("Group()"), "!: the puzzle has no moves"},
        {BYTES("(1,2)\r(1,2)(2,3)"), "!:2: place 2 is in this move twice"},
        {BYTES("(0,1)"), "!:1: places count from 1*"},
        {BYTES("(1,4097)"), "!:1: place 4097 is too far*"},
        {BYTES("(123)(45)"), "!:1: (123) moves nothing*"},
        {BYTES("(1,2\n(3,4)"), "!:1: the cycle has no closing bracket"},
        {BYTES("(1,2,)"), "!:1: expected the number of a place, not \")\""},
        {BYTES("(1,2)*(2,3)"), "!:1: expected another cycle*"},
        {BYTES("A = (1,2)\nB = A^2"), "!:2: expected a cycle such as (1,2,3), not \"A^2\""},
        {BYTES("A = [2,3,1]"), "!:1: expected a cycle*"},
        {BYTES("A = (1,2)\n\nA = (2,3)"), "!:3: the move A is already defined on line 1"},
        {BYTES("(1,2)(3,4,5)(6,7,8,9,10)(11,12,13,14,15,16,17)(18,19,20,21,22,23,24,25,26,27,28)"
               "(29,30,31,32)"),
         "!: *more than 4096 steps (see metric)"},
    };
    CHECK_EXAMPLES(describe_puzzle, NULL, examples);
}

#define HEAD "Name Test (small)\nSet P 3 3\nSet Q 2 1\n"

static void tws(void **state) {
    (void)state;
    static const example examples[] = {
        {BYTES(HEAD "Move A\nP\n2 3 1\n1 0 0\nEnd\nMove B\nQ\n2 1\nEnd"),
         "1,2,3/1,2 A=2,3,1:1/1,2 B=1,2,3/2,1"},
        {BYTES("set P 3 2\n\nSOLVED\n P\n7\t7 9 # two alike\n0 0 1\nend\nmove A\nP\n3,1,2\nend\n"),
         "7,7,9:1 A=9:1,7,7"},
        {BYTES(HEAD), "!: the puzzle has no moves"},
        {BYTES(HEAD "Ignore\nP\n1 0 0\nEnd"), "!:4: \"Ignore\" is not understood*"},
        {BYTES(HEAD "Move A\nP\n2 2 1\nEnd"), "!:6: place 2 is here twice*"},
        {BYTES(HEAD "Move A\nP\n0 1 2\nEnd"), "!:6: a place must be from 1 to 3, not \"0\""},
        {BYTES(HEAD "Move A\nP\n2 1\nEnd"), "!:6: expected a line of 3 numbers for P, but found 2"},
        {BYTES(HEAD "Move A\nP\n1 2 3\n0 ? 0\nEnd"), "!:7: a twist must be from 0 to 2, not \"?\""},
        {BYTES(HEAD "Solved\nP\n1 1 3\n0 ? 0\nEnd"), "!:4: piece 1 has ? *"},
        {BYTES(HEAD "Move x\nP\n2 1 3\nEnd"), "!: every move is named as a rotation*"},
        {BYTES(HEAD "Move A\nEnd\nMoveSequence B C\nMoveAlias C B"),
         "!: B is defined by way of itself"},
        {BYTES(HEAD "Move A\nR\n1 2\nEnd"), "!:5: expected End, or the name of a set alone*"},
        {BYTES(HEAD "Move A\nQ\n2 1\nQ\n2 1\nEnd"), "!:7: this block gives Q twice"},
        {BYTES(HEAD "Move A\nQ\n2 1\n"), "!:4: this Move has no End"},
        {BYTES(HEAD "Move A\nEnd\nSet R 2 1"), "!:6: every Set must come before*"},
        {BYTES(HEAD "Solved\nEnd\nSolved\nEnd"), "!:6: there is a second Solved"},
        {BYTES(HEAD "Set P 2 1"), "!:4: the set P is already defined"},
        {BYTES(HEAD "Set R 4092 1"), "!:4: a puzzle may have at most 4096 places"},
        {BYTES(HEAD HEAD), "!:4: *a file holds one puzzle"},
        {BYTES("Move A\nEnd"), "!:1: no Set has been defined yet"},
    };
    CHECK_EXAMPLES(describe_puzzle, NULL, examples);
}

static breadth_space *sample(const char *path, breadth_metric metric) {
    breadth_space *space;
    assert_int_equal(breadth_read_puzzle(path, metric, NULL, NULL, &space, NULL), BREADTH_OK);
    return space;
}

static void the_samples_have_their_known_levels(void **state) {
    (void)state;
    static const struct {
        const char *path;
        breadth_metric metric;
        uint64_t max_steps;
        const char *levels;
    } cases[] = {
        {DATA_DIR "/cube2.tws", BREADTH_METRIC_DEFAULT, BREADTH_NO_LIMIT,
         "1 9 54 321 1847 9992 50136 227536 870072 1887748 623800 2644"},
        {DATA_DIR "/cube2.tws", BREADTH_METRIC_QUARTER, 4, "1 6 27 120 534"},
        {DATA_DIR "/cube2.tws", BREADTH_METRIC_GIVEN, 2, "1 3 9"},
        {DATA_DIR "/cube3.tws", BREADTH_METRIC_DEFAULT, 4, "1 18 243 3240 43239"},
        {DATA_DIR "/cycles.txt", BREADTH_METRIC_DEFAULT, 4, "1 3 6 12 23"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        breadth_space *space = sample(cases[i].path, cases[i].metric);
        assert_string_equal(levels_text(space, cases[i].max_steps), cases[i].levels);
        breadth_space_free(space);
    }
}

static void a_cube_that_was_taken_apart_is_known_at_once(void **state) {
    (void)state;
    static const char *const starts[] = {"1:1,2,3,4,5,6,7,8/1,2,3,4,5,6,7,8,9,10,11,12",
                                         "1,2,3,4,5,6,7,8/1:1,2,3,4,5,6,7,8,9,10,11,12",
                                         "1,2,3,4,5,6,7,8/2,1,3,4,5,6,7,8,9,10,11,12"};
    breadth_space *space = sample(DATA_DIR "/cube3.tws", BREADTH_METRIC_DEFAULT);
    const char *solved = breadth_puzzle_solved(space);
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        breadth_space_query query = puzzle_query(&starts[i], &solved, 0);
        query.max_steps = 1;
        breadth_result *result = verified(space, &query, NULL);
        assert_int_equal(breadth_result_outcome(result), BREADTH_UNREACHABLE);
        breadth_result_free(result);
    }
    breadth_space_free(space);
}

static breadth_space *read_cube(void) {
    breadth_space *cube;
    assert_int_equal(
        breadth_read_puzzle(DATA_DIR "/cube3.tws", BREADTH_METRIC_DEFAULT, NULL, NULL, &cube, NULL),
        BREADTH_OK);
    return cube;
}

static void the_cube_has_its_published_classes(void **state) {
    (void)state;
    breadth_space *cube = read_cube();
    const char *solved = breadth_puzzle_solved(cube);
    breadth_space_query query = puzzle_query(&solved, NULL, BREADTH_WANT_CLASSES);
    query.max_steps = 5;
    breadth_result *result = searched(cube, &query, NULL);
    const uint64_t classes[] = {1, 2, 9, 75, 934, 12077};
    assert_string_equal(answer_text(result), "1 18 243 3240 43239 574908");
    assert_memory_equal(breadth_result_classes(result), classes, sizeof classes);
    assert_int_equal((uint64_t)breadth_result_symmetries(result), 48);
    breadth_result_free(result);
    breadth_space_free(cube);
}

/* The verifier too must take no step by a move that only a scramble may use. */
static void only_some_moves(void **state) {
    (void)state;
    static const struct {
        const char *moves, *levels, *scramble, *solution;
    } cases[] = {{"R,U", "1 6 18 54", "F F' R U2", "U2 R'"},
                 {"U R U", "1 6 18 54", "F", "none"},
                 {"U,D,R2,L2,F2,B2", "1 10 67 456", "R2 U'", "U R2"}};
    breadth_space *cube = read_cube(), *space;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char scrambled[STATE_BYTES];
        assert_int_equal(breadth_puzzle_only(cube, cases[i].moves, NULL, &space, NULL), BREADTH_OK);
        assert_string_equal(levels_text(space, 3), cases[i].levels);
        breadth_puzzle_scramble(space, cases[i].scramble, scrambled, sizeof scrambled, NULL, NULL);
        const char *start = scrambled, *solved = breadth_puzzle_solved(space);
        const breadth_space_query query = puzzle_query(&start, &solved, BREADTH_WANT_MOVES);
        breadth_result *result = verified(space, &query, NULL);
        assert_string_equal(answer_text(result), cases[i].solution);
        breadth_result_free(result);
        breadth_space_free(space);
    }
    assert_int_equal(breadth_puzzle_only(cube, "R,Q", NULL, &space, NULL), BREADTH_INVALID);
    assert_int_equal(breadth_puzzle_only(cube, " ,", NULL, &space, NULL), BREADTH_INVALID);
    breadth_space_free(cube);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cube_has_its_published_classes),
        cmocka_unit_test(only_some_moves),
        cmocka_unit_test(cycles),
        cmocka_unit_test(tws),
        cmocka_unit_test(the_samples_have_their_known_levels),
        cmocka_unit_test(a_cube_that_was_taken_apart_is_known_at_once)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
