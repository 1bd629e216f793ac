/* The symbols of text mazes, the ends that they imply, and collapsing. */
#include "io/files.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct legend_example {
    const char *walls, *floors, *starts, *goals, *text, *expected;
} legend_example;

static void check_legends(const legend_example *examples, size_t count, bool invert) {
    for (const legend_example *e = examples; e < examples + count; e++) {
        breadth_read_options how = in_format(NULL);
        how.wall_symbols = e->walls;
        how.open_symbols = e->floors;
        how.start_symbols = e->starts;
        how.goal_symbols = e->goals;
        how.invert = invert;
        check_examples(describe_maze, &how, &(example){{e->text, strlen(e->text)}, e->expected}, 1);
    }
}

#define BEND "101/111 S0,0 G0,2"

static void a_legend_reads_any_form(void **state) {
    (void)state;
    static const legend_example examples[] = {
        {"%", NULL, "P", ".", "P%.\no x\n", BEND},
        {NULL, "_", "@", "$", "@T$\n___\n", BEND},
        {NULL, "_", "@", "$", "TRWT\nT@$_\n", "0000/0111 S1,1 G1,2"},
        {NULL, "_", NULL, NULL, " XX\nXS_EX\n", "00000/01110 S1,1 G1,3"},
        {NULL, "_", NULL, NULL, "AxB\n___\n", BEND},
        {"X", "_", NULL, NULL, "S X E\n_ _ _\n", BEND},
        {"#", NULL, NULL, NULL, "s # g\n- - -\n", BEND},
        {"1", NULL, "2", "3", "2,1,3\n0,4,0\n", BEND},
        {"1", NULL, "2", "3", "213\n000\n", BEND},
        {"1", NULL, "2", "3", "2.0e+00 1.0e+00 3.0e+00\n0 -1 255\n", BEND},
        {"1", NULL, "2", "3", "[[2,1,3],[0,0,0]]", BEND},
        {"1", NULL, "2", "3", "2 0\n1 3\n", "11/01 S0,0 G1,1"},
        {"1", NULL, NULL, NULL, "S,1,E\n0,0,0\n", BEND},
        {"1", NULL, NULL, NULL, "[['S',1,'E'],[0,0,0]]", BEND},
        {"1", NULL, NULL, NULL, "A,B,C\n0,1,0\n0,0,0\n", "?:1: skipped the title*; 101/111 *"},
        {NULL, NULL, "2", "3", "203\n111\n", BEND},
        {"⬛", NULL, "🐭", "🧀", "🐭⬛\ufe0f🧀\n⬜\ufe0f⬜⬜\n", BEND},
        {"[]", NULL, NULL, NULL, "[][]\nS  E\n", "0000/1111 S1,0 G1,3"},
        {",", NULL, NULL, NULL, ",,,\nS,E\n", "000/101 S1,0 G1,2"},
        {NULL, ". ", NULL, NULL, "S . E\n# . #\n", "11111/01110 S0,0 G0,4"},
        {" ", NULL, NULL, NULL, "SxE\nx\n", "111/100 S0,0 G0,2"},
        {"E", NULL, NULL, NULL, "SEG\n...\n", BEND},
        {"#", ".SE", NULL, NULL, "S#E\n...\n", BEND},
        {"#", ".G", NULL, NULL, "S#E\nGG.\n", BEND},
        {"#", NULL, NULL, NULL, "AA#\n.B.\n", "!:2: \"B\" may mark an end*"},
        {"1", NULL, NULL, NULL, "0,1,0\nS,1,F\n0,0,0\n", "!*\"F\" may mark an end*"},
        {"1", NULL, NULL, "F", "0,1,0\nS,1,F\n0,0,0\n", "101/101/111 S1,0 G1,2"},
        {"@", NULL, NULL, NULL, "type octile\nheight 1\nwidth 4\nmap\nWS@G\n", "1101 S0,0 G0,3"},
        {"%", NULL, NULL, NULL, "Level one\nS%E\n...\n", "?:1: skipped the title*; " BEND},
        {"%", NULL, NULL, NULL, "=====\nS%E\n...\n", "?:1: skipped the title*; " BEND},
    };
    check_legends(examples, COUNT_OF(examples), false);
    static const legend_example inverted[] = {
        {"_", NULL, "@", "$", "@.$\n___\n", BEND},
        {NULL, NULL, NULL, NULL, "A.B\n###\n", BEND},
    };
    check_legends(inverted, COUNT_OF(inverted), true);
}

