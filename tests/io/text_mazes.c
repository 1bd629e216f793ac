/* Mazes in text, as people and programs save them. */
#include "io/files.h"

#define SAME "101/110 S0,0 G1,2"
/* The same as a drawing, whose corner is no goal as it is a wall. */
#define NO_GOAL "101/110 S0,0"

/* A caller with its own ends gets no warning that a corner is a wall. */
static const char *describe_for_queries(const char *path, const breadth_read_options *how) {
    breadth_read_options with_ends = how ? *how : in_format(NULL);
    with_ends.ends_given = true;
    return describe_maze(path, &with_ends);
}

static void digits_read_the_same_however_they_are_saved(void **state) {
    (void)state;
    static const example examples[] = {
        {BYTES("2 3\n101\n110\n"), SAME},
        {BYTES("101\n110"), SAME},
        {BYTES("\xef\xbb\xbf"
               "2 3\r\n101\r\n110\r\n"),
         SAME},
        {BYTES("2 3\r101\r110\r"), SAME},
        {BYTES("\n \n 2\t3 \n\n 101 \n  \n110\t\n\n"), SAME},
        {BYTES("1 0 1\n1  1  0\n"), SAME},
        {BYTES("1\u00a00\u00a01\n1 1 0\u00a0\n"), SAME},
        {BYTES("2,3,\n1,0,1\n1, 1 ,0\n"), SAME},
        {BYTES("sep=;\n1;0;1\n;;\n1;1;0\n;;\n"), SAME},
        {BYTES("1;0;1;\n1;1;0;\n"), "!:1: the last column is empty*format digits"},
        {BYTES(",,,\n,1,0,1\n,1,1,0\n"), "!:2: the first column is empty*"},
        {BYTES("2,3,,\n1,0,1,\n1,1,0,\n"), SAME},
        {BYTES("1\t0\t1\n1\t1 0\n"), SAME},
        {BYTES("\"1\",\"0\",\"1\"\n\"1\", \"1\", \"0\"\n"), SAME},
        {BYTES("\"101\"\n\"110\"\n"), SAME},
        {BYTES("1.0,-0.0,1.\n+1,10e-1,.0\n"), SAME},
        {BYTES("1.000e+00 0.000e+00 1.000e+00\n1E0 0.1e1 0\n"), SAME},
        {BYTES("1,00;0,00;1,00\n1,00;1,00;0,00\n"), SAME},
        {BYTES("\"1,0\",\"0,0\",\"1,0\"\n\"1,0\",\"1,0\",\"0,0\"\n"), SAME},
        {BYTES("TRUE,FALSE,TRUE\nTrue,true,false\n"), SAME},
        {BYTES("```text\n101\n110\n```\n"), SAME},
        {BYTES("\nMaze 1\n2 3\n101\n110\n"), "?:2: skipped the title \"Maze 1\"; " SAME},
        {BYTES("Maze 1000x1000\n101\n110\n"), "?:1: skipped the title*; " SAME},
        {BYTES("# saved\nA,B,C\n1,0,1\n1,1,0\n"), "?:1: skipped 2 title lines*; " SAME},
    };
    CHECK_EXAMPLES(describe_for_queries, NULL, examples);
}

static void a_first_line_of_two_numbers_is_a_size_or_a_row(void **state) {
    (void)state;
    static const example examples[] = {
        {BYTES("1 1\n1\n"), "1 S0,0 G0,0"},
        {BYTES("1 2\n1 0\n"), "10 S0,0 G0,1"},
        {BYTES("1 1\n0 1\n1 1\n"), "11/01/11 S0,0 G2,1"},
        {BYTES("1,0\n01\n"), "10/01 S0,0 G1,1"},
        {BYTES(",1,0\n,0,1\n"), "!:1: the first column*"},
        {BYTES("1.0\n0.0\n"), "1/0 S0,0 G1,0"},
        {BYTES("0 0\n"), "!:1: *at least one row*"},
        {BYTES("1 0\n111\n"), "!:1: *at least one row*"},
        {BYTES("-2 2\n11\n11\n"), "!:1: *negative"},
        {BYTES("4294967297 4294967297\n1\n"), "!:1: *past the limit*"},
        {BYTES("99999999999999999999999 1\n1\n"), "!:1: *past the limit*"},
    };
    CHECK_EXAMPLES(describe_for_queries, NULL, examples);
}

