/* Costs and phases in text: tables as spreadsheets save them, digits, JSON and ESRI grids. */
#include "io/files.h"

#include <stdio.h>

#define HILL "1,9,1/1,2.5,7 S0,0 G1,2"
#define SKIPPED "?*skipped*; "

static void check_costs(const char *format, const example *examples, size_t count) {
    const breadth_read_options how = as_costs(format);
    check_examples(describe_maze, &how, examples, count);
}

static void one_table_in_many_spellings(void **state) {
    (void)state;
    static const example examples[] = {
        {BYTES("1,9,1\n1,2.5,7\n"), HILL},
        {BYTES("\xef\xbb\xbfsep=;\r\n;;\r\n1;9,0;1\r\n1;2,5;7\r\n;;\r\n"), HILL},
        {BYTES("\"1\",\"9\",\"1\"\n\"1\",\"2,5\",\"7\""), HILL},
        {BYTES("1\t9\t1\r1\t2,5\t7\r"), HILL},
        {BYTES("  1.0  9.0  1.0\n\n  1.0  2.5  7.0\n"), HILL},
        {BYTES("1,0 9,0 1,0\n1,0 2,5 7,0\n"), HILL},
        {BYTES("1, 9, 1\n1, 2.5, 7\n"), HILL},
        {BYTES("# saved by numpy\n1e0 9.000000000000000000e+00 1\n+1 25e-1 7\n# The end\n"), HILL},
        {BYTES("2 3\n1 9 1\n1 2.5 7\n"), HILL},
        {BYTES("```\n1,9,1\n1,2.5,7\n```\n"), HILL},
        {BYTES("[[1, 9, 1], [1, 2.5, 7]]"), HILL},
        {BYTES("array([[1. , 9. , 1. ],\n       [1. , 2.5, 7. ]])"), HILL},
        {BYTES("191\n127\n"), "1,9,1/1,2,7 S0,0 G1,2"},
        {BYTES("[\"191\",\"127\"]"), "1,9,1/1,2,7 S0,0 G1,2"},
        {BYTES("2 1\n15\n20\n"), "15/20 S0,0 G1,0"},
        {BYTES("1.5\n20\n"), "1.5/20 S0,0 G1,0"},
        {BYTES("1,2\n3,4\n"), "1,2/3,4 S0,0 G1,1"},
        {BYTES("1 2 3\n4 5 6\n7 8 9\n"), "1,2,3/4,5,6/7,8,9 S0,0 G2,2"},
        {BYTES("inf,-1,NaN,NA\n#N/A,\xe2\x88\x92"
               "3,Infinity,2\n"),
         "#,#,#,#/#,#,#,2 G1,3"},
        {BYTES("[[null, Infinity, 3]]"), "#,#,3 G0,2"},
    };
    check_costs(NULL, examples, COUNT_OF(examples));
}

static void titles_headings_and_labels_are_dropped(void **state) {
    (void)state;
    static const example examples[] = {
        {BYTES("Week 3\n1,9,1\n1,2.5,7\n"), SKIPPED HILL},
        {BYTES("Costs,,\n2024-01-05,,\n,,\n1,9,1\n1,2.5,7\n"), SKIPPED HILL},
        {BYTES("Hill\n2 3\n1 9 1\n1 2.5 7\n"), SKIPPED HILL},
        {BYTES("a,b,c\n1,9,1\n1,2.5,7\n"), SKIPPED HILL},
        {BYTES("a,b,c,\n1,9,1,\n1,2.5,7,\n"), SKIPPED HILL},
        {BYTES("// by hand\n[[1,9,1],\n[1,2.5,7]]"), SKIPPED HILL},
        {BYTES(",0,1,2\n0,1,9,1\n1,1,2.5,7\n"), SKIPPED HILL},
        {BYTES("\"\",\"V1\",\"V2\",\"V3\"\n\"1\",1,9,1\n\"2\",1,2.5,7\n"), SKIPPED HILL},
        {BYTES("\"V1\" \"V2\" \"V3\"\n\"1\" 1 9 1\n\"2\" 1 2.5 7\n"), SKIPPED HILL},
        {BYTES("\"\",\"V1\"\n\"1\",74\n\"2\",60\n"), SKIPPED "74/60 S0,0 G1,0"},
        {BYTES("\"V1\"\n\"1\" 74\n\"2\" 60\n"), SKIPPED "74/60 S0,0 G1,0"},
        {BYTES("y/x;1;2;3\n1;1;9;1\n2;1;2,5;7\n"), SKIPPED HILL},
        {BYTES("\t10\t20\t30\nfar north\t1\t9\t1\nfar south\t1\t2.5\t7\n"), SKIPPED HILL},
        {BYTES("id,a,b,c\n17,1,9,1\n4,1,2.5,7\n"), SKIPPED HILL},
        {BYTES("north,1,9,1\nsouth,1,2.5,7\n"), SKIPPED HILL},
        {BYTES(",a,b,c\n,1,9,1\n,1,2.5,7\n"), SKIPPED HILL},
    };
    check_costs(NULL, examples, COUNT_OF(examples));
}

