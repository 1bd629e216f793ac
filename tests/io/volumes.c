/* Volumes in text: under a size line, in blocks, as JSON and as lists of voxels. */
#include "io/files.h"

#define STAIRS "[110/010][000/011] S0,0,0 G1,1,2"

static void one_volume_in_many_forms(void **state) {
    (void)state;
    static const example examples[] = {
        {BYTES("2 2 3\n110\n010\n\n000\n011\n"), STAIRS},
        {BYTES("2 2 3\r\n110\r\n010\r\n000\r\n011"), STAIRS},
        {BYTES("2,2,3\n1,1,0\n0,1,0\n,,\n0,0,0\n0,1,1\n"), STAIRS},
        {BYTES("2 2 3\nS.#\n#.#\n\n###\n#.E\n"), STAIRS},
        {BYTES("[[[1,1,0],[0,1,0]],[[0,0,0],[0,1,1]]]"), STAIRS},
        {BYTES("[[[1 1 0]\n  [0 1 0]]\n\n [[0 0 0]\n  [0 1 1]]]\n"), STAIRS},
        {BYTES("[\n [\n  [\"S\",\".\",\"#\"],\n  [\"#\",\".\",\"#\"]\n ],\n [\"###\",\"#.E\"]\n]"),
         STAIRS},
        {BYTES("voxel 3 2 2\n0 1 1\n2 0 0\n0 1 0\n2 1 0\n0 0 1\n1 0 1\n2 0 1\n2 0 1\n\nMade in "
               "2018\n"),
         STAIRS},
        {BYTES("1 1 1\n1\n"), "[1] S0,0,0 G0,0,0"},
        {BYTES("1 1 1\n1 0 1\n"), "111/101 S0,0 G1,2"},
    };
    CHECK_EXAMPLES(describe_maze, NULL, examples);
}

static void faulty_volumes_are_refused(void **state) {
    (void)state;
    static const example examples[] = {
        {BYTES("2 2 3\n110\n010\n\n000\n"), "!*ends after 3 of the 4*"},
        {BYTES("3 2 2\n11\n01\n01\n\n00\n01\n01\n"),
         "!:2: this layer has 3 rows, but the size gives 2"},
        {BYTES("[[[1,1],[0,1]],[[0,1]]]"), "!:1: this layer has 1 row*"},
        {BYTES("[[[1,1]],[[0,1],[1,1]]]"), "!:1: this layer has 2 rows*"},
        {BYTES("[[[1,1]],[]]"), "!:1: this layer has 0 rows*"},
        {BYTES("[[[[1]]]]"), "!:1: *two axes or three"},
        {BYTES("voxel 2 2 2\n0 0 2\n"), "!:2: *outside*"},
        {BYTES("voxel 2 2 2\n2 0 0\n"), "!:2: *outside*"},
        {BYTES("voxel 2 2 2\n0 1\n"), "!:2: expected a wall*"},
        {BYTES("voxel 2 2 2\nx 0 1\n"), "!:2: expected a wall*"},
        {BYTES("voxel 900000 900000 900000\n0 0 1\n"), "!:1: *limit*"},
        {BYTES("16000 16000 16000\n1\n"), "!:2: this row has 1 cell*"},
        {BYTES("[[[0,1]],[[1,1]]]"), "!*invert*"},
        {BYTES("[[[1,1,1,1,1],[1,1,1,1,1],[1,1,1,1,1]],[[1,1,1,1,1],[1,0,0,0,1],[1,1,1,1,1]],[[1,1,"
               "1,1,1],[1,1,1,1,1],[1,1,1,1,1]]]"),
         "!*border is 1*invert*"},
    };
    CHECK_EXAMPLES(describe_maze, NULL, examples);
}

static void blocks_are_layers_when_the_caller_says_so(void **state) {
    (void)state;
    static const example masks[] = {
        {BYTES("110\n010\n\n\n000\n011\n"), STAIRS},
        {BYTES("2 3\n110\n010\n\n000\n011\n"), STAIRS},
        {BYTES("S.#\n#.#\n\n###\n#.E"), STAIRS},
        {BYTES("[[\"110\",\"010\"],[\"000\",\"011\"]]"), STAIRS},
        {BYTES("11\n01\n"), "[11/01] S0,0,0 G0,1,1"},
        {BYTES("11\n01\n\n11\n"), "!:4: this layer has 1 row, but the first has 2"},
        {BYTES("11\n\n11\n01\n"), "!:3: this layer has 2 rows*"},
        {BYTES("S.\n\n..\n.E\n"), "!:3: this layer has 2 rows*"},
    };
    breadth_read_options how = in_format(NULL);
    how.layers = true;
    CHECK_EXAMPLES(describe_maze, &how, masks);
    static const example costs[] = {
        {BYTES("1,5\n7,9\n# New slice\n3,4\n5,6\n"), "[1,5/7,9][3,4/5,6] S0,0,0 G1,1,1"},
        {BYTES("2 1 3\n1 5 1\n3 4 1\n"), "[1,5,1][3,4,1] S0,0,0 G1,0,2"},
    };
    how.costs = true;
    CHECK_EXAMPLES(describe_maze, &how, costs);
}

static void dungeons(void **state) {
    (void)state;
    static const example examples[] = {
        {BYTES("2 2 3\nS.#\n#.#\n\n###\n#.E\n\n1 1 3\nS#E\n\n0 0 0\n"),
         STAIRS " | [101] S0,0,0 G0,0,2"},
        {BYTES("1\n1 1 2\nSE\n"), "[11] S0,0,0 G0,0,1"},
        {BYTES("1 1 2\nSE\n0 0 0\n1 1 2\nSE\n"), "!:4: *more after*"},
    };
    CHECK_EXAMPLES(describe_cases, NULL, examples);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_volume_in_many_forms),
        cmocka_unit_test(faulty_volumes_are_refused),
        cmocka_unit_test(blocks_are_layers_when_the_caller_says_so),
        cmocka_unit_test(dungeons),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