static void damaged_digits_are_refused_with_their_line(void **state) {
    (void)state;
    static const example examples[] = {
        {BYTES(""), "!: the input is empty"},
        {BYTES("\n \n"), "!*empty"},
        {BYTES("3 3\n111\n111\n"), "!:3: *after 2 of the 3 rows*"},
        {BYTES("2 3\n111\n111\n111\n"), "!:4: *more rows*"},
        {BYTES("3 2\n111\n111\n"), "!:2: *swapped?"},
        {BYTES("111\r\n111\r\n\r\n11\r\n"),
         "!:4: this row has 2 cells, but the first has 3; *cases"},
        {BYTES("111\n121\n"), "!:2: cell 2 of this row is \"2\"*"},
        {BYTES("1O11\n1111\n"), "!:1: cell 2 of this row is \"O\"*"},
        {BYTES("1011 is the top row\n1111\n"), "*!:1: a title holds*"},
        {BYTES("NaN,1\n1,1\n"), "!:1: cell 1 of this row is \"NaN\"*"},
        {BYTES("\uff11,1,1\n1,1,1\n"), "!:1: cell 1 of this row is \"\uff11\"*"},
        {BYTES("1,,1\n1,,1\n"), "!:1: cell 2 of this row is empty*"},
        {BYTES("1\t\t1\t1\n1\t\t1\t1\n"), "!:1: cell 2 of this row is empty*"},
        {BYTES(",1,1,1\n1,1,1,\n"), "!:1: the first column is empty*"},
        {BYTES("10,1,1\n"), "!:1: cell 1 *"},
        {BYTES("1,01,1\n"), "!:1: cell 2 *"},
        {BYTES("1,-1,1\n"), "!:1: cell 2 *"},
        {BYTES("1,0.5,1\n"), "!:1: cell 2 *"},
        {BYTES("1,1e1,1\n"), "!:1: cell 2 *"},
        {BYTES("111\n111\nthe end\n"), "!:3: *"},
        {BYTES("1\0"
               "1\0\n\0"),
         "!:1: *encoding*"},
        {BYTES("11\n1\xe9\n"), "!:2: *encoding*"},
        {BYTES("just some prose\n"), "!:1: *does not start a maze*"},
        {BYTES("PK\3\4\xff rest"), "!: this is not text*png*"},
    };
    CHECK_EXAMPLES(describe_for_queries, NULL, examples);
}

static void json_rows(void **state) {
    (void)state;
    static const example examples[] = {
        {BYTES("[[1,0,1],[1,1,0]]"), SAME},
        {BYTES("\n[\r\n [1, 0, 1 ],\r\n\u00a0[true, 1.0, \"0\"],\r\n]\r\n"), SAME},
        {BYTES("[[1 0 1]\n [1 1 0]]"), SAME},
        {BYTES("[\"101\", '110']"), SAME},
        {BYTES("```json\n[[1,0,1],[1,1,0]]\n```\n"), SAME},
        {BYTES("grid = [[1, 0, 1],\n        [1, 1, 0],];\n"), SAME},
        {BYTES("[1, 0, 1]\n[1, 1, 0]\n"), SAME},
        {BYTES("Input: grid = [[1,0,1],[1,1,0]]"), SAME},
        {BYTES("maze: list[list[int]] = [  # 1 is open\n (1, 0, 1),  # top\n (1, 1, 0)\n]"), SAME},
        {BYTES("int maze[2][3] = {{1, 0, 1}, // top\n {1, 1, 0}};"), SAME},
        {BYTES("int[][] m = new int[][] {\n{1,0,1},\n{1,1,0}\n};"), SAME},
        {BYTES("array([[1., 0., 1.],\n       [1., 1., 0.]], dtype=float32)"), SAME},
        {BYTES("[[\".\",\"+\",\".\"],[\".\",\".\",\"+\"]]"), NO_GOAL},
        {BYTES("rows = [\n 'S# ',\n '  #']"), NO_GOAL},
        {BYTES("m = np.array([[1,0],[1,1]]).T"), "!:1: expected nothing after*"},
        {BYTES("[\"\\u2588 \"]"), "01 G0,1"},
        {BYTES("[[1,0},[1,1]]"), "!:1: expected a cell*"},
        {BYTES("[[1,0],\n[1]]"), "!:2: this row has 1 cell,*"},
        {BYTES("[[1,0],\r[1,null]]"), "!:2: cell 2 of this row is \"null\"*"},
        {BYTES("[[1,,0]]"), "!:1: expected a cell*"},
        {BYTES("[[1,0],[1,"), "!:1: *cut short*"},
        {BYTES("[[1,0],[1,1]"), "!:1: *cut short*"},
        {BYTES("[[1]] [[1]]"), "!:1: expected nothing after*"},
        {BYTES("[[[[1]]]]"), "!:1: *nested*"},
        {BYTES("[1,0]"), "!:1: expected a row*"},
        {BYTES("[[]]"), "!:1: *no cells"},
        {BYTES("[]"), "!:1: *no cells"},
        {BYTES("[[1,\0]]"), "!:1: *encoding*"},
        {BYTES("{\"maze\": [[1]]}"), "!:1: expected an array of rows*"},
    };
    CHECK_EXAMPLES(describe_for_queries, NULL, examples);
}