static void damage_is_refused_with_its_line(void **state) {
    (void)state;
    static const example examples[] = {
        {BYTES("1,2\n3,four\n"), "!:2: cell 2 *four*"},
        {BYTES("one,2\n3,4\n"), "!:1: cell 1 *one*"},
        {BYTES("1,two,3\n3,4,5\n"), "!:1: cell 2 *two*"},
        {BYTES("x,x,x\n3,4,5\n"), "!:1: cell 1 *"},
        {BYTES("#,#,#\n3,4,5\n"), "!:1: cell 1 *"},
        {BYTES("x,1,5\nx,4,5\n"), "!:1: cell 1 *"},
        {BYTES("19x\n191\n"), "!:1: *19x*"},
        {BYTES("x91\n191\n"), "!:1: *x91*"},
        {BYTES("191\n1x1\n"), "!:2: *1x1*"},
        {BYTES("1,5,3\n3,4,5\ntotal,9,8\n"), "!:3: *total*"},
        {BYTES("1,5,3\n3,4\n"), "!:2: this row has 2 cells*"},
        {BYTES("7,\"\",\"\"\n4,5,6\n"), "!:2: this row has 3 cells*"},
        {BYTES("1,1e999\n"), "!:1: *too large"},
        {BYTES("1;1.234,5\n"), "!:1: *thousands"},
        {BYTES("1,5,3\n3,0,5\n"), "!:2: *zero*"},
        {BYTES("[[1,2],\n[3,\"x\"]]"), "!:2: cell 2 *"},
        {BYTES("just words\n"), "!:1: *"},
    };
    check_costs(NULL, examples, COUNT_OF(examples));
}