static void a_slip_in_a_legend_is_not_silent(void **state) {
    (void)state;
    static const legend_example examples[] = {
        {NULL, NULL, NULL, NULL, "%%%%\n%P Q\n",
         "!:1: *are: % P space Q; *wall_symbols '%' start_symbols 'P' goal_symbols 'Q'"},
        {NULL, NULL, NULL, NULL, "1,1,1\n2,0,3\n",
         "!:2: cell 1 *are: 1 2 0 3; *wall_symbols '0' or wall_symbols '1'*"},
        {NULL, NULL, NULL, NULL, "┌─┐\n│ │\n", "!:1: *wall_symbols '┌─┐│'*"},
        {NULL, NULL, NULL, NULL, "0,0,0\n0,255,0\n", "!:2: *\"255\"*wall_symbols 0*"},
        {"X", "_", NULL, NULL, "__X\n_?X\n", "!:2: cell 2 of this row is \"?\"*"},
        {"X", "_", NULL, NULL, "__X\n_\n", "!*row 2 is short*"},
        {"#", "#", NULL, NULL, "#.\n", "!: \"#\" has two meanings*"},
        {NULL, NULL, "o", "o", "#o\n", "!: \"o\" has two meanings*"},
        {"\xff", NULL, NULL, NULL, "#.\n", "!: *must be UTF-8"},
        {"x", NULL, NULL, NULL, "SXE\n...\n", "!*no cell is one of \"x\"*"},
        {"#", NULL, "p", NULL, "P#E\n...\n", "!*start_symbols matches no cell"},
        {"255", NULL, NULL, NULL, "0,255,0\n0,0,0\n", "!:1: *one character*"},
        {"-1", NULL, NULL, NULL, "0,-1,0\n0,1,0\n", "!:1: *one character*"},
        {"1", NULL, NULL, NULL, "0,1,2,3\n0,0,0,0\n", "!:1: *no row of cells*"},
        {"#", NULL, NULL, NULL, "S#E\n...\nthat is all\n", "!:3: *no row of cells*"},
        {"#", NULL, NULL, NULL, "S#E\n...\n10 12\n", "!:3: *no row of cells*"},
        {"#", NULL, NULL, NULL, "2 3 1\nS#E.\n....\n", "!:2: *"},
        {"#", NULL, NULL, NULL, "2\n3\nS#E\n...\n", "!:3: *"},
        {"#", NULL, NULL, NULL, "P1 1 1 0", "!: *for text, but this is a picture"},
    };
    check_legends(examples, COUNT_OF(examples), false);
}

static void the_outer_wall_shows_the_ends_or_a_misreading(void **state) {
    (void)state;
    static const example examples[] = {
        {BYTES("####\n  ##\n#\n####\n"), "0000/1100/0111/0000 S1,0 G2,3"},
        {BYTES("  ## #\n  #  #\n  # ##\n"), "0010/0110/0100 S0,2 G2,1"},
        {BYTES(".#.#\n....\n#.#.\n"), "1010/1111/0101 S0,0 G2,3"},
        {BYTES("1111\n1001\n1111\n"), "!: the border is 1*invert*"},
        {BYTES("3 4\n1111\n1001\n1111\n"), "1111/1001/1111 S0,0 G2,3"},
        {BYTES("3 4\n0100\n0110\n0010\n"), "0100/0110/0010 S0,0 G2,3"},
        {BYTES("1011\n1001\n1101\n"), "!: the border is 1*invert*"},
        {BYTES("0100\n0110\n0010\n"), "0100/0110/0010 S0,1 G2,2"},
        {BYTES("111\n100\n100\n"), "!: the bottom right*invert*"},
        {BYTES("111\n111\n111\n"), "111/111/111 S0,0 G2,2"},
    };
    CHECK_EXAMPLES(describe_maze, NULL, examples);
}

static void marks_and_gaps_follow_a_collapse(void **state) {
    (void)state;
    breadth_read_options how = in_format(NULL);
    how.collapse = true;
    static const example examples[] = {
        {BYTES("+---+---+\n| S     |\n+---+   +\n|  E    |\n+---+---+\n"),
         "0000/0110/0010/0110/0000 S1,1 G3,1"},
        {BYTES("+  +--+\n|     |\n|     |\n+--+  +\n"), "01000/01110/00010 S0,1 G2,3"},
        {BYTES("P2 13 2 9 0 0 0 0 0 0 5 9 9 9 9 9 9 0 0 0 0 0 0 0 9 9 9 9 9 9"),
         "!*blurred*2 x 3*threshold*"},
    };
    CHECK_EXAMPLES(describe_maze, &how, examples);
}

/* Stretches a random grid, whose first row and column alternate so that nothing else merges. */
static void a_collapse_undoes_any_stretching(void **state) {
    (void)state;
    chance chance = {6};
    breadth_read_options how = in_format(NULL);
    how.collapse = how.ends_given = true;
    for (int round = 0; round < 40; round++) {
        const size_t rows = 1 + chance_below(&chance, 20), cols = 1 + chance_below(&chance, 150);
        uint8_t *cells = random_cells(&chance, rows * cols), widths[150];
        char *text, expected[20 * 151 + 3], *out = expected;
        size_t length;
        FILE *file = open_memstream(&text, &length);
        for (size_t col = 0; col < cols; col++)
            widths[col] = (uint8_t)(1 + chance_below(&chance, 5));
        for (size_t i = 0; i < rows * cols; i++) {
            if (i < cols || i % cols == 0) cells[i] = (i / cols + i % cols) % 2;
            if (i && i % cols == 0) *out++ = '/';
            *out++ = (char)('0' + cells[i]);
        }
        memcpy(out, " *", 3);
        for (size_t row = 0; row < rows; row++)
            for (uint64_t copies = 1 + chance_below(&chance, 5); copies; copies--, putc('\n', file))
                for (size_t col = 0; col < cols; col++)
                    fwrite(cells[row * cols + col] ? "11111" : "00000", 1, widths[col], file);
        fclose(file);
        assert_matches(describe_maze(file_holding((bytes){text, length}), &how), expected);
        free(text);
        free(cells);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_legend_reads_any_form),
        cmocka_unit_test(a_slip_in_a_legend_is_not_silent),
        cmocka_unit_test(the_outer_wall_shows_the_ends_or_a_misreading),
        cmocka_unit_test(marks_and_gaps_follow_a_collapse),
        cmocka_unit_test(a_collapse_undoes_any_stretching),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