static void drawings(void **state) {
    (void)state;
    static const example examples[] = {
        {BYTES("S#.\n. #\n"), NO_GOAL},
        {BYTES("#S\n\n#\n##.E#  \r\n"), "01111/01111/00110 S0,1 G2,3"},
        {BYTES("  \nS\u00a0G\nS#E\n  \n"), "111/101 S0,0 S1,0 G0,2 G1,2"},
        {BYTES("S#\n \n#E\n"), "10/01 S0,0 G1,1"},
        {BYTES("S#\n  \n#E\n"), "!:2: *a row of floor; give format drawn*"},
        {BYTES("  S..\n  ##.\n  E..\n"), "111/001/111 S0,0 G2,0"},
        {BYTES("3 3\n  S  \n  ## \n  E  \n"), "111/001/111 S0,0 G2,0"},
        {BYTES("3 3\nS\n##\nE\n"), "111/001/111 S0,0 G2,0"},
        {BYTES("S,,\n#,#,\nE,,\n"), "111/001/111 S0,0 G2,0"},
        {BYTES("S,.,\n#,#,\nE,.,\n"), "11/00/11 S0,0 G2,0"},
        {BYTES(",S,\n,#,#\n,E,\n"), "!*the empty first column may be floor*"},
        {BYTES("S  \n## \nE  \n"), "!*the spaces that end each line may be floor*"},
        {BYTES("S#E\n\n # \n # \n"), "!*an empty line between rows may be floor*"},
        {BYTES("1 2\n+ +--+\n|    |\n+-+ -+\n"), "010000/011110/000100 S0,1 G2,3"},
        {BYTES("# Level one\n.#.\n..#\n"), "?:1: skipped the title*; " NO_GOAL},
        {BYTES("2 3\n.#.\n..#\n"), SAME},
        {BYTES("--- Maze 1 ---\n.#.\n..#\n"), "?:1: skipped the title*; " NO_GOAL},
        {BYTES("미로\n.#.\n..#\n"), "?:1: skipped the title*; " NO_GOAL},
        {BYTES(".█\n  █\n"), NO_GOAL},
        {BYTES("s+.\n..|\n"), NO_GOAL},
        {BYTES("\".#.\",\n\"..#\"\n"), NO_GOAL},
        {BYTES(". # .\n. . #\n"), NO_GOAL},
        {BYTES("2 3\n  .  #  .\n  .     #\n"), SAME},
        {BYTES("S,#,\n\"\", ,#\n"), NO_GOAL},
        {BYTES("S\t#\t.\n\t\t#\n"), NO_GOAL},
        {BYTES(";S;#;.;\n;.;.;#;\n;;;;\n"), NO_GOAL},
        {BYTES("# # #\n##  #\n"), "01010/00110"},
        {BYTES("2 5\n# # #\n# # #\n"), "01010/01010 *"},
        {BYTES("2 2\nSE\n  \n"), "11/11 S0,0 G0,1"},
        {BYTES("S,#,.\n \n.,.,#\n"), NO_GOAL},
        {BYTES("S-#\n##E\n"), "!:2: \"-\" could be wall or floor*"},
        {BYTES("S E\n"), "111 S0,0 G0,2"},
        {BYTES("#B#\n#.A\n"), "010/011 S1,2 G0,1"},
        {BYTES("#B#\n#AA\n"), "!:2: cell 2 of this row is \"A\"*"},
        {BYTES("#B#\nS.A\n"), "!:2: cell 3 of this row is \"A\"*"},
        {BYTES("3 3\n.#.\n..#\n"), "!:3: *after 2 of the 3 rows*"},
        {BYTES("2 4\n.#.\n..#\n"), "!:3: *the size gives 4"},
        {BYTES("##x##\nS...E\n"), "!:1: cell 3 of this row is \"x\"*"},
        {BYTES("XX.XX\nS...E\n"), "!:1: *are: X . S E; *wall_symbols 'X'*"},
        {BYTES("###\n#\t#\n"), "!:2: *tab*"},
    };
    CHECK_EXAMPLES(describe_for_queries, NULL, examples);
}