/* Each is refused with advice, and then read as that advice says. */
static void doubts_are_settled_by_the_format(void **state) {
    (void)state;
    static const struct {
        bytes content;
        const char *format, *settled;
    } doubts[] = {
        {BYTES("1,,3\n4,5,\n"), "csv", "1,#,3/4,5,# S0,0"},
        {BYTES(",,\n,7,3\n,,\n4,5,6\n,,\n"), "csv", "#,#,#/#,7,3/#,#,#/4,5,6/#,#,#"},
        {BYTES(",0,1,2\n0,,,\n1,,5,6\n"), "csv", SKIPPED "#,#,#/#,5,6 G1,2"},
        {BYTES("a,b,c\n,7,\n4,5,\n"), "csv", SKIPPED "#,7,#/4,5,#"},
        {BYTES(",a,b,c\nr,,,\ns,2,,\nt,4,5,6\n"), "csv", SKIPPED "#,#,#/2,#,#/4,5,6 G2,2"},
        {BYTES("north,,2,\nsouth,4,5,6\n"), "csv", SKIPPED "#,2,#/4,5,6 G1,2"},
        {BYTES("7,,\n,,5\n"), "csv", "7,#,#/#,#,5 S0,0 G1,2"},
        {BYTES("\t7\n5\t\n"), "csv", "#,7/5,#"},
        {BYTES("7, 3, \n5, 6, \n"), "csv", "7,3,#/5,6,# S0,0"},
        {BYTES("7,3,\n5,6,\n"), "csv", "7,3,#/5,6,# S0,0"},
        {BYTES("7,3,\n5,6,\n"), "digits", "7,3/5,6 S0,0 G1,1"},
        {BYTES(",7,3\n,5,6\n"), "csv", "#,7,3/#,5,6 G1,2"},
        {BYTES(",7,3\n,5,6\n"), "digits", "7,3/5,6 S0,0 G1,1"},
        {BYTES("2 2\n1 5\n3 4\n"), "csv", "2,2/1,5/3,4 S0,0 G2,1"},
        {BYTES("2 2\n1 5\n3 4\n"), "digits", "1,5/3,4 S0,0 G1,1"},
        {BYTES("2,1,3\n1,5,1\n3,4,1\n"), "csv", "2,1,3/1,5,1/3,4,1 S0,0 G2,2"},
        {BYTES("1,2,3,4,5\n9,9,9,9,9\n"), "csv", "1,2,3,4,5/9,9,9,9,9 S0,0 G1,4"},
        {BYTES("1,7\n2,7\n3,7\n4,7\n5,7\n"), "csv", "1,7/2,7/3,7/4,7/5,7 S0,0 G4,1"},
        {BYTES("\"1,250\",7\n"), "csv", "1.25,7 S0,0 G0,1"},
        {BYTES("1.250;7\n"), "csv", "1.25,7 S0,0 G0,1"},
        {BYTES("10\n7\n"), "csv", "10/7 S0,0 G1,0"},
        {BYTES("1,7\n2,7\n\n3,7\n4,7\n"), "digits", "1,7/2,7/3,7/4,7 S0,0 G3,1"},
    };
    for (size_t i = 0; i < COUNT_OF(doubts); i++) {
        char advice[32];
        snprintf(advice, sizeof advice, "*!*format %s*", doubts[i].format);
        breadth_read_options how = as_costs(NULL);
        how.cost_rule.zero = BREADTH_ZERO_WALL;
        check_examples(describe_maze, &how, &(example){doubts[i].content, advice}, 1);
        check_costs(doubts[i].format, &(example){doubts[i].content, doubts[i].settled}, 1);
    }
}

static void an_empty_row_parts_layers_only_where_no_blank_line_does(void **state) {
    (void)state;
    static const example examples[] = {
        {BYTES("7,3\n,\n5,6\n\n"), "[7,3][5,6]*"},
        {BYTES("7,3\n,\n\n5,6\n,\n"), "!: a row of empty cells*"},
    };
    breadth_read_options how = as_costs("csv");
    how.layers = true;
    CHECK_EXAMPLES(describe_maze, &how, examples);
}

static void numbers_are_rounded_as_strtod_does(void **state) {
    (void)state;
    enum { COUNT = 4000 };
    chance chance = {5};
    static char text[COUNT * 48];
    static double expected[COUNT], found[COUNT];
    char *end = text;
    for (size_t i = 0; i < COUNT; i++) {
        const char *start = end;
        const uint64_t digits = 1 + chance_below(&chance, 30),
                       point = chance_below(&chance, digits);
        for (uint64_t at = 0; at < digits; at++) {
            if (at == point) *end++ = '.';
            *end++ = (char)(chance_below(&chance, 3) ? '0' + chance_below(&chance, 10) : '0');
        }
        end += sprintf(end, "e%d ", (int)chance_below(&chance, 60) - 30 - (i % 50 ? 0 : 290));
        expected[i] = strtod(start, NULL);
    }
    breadth_read_options how = as_costs(NULL);
    how.cost_rule.zero = BREADTH_ZERO_FREE;
    breadth_maze *maze;
    assert_int_equal(breadth_read_maze(file_holding((bytes){text, (size_t)(end - text)}), &how,
                                       NULL, &maze, NULL),
                     BREADTH_OK);
    breadth_grid_get_costs(maze->grid, 0, found);
    assert_memory_equal(found, expected, sizeof found);
    breadth_maze_free(maze);
}