static void moving_ai_maps(void **state) {
    (void)state;
    static const example examples[] = {
        {BYTES("type octile\nheight 2\nwidth 3\nmap\n.@G\nSET\n"), NO_GOAL},
        {BYTES("type octile\r\nwidth 3\r\nheight 2\r\nmap\r\n.O. \r\n\r\n..W"), NO_GOAL},
        {BYTES("type octile\nheight 2\nwidth 3\nmap\n...\n"), "!:5: *after 1 of the 2 rows*"},
        {BYTES("type octile\nheight 1\nwidth 3\nmap\n.#.\n"), "!:5: cell 2 of this row is \"#\"*"},
        {BYTES("type octile\nheight 1\nwidth 3\n...\n"), "!:4: expected*"},
    };
    CHECK_EXAMPLES(describe_for_queries, NULL, examples);
}

static void mazes_are_never_joined_in_silence(void **state) {
    (void)state;
    static const example examples[] = {
        {BYTES("11\n01\n\n11\n01\n"), "!:4: *read_maze_cases*format digits*"},
        {BYTES("```\nS#\n..\n```\n```\n#.\n#E\n```\n"), "!:6: *read_maze_cases*format drawn*"},
        {BYTES("1,1,1\n0,0,1\n,,\n1,1,1\n0,0,1\n"), "!:4: *read_maze_cases*"},
        {BYTES("S#\n..\n \n#.\n#E\n"), "!:4: *read_maze_cases*"},
        {BYTES("11\n\n01\n\n11\n\n01\n"), "11/01/11/01 S0,0 G3,1"},
        {BYTES("4 2\n11\n01\n\n11\n01\n"), "11/01/11/01 S0,0 G3,1"},
        {BYTES("1 2\n11\n1 2\n11\n"), "!:3: *read_maze_cases"},
        {BYTES("1 2\nSE\n1 2\nSE\n"), "!:3: *read_maze_cases"},
        {BYTES("1\n2 2\n11\n01\n"), "!:1: *read_maze_cases"},
        {BYTES("12\nS..\n..E\n"), "!:1: *read_maze_cases"},
        {BYTES("[[1]]\n[[1]]\n"), "!:2: *read_maze_cases"},
    };
    CHECK_EXAMPLES(describe_maze, NULL, examples);
}

#define ONE "11/01 S0,0 G1,1"

static void several_cases(void **state) {
    (void)state;
    static const example examples[] = {
        {BYTES("2\n2 2\n11\n01\n2 2\n11\n01\n"), ONE " | " ONE},
        {BYTES("2 2\r\n11\r\n01\r\n\r\n2 2\r\n..\r\n#.\r\n0 0\r\n"), ONE " | " ONE},
        {BYTES("11\n01\n \nS .\n# .\n\n\n1,1\n0,1"), ONE " | " ONE " | " ONE},
        {BYTES("2\n\nS.\n#E\n \nS.\n#E\n"), ONE " | " ONE},
        {BYTES("Case 1\n11\n01\n\nCase 2\n11\n01\n"),
         "?:1: skipped*; ?:5: skipped*; " ONE " | " ONE},
        {BYTES("a = [[1,1],[0,1]]\nb = [[1,1],[0,1]]\n[[1],[2]]"), "!:3: *"},
        {BYTES("[[1,1],[0,1]]\n[[1,1],[0,1]]\n"), ONE " | " ONE},
        {BYTES("[1, 1]\n[0, 1]\n\n[1, 1]\n[0, 1]\n"), ONE " | " ONE},
        {BYTES("2\n1 1\n1\n2 2\n11\n01\n"), "1 S0,0 G0,0 | " ONE},
        {BYTES("3\n2 2\n11\n01\n"), "!:1: the count of mazes is 3, but the file holds 1"},
        {BYTES("1 2\n11\n01\n"), "!:3: expected the next maze's size*"},
        {BYTES("1 2\n11\n0 0\n1 2\n11\n"), "!:4: there is more after*"},
        {BYTES("P1 1 1 0"), "1"},
    };
    CHECK_EXAMPLES(describe_cases, NULL, examples);
}