#define CORNER "xllcorner 5\nyllcorner -1.5\n"

static void esri_grids(void **state) {
    (void)state;
    static const example costs[] = {
        {BYTES("ncols 3\nnrows 2\n" CORNER "cellsize 30\nNODATA_value 9\n1 9 1\n1 2.5 7\n"),
         "1,#,1/1,2.5,7 S0,0 G1,2 size 30,30"},
        {BYTES("NROWS 2\r\nNCOLS 3\r\nDX 2\r\nDY 0,5\r\n 1 9 1 1\r\n 2,5 7"), HILL " size 0.5,2"},
        {BYTES("ncols 2\nnrows 1\nnodata_value 0\n0 4\n"), "#,4 G0,1"},
        {BYTES("ncols 2\nnrows 1\nnodata_value 1.0000000200408773e+20\n1e+20 4\n"), "#,4 *"},
        {BYTES("ncols 2\nnrows 1\nnodata_value 3.4028234663852886e+38\n3.402823e+38 4\n"),
         "#,4 G0,1"},
        {BYTES("ncols 3\nnrows 2\n1 9 1\n1 2\n"), "!*ends after 1 of the 2*"},
        {BYTES("ncols 1\nnrows 1\n1 9\n"), "!:3: *more values*"},
        {BYTES("ncols 2\nnrows 3\n1 9 1\n1 2 7\n"), "!:3: *swapped*"},
        {BYTES("ncols 2\nnrows 1\n1 x\n"), "!:3: *not a number"},
        {BYTES("ncols 2\nnrows 1\ncellsize 0\n1 1\n"), "!:3: *positive*"},
        {BYTES("ncols 4000000000\nnrows 4000\n1\n"), "!*ends after 0 of*"},
    };
    check_costs(NULL, costs, COUNT_OF(costs));
    static const example masks[] = {
        {BYTES("ncols 3\nnrows 2\nnodata_value -1\n1 0 -1\n1 1 1\n"), "100/111 S0,0 G1,2"},
        {BYTES("ncols 3\nnrows 1\n1 9 1\n"), "!:3: *costs*"},
        {BYTES("1,2.5\n1,1\n"), "!:1: *costs*"},
        {BYTES("1 9 1\n1 9 1\n1 2 1\n"), "!:1: *costs*"},
    };
    CHECK_EXAMPLES(describe_maze, NULL, masks);
}

static void phases_and_cases(void **state) {
    (void)state;
    static const example phases[] = {
        {BYTES("255,0,128\n255,255,255\n"), "100/111 S0,0 G1,2"},
        {BYTES("[[[255,3]],[[0,255]]]"), "[10][01] S0,0,0 G1,0,1"},
        {BYTES("1,7\n4,9\n"), "!*no cell has the value 255*"},
    };
    breadth_read_options how = as_phase(&(double){255});
    CHECK_EXAMPLES(describe_maze, &how, phases);
    static const example cases[] = {
        {BYTES("2\n1 3\n191\n2 1 1\n4\n\n5\n"), "1,9,1 S0,0 G0,2 | [4][5] S0,0,0 G1,0,0"},
        {BYTES("1,5\n7,9\n\n3,4,5\n"), "1,5/7,9 S0,0 G1,1 | 3,4,5 S0,0 G0,2"},
    };
    how = as_costs(NULL);
    CHECK_EXAMPLES(describe_cases, &how, cases);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_table_in_many_spellings),
        cmocka_unit_test(titles_headings_and_labels_are_dropped),
        cmocka_unit_test(damage_is_refused_with_its_line),
        cmocka_unit_test(doubts_are_settled_by_the_format),
        cmocka_unit_test(an_empty_row_parts_layers_only_where_no_blank_line_does),
        cmocka_unit_test(numbers_are_rounded_as_strtod_does),
        cmocka_unit_test(esri_grids),
        cmocka_unit_test(phases_and_cases),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