static void options_change_the_reading(void **state) {
    (void)state;
    breadth_read_options how = in_format(NULL);
    how.invert = true;
    static const example inverted[] = {{BYTES("010\n001\n"), SAME},
                                       {BYTES("S.#\n#.E\n"), "101/101 S0,0 G1,2"}};
    CHECK_EXAMPLES(describe_for_queries, &how, inverted);

    how = in_format("drawn");
    assert_matches(describe_for_queries(file_holding((bytes)BYTES("2 3\n.#.\n..#\n")), &how), SAME);
    how = in_format("digits");
    assert_matches(describe_for_queries(file_holding((bytes)BYTES("1,0,1,\n1,1,0,\n")), &how),
                   SAME);

    how = in_format(NULL);
    how.encoding = "utf-16";
    static const example wide[] = {{BYTES("\xff\xfe"
                                          "1\0\n\0"
                                          "0\0"),
                                    "1/0 S0,0 G1,0"},
                                   {BYTES("\xff\xfe"
                                          "1\0\n\0"
                                          "0"),
                                    "!:2: *not utf-16*"}};
    CHECK_EXAMPLES(describe_for_queries, &how, wide);

    const char *path = file_holding((bytes)BYTES("101\n110\n"));
    how.encoding = "no-such";
    assert_matches(describe_for_queries(path, &how), "!encoding no-such*");
    static const char *const readings[][2] = {
        {"digits", SAME},       {"drawn", "!:1: cell 1*"},         {"json", "!:1: expected*"},
        {"map", "!:1: expec*"}, {"png", "!: the PNG is damaged*"}, {"pgm", "!:1: *not a PBM*"},
        {"npy", "!: *NumPy*"},  {"digit", "!format digit *raw"}};
    for (size_t i = 0; i < COUNT_OF(readings); i++) {
        how = in_format(readings[i][0]);
        assert_matches(describe_for_queries(path, &how), readings[i][1]);
    }
}

static void the_samples_hold_one_maze(void **state) {
    (void)state;
    static const char *const bare[] = {DATA_DIR "/maze.txt", DATA_DIR "/maze.csv",
                                       DATA_DIR "/maze.json", DATA_DIR "/maze.map",
                                       DATA_DIR "/maze.npy"};
    static const char *const walled[] = {DATA_DIR "/drawn.txt", DATA_DIR "/maze.pbm",
                                         DATA_DIR "/maze.pgm",  DATA_DIR "/maze.png",
                                         DATA_DIR "/maze.gif",  DATA_DIR "/maze.bmp"};
    for (size_t i = 0; i < COUNT_OF(bare); i++)
        assert_matches(describe_maze(bare[i], NULL),
                       "1111101111111/0000101000001/1110111011101/1010000010101/1011111110111/"
                       "1000000010000/1111111011111 S0,0 G6,12");
    for (size_t i = 0; i < COUNT_OF(walled); i++)
        assert_matches(describe_maze(walled[i], NULL),
                       "010000000000000/011111011111110/*/000000000000010 S0,1 G8,13");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(digits_read_the_same_however_they_are_saved),
        cmocka_unit_test(a_first_line_of_two_numbers_is_a_size_or_a_row),
        cmocka_unit_test(damaged_digits_are_refused_with_their_line),
        cmocka_unit_test(json_rows),
        cmocka_unit_test(drawings),
        cmocka_unit_test(moving_ai_maps),
        cmocka_unit_test(mazes_are_never_joined_in_silence),
        cmocka_unit_test(several_cases),
        cmocka_unit_test(options_change_the_reading),
        cmocka_unit_test(the_samples_hold_one_maze),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
