/* Rules, word lists and queries. */
#include "io/files.h"

#include <stdlib.h>

static void pairs(void **state) {
    (void)state;
    static const example examples[] = {
        {BYTES("s g\na b\n"), "s..g a>b"},
        {BYTES("s\ng a\r\n\r\n\tb"), "s..g a>b"},
        {BYTES("\xef\xbb\xbfs\u00a0g\ra\u3000b\u200b"), "s..g a>b"},
        {BYTES("```\ns g\na b\n```\n"), "s..g a>b"},
        {BYTES("s g\n# ,\n"), "s..g #>,"},
        {BYTES("s g\n"), "s..g"},
        {BYTES("s g a b\n"), "s..g a>b"},
        {BYTES("My rules for today\ns g\n"), "!:1: *over two words*format pairs"},
        {BYTES("\nMy rules\nba ab\nb c\n"), "!:2: *a title*format pairs"},
        {BYTES("<ba> <ab>\nba ab\n"), "<ba>..<ab> ba>ab"},
        {BYTES("ab a\nb ε\n"), "ab..a b>"},
        {BYTES("αε α\nα ε\n"), "αε..α α>ε"},
        {BYTES("ab a\nb λ\n"), "!: rule 1 gives λ*"},
        {BYTES("ab cc\nab ba\n"), "ab..cc ab>ba"},
        {BYTES("# rules\na b\na b\n"), "!:1: *a title*"},
        {BYTES("// swap\na b // ends\na//b b\n"), "a..b a//b>b"},
        {BYTES("s,g\na,b\n"), "!:1: *CSV*"},
        {BYTES("a <=> b\nb <=> c\n"), "!:1: an arrow rule*"},
        {BYTES("s g\na b\nc\n"), "!:3: \"c\" has no partner*"},
        {BYTES("s g\na\nb c\n"), "!:3: *line 2 is the first*"},
        {BYTES("s g\n\xb0\xa1 b\n"), "!:2: *encoding*"},
        {BYTES(" \n"), "!: the input is empty"},
    };
    CHECK_EXAMPLES(describe_rules, NULL, examples);
}

static void arrows(void **state) {
    (void)state;
    static const example examples[] = {
        {BYTES("s g\na -> b\nc=>d\n가→나\n"), "s..g a>b c>d 가>나"},
        {BYTES("# note\r\n\r\ns g\r\n  # a -> b\r\na ->\r\nb->"), "s..g a> b>"},
        {BYTES("a->b\nc ->d\ne-> f\n"), ".. a>b c>d e>f"},
        {BYTES("-> => a->b\n"), ".. ->>a->b"},
        {BYTES("a -> b\n# -> c\n"), "!:2: *comment*"},
        {BYTES("a -> b|c\n"), "!: rule 1 has a |*"},
        {BYTES("a -> b|c\n|c -> c\n"), ".. a>b|c |c>c"},
        {BYTES("My rules\na -> b\n"), "!:1: *a title*format arrows"},
        {BYTES("a -> b;\nb -> c;\n"), "!:1: b; has*semicolon*"},
        {BYTES("a -> \"\"\n"), "!:1: *has quotes*"},
        {BYTES("a -> ;\n"), ".. a>;"},
        {BYTES("a -> b\ns g\n"), "!:2: expected LEFT -> RIGHT*"},
        {BYTES("a -> b\n-> c\n"), "!:2: *nothing before*"},
        {BYTES("a -> b\nb -> c # why\n"), "!:2: the right side*"},
        {BYTES("a -> b\nb c -> d\n"), "!:2: the left side*"},
        {BYTES("a->b->c\n"), "!:1: *several arrows*"},
        {BYTES("a-->b\n"), "!:1: the arrow must be*"},
    };
    CHECK_EXAMPLES(describe_rules, NULL, examples);
}

static void other_notations(void **state) {
    (void)state;
    static const example examples[] = {
        {BYTES("a ::= b\nb::=\n"), ".. a>b b>"},
        {BYTES("e => H\nH => HO\n\nHOH\n# end\n"), "HOH.. e>H H>HO"},
        {BYTES("a -> b\nc\nd -> e\n"), "!:3: *after all the rules"},
        {BYTES("s g\na -> b\nc\n"), "!:3: *its ends already"},
        {BYTES("#::=a note\r\n1_::=1,\r\n#a::=\r\nx y ::= z\r\n\r\n::=\r\n_0\r\n1_\r\n"),
         "_01_.. #>a note 1_>1, #a> x y>z"},
        {BYTES("a ::=b\nc::=d \n::=\na c\n"), "!:2: spaces at either end*format thue*"},
        {BYTES("a::=~Hello there\n::=\na\n"), "!:1: *output rule*"},
        {BYTES("a::=b\nb::=:::\n"), "!:2: *input rule*"},
        {BYTES("a::=b\n::=\nc::=d\n"), "!:3: *below the ::=*"},
        {BYTES("{\"A\" -> \"AB\", \"B\"->\"\"}"), ".. A>AB B>"},
        {BYTES(
             "(* a (* b *) *)\nrules = {\n \"a b\" :> \"\\\"\",\n “,” \\[Rule] “}”\n};\n\"AA\"\n"),
         "AA.. a b>\" ,>}"},
        {BYTES("{\"A\" -> \"B\"}\nAA\n"), "AA.. A>B"},
        {BYTES("{\"A\" -> \"B\",\n\"B\" <-> \"C\"}"), "!:2: expected ->*"},
        {BYTES("MultiwaySystem[{\"A\" -> \"B\"}, \"A\", 3]"), "!:1: expected only a list*"},
        {BYTES("{\"A\" -> \"B\""), "!:1: *cut short*"},
        {BYTES("{\"A\" -> \"B\"}\n{\"C\"->\"D\"}"), "!:2: expected at most one word*"},
        {BYTES("# a note\n{\"A\" -> \"B\"}"), ".. A>B"},
        {BYTES("My rules\n{\"A\" -> \"B\"}"), "!:2: *has quotes*"},
        {BYTES("{ -> }\n"), ".. {>}"},
        {BYTES("(COMMENT by (me), a -> b)\n(VAR)\n(RULES\n a b -> b a ,\n c ->,é 1->=c,\n)\n"),
         ".. ab>ba c> é1>c"},
        {BYTES("(RULES a->b)\naa"), "aa.. a>b"},
        {BYTES("(RULES a -> b,\na1 -> b)"), "!:2: the name \"a1\"*"},
        {BYTES("(RULES a -> b\nb -> c)"), "!:2: expected a comma*"},
        {BYTES("(VAR x)(RULES a(x) -> b(x))"), "!:1: VAR is not supported*"},
        {BYTES("(RULES a -> b)\n(STRATEGY LEFTMOST)"), "!:2: STRATEGY is not supported*"},
        {BYTES("(RULES a -> b"), "!:1: *cut short*"},
    };
    CHECK_EXAMPLES(describe_rules, NULL, examples);
    breadth_read_options how = in_format(NULL);
    how.start_given = true;
    assert_matches(describe_rules(file_holding((bytes)BYTES("e => H\nHOH")), &how), "..HOH e>H");
}

static void options_say_what_the_pairs_are(void **state) {
    (void)state;
    breadth_read_options how = in_format("pairs");
    assert_matches(describe_rules(file_holding((bytes)BYTES("a->b\nc\n")), &how), "a->b..c");
    assert_matches(describe_rules(file_holding((bytes)BYTES("My rules\na ε")), &how),
                   "My..rules a>ε");
    const char *path = file_holding((bytes)BYTES("a b\nb c\n"));
    how = in_format(NULL);
    how.ends_given = true;
    assert_matches(describe_rules(path, &how), "!:1: *format rules*format pairs*");
    how.format = "rules";
    assert_matches(describe_rules(path, &how), ".. a>b b>c");
    how.format = "arrows";
    assert_matches(describe_rules(path, &how), "!:2: expected LEFT -> RIGHT*");
}

static void plain_words(void **state) {
    (void)state;
    static const example examples[] = {
        {BYTES("hot\ndot\n"), "..|hot|dot"},
        {BYTES("\xef\xbb\xbfhot,\u00a0dot,\r\n,\r\n"), "..|hot|dot"},
        {BYTES("sep=;\r\nhot;dot\r\n"), "..|hot|dot"},
        {BYTES("\"hot\",\"ice cream\"\n\"\"\n"), "..|hot|ice cream"},
        {BYTES("'hot', 'dot'"), "..|hot|dot"},
        {BYTES("it's\n'n'\na;b\n\"x\ny\""), "!: *semicolons*format words*"},
        {BYTES("it's\n'n'\n\"x\ny\""), "..|it's|'n'|\"x|y\""},
        {BYTES("# not this\n* nor this\ncat\n"), "..|cat"},
        {BYTES("cat\ncot*12,3\ncog+1\ndog 2\nant+\n"), "..|cat|cot|cog|dog|ant"},
        {BYTES("c++\nc*\n"), "..|c++|c*"},
        {BYTES("\"cat\"\n\"dog\"\n[\"cot\", \"dog\"]\n"), "cat..dog|cot|dog"},
        {BYTES("beginWord = \"a\", endWord = \"b\", wordList = [\"b\"]"), "a..b|b"},
        {BYTES("9\r\n\tA licence\r\nhot/s\r\ndot\tpo:noun\r\na lot/X po:adv\r\nkm\\/h/12,7\r\n"),
         "..|hot|dot|a lot|km/h"},
        {BYTES("hot/SM\ndot\nlot\n"), "..|hot|dot|lot"},
        {BYTES("2\nhot\ndot\n"), "..|hot|dot"},
        {BYTES("2\n3\n4\n"), "..|2|3|4"},
        {BYTES("and/or\ndot\nlot\n"), "..|and/or|dot|lot"},
        {BYTES("a\nb\nc\nd\ne\nAC/DC\n"), "!:6: *format hunspell*"},
        {BYTES("the 900\nof\t1,200\n1990 70\nto 6\n"), "..|the|of|1990|to"},
        {BYTES("    900 the\n     80 of\n"), "..|the|of"},
        {BYTES("rank;word;share\n1;\"the\";5,2%\n2;\"of\";3e-2\n"),
         "?:1: skipped the heading*; ..|the|of"},
        {BYTES("the at 900\nof in 800\n"), "!:1: *several words*"},
        {BYTES("a1 100 b2\n"), "..|a1|100|b2"},
        {BYTES("hot\nd\0t\n"), "!:2: *encoding*"},
        {BYTES(",\n"), "!: the input is empty"},
    };
    CHECK_EXAMPLES(describe_words, NULL, examples);

    breadth_read_options how = in_format("words");
    how.encoding = "cp949";
    assert_matches(describe_words(file_holding((bytes)BYTES("[a] \xb0\xa1")), &how), "..|[a]|가");
}

static void json_words(void **state) {
    (void)state;
    static const example examples[] = {
        {BYTES(" [\"hot\", \"d\\u00f6\\\"\"]\n"), "..|hot|dö\""},
        {BYTES("{\"words\":[\"b\"],\"x\":{\"words\":[1e9]},\"target\":\"b\",\"begin\":\"a\"}"),
         "a..b|b"},
        {BYTES("// note\n{\"beginWord\":\"a\",\"endWord\":\"b\",\"wordList\":[\"b\",],}"),
         "a..b|b"},
        {BYTES("{\"begin\":\"a\",\"words\":[]}"), "a.."},
        {BYTES("[\"a \"]"), "!:1: *is padded*"},
        {BYTES("{\"x\":[\n1],\n\"words\":[\"a\",\n7]}"), "!:4: expected a word*7*"},
        {BYTES("[\"a\"\n\"b\"]"), "!:2: expected a comma*"},
        {BYTES("[\"a\",\n\"b"), "!:2: *cut short"},
        {BYTES("[\"a\","), "!:1: *cut short*"},
        {BYTES("[\"a\"] x"), "!:1: expected nothing more*"},
        {BYTES("[\"\"]"), "!:1: *empty"},
        {BYTES("[\"a\\tb\"]"), "!:1: *tab*"},
        {BYTES("[\"a\\u0000\"]"), "!:1: *u0000"},
        {BYTES("{\"x\":{\"\\ud800\\\"\":[1e999,NaN,\"]\"]},\"words\":[\"a\"]}"), "..|a"},
        {BYTES("{\"x\":[1},\"words\":[\"a\"]}"), "!:1: expected a value*"},
        {BYTES("{\"begin\":\"a\"}"), "!:1: *no \"words\"*"},
        {BYTES("{\"begin\":\"a\",\"beginWord\":\"b\"}"), "!:1: *twice"},
    };
    CHECK_EXAMPLES(describe_words, NULL, examples);

    char deep[10000] = "{\"x\":";
    memset(deep + strlen(deep), '[', sizeof deep - strlen(deep));
    assert_matches(describe_words(file_holding((bytes){deep, sizeof deep}), NULL), "!:1: *depth*");
}

static void queries(void **state) {
    (void)state;
    static const example cells[] = {
        {BYTES("0,0 3,5\n\n# note\n(1, 2)\t(0, 1)\r\n"), "0,0>3,5 1,2>0,1"},
        {BYTES("from,to\n\"0,0\",\"3,5\"\n"), "?:1: skipped the heading*; 0,0>3,5"},
        {BYTES("version 1\n0\tmy map.map\t6\t4\t5\t3\t1\t0\t4.2\n"),
         "!:2: *for the map \"my map\"*"},
        {BYTES("x1,y1,x2,y2\n5,3,1,0\n"), "3,5>0,1"},
        {BYTES("start_row,start_col,goal_row,goal_col\n3,5,0,1\n"), "3,5>0,1"},
        {BYTES("version 1\n0\ta.map\t4\t6\t1\t1\t1\t0\t1\n"), "!:2: *4 wide and 6 high*"},
        {BYTES("version 1\n0\ta.map\t6\t4\t1\n"), "!:2: *nine fields*"},
        {BYTES("0,0 3,5\n0,0 5,3\n"), "!:2: the cell 5,3 is outside*"},
        {BYTES("0.0 1.000e+00 30e-1 0.05e2\n"), "0,1>3,5"},
        {BYTES("0,0 1,2.5\n"), "!:1: expected two cells*"},
        {BYTES("#N/A,0,1,2\n"), "!:1: expected two cells*"},
        {BYTES("0,0\n"), "!:1: *exploring*"},
        {BYTES("0,0 -1,2\n"), "!:1: expected two cells*"},
        {BYTES("\n"), "!: there are no queries"},
    };
    CHECK_EXAMPLES(describe_cell_queries, NULL, cells);
    static const example texts[] = {
        {BYTES("a b\r\n\r\n#\td\ne,f"), "a>b #>d e>f"},
        {BYTES("a, b\n"), "a>b"},
        {BYTES("from,to\n\"a\",\"b\"\n"), "a>b"},
        {BYTES("2,1,3 1,2,3\n"), "2,1,3>1,2,3"},
        {BYTES("a b\nc\n"), "!:2: *exploring*"},
        {BYTES("a b c\n"), "!:1: expected FROM TO*"},
    };
    CHECK_EXAMPLES(describe_text_queries, NULL, texts);

    breadth_read_options named = in_format(NULL);
    const char *scenario = file_holding((bytes)BYTES("version 1\n0 maps/a.map 6 4 0 0 1 0 1\n"));
    static const char *const mazes[][2] = {{"x/a.map.gz", "0,0>0,1"},
                                           {"a.png", "0,0>0,1"},
                                           {"-", "!:2: *the map \"a\"*"},
                                           {"a/b.map", "!:2: *the map \"a\"*"}};
    for (size_t i = 0; i < COUNT_OF(mazes); i++) {
        named.maze_path = mazes[i][0];
        assert_matches(describe_cell_queries(scenario, &named), mazes[i][1]);
    }

    breadth_read_options exploring = in_format(NULL);
    exploring.ends_given = true;
    const char *path = file_holding((bytes)BYTES("1,2\n"));
    assert_matches(describe_cell_queries(path, &exploring), "1,2>1,2");
    assert_matches(describe_text_queries(path, &exploring), "*1,2>1,2");
}

/* Letters of two bytes, shifted by one, must straddle the edges of every buffer. */
static void a_long_list_survives_recoding(void **state) {
    (void)state;
    enum { WORDS = 100000, EACH = 5 };
    char *text = malloc((size_t)WORDS * EACH);
    for (size_t i = 0; i < (size_t)WORDS * EACH; i++) text[i] = "\xb0\xa1\xb3\xaa\n"[i % EACH];
    breadth_read_options how = in_format(NULL);
    how.encoding = "cp949";
    breadth_word_list *list;
    const char *path = file_holding((bytes){text, (size_t)WORDS * EACH});
    free(text);
    assert_int_equal(breadth_read_words(path, &how, NULL, &list, NULL), BREADTH_OK);
    assert_int_equal(list->count, WORDS);
    for (size_t i = 0; i < WORDS; i++) assert_string_equal(list->words[i], "가나");
    breadth_word_list_free(list);
}

static void the_samples_load(void **state) {
    (void)state;
    assert_matches(describe_rules(DATA_DIR "/rules.txt", NULL), "bbaa..aabb ba>ab aa>c cb>bc");
    assert_matches(describe_rules(DATA_DIR "/arrows.txt", NULL), "([()[]])..() ()> []>");
    assert_matches(describe_rules(DATA_DIR "/sort.thue", NULL), "bbaa.. #>Sorts* ba>ab");
    assert_matches(describe_rules(DATA_DIR "/growth.wl", NULL), ".. A>AB B>A");
    assert_matches(describe_rules(DATA_DIR "/sort.srs", NULL), ".. ba>ab c>");
    assert_matches(describe_words(DATA_DIR "/words.dic", NULL), "..|card|cold|cord|ward|warm");
    assert_matches(describe_words(DATA_DIR "/words.txt", NULL), "..|boat|*|worm");
    assert_matches(describe_words(DATA_DIR "/ladder.json", NULL), "cold..warm|cord|*");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pairs),
        cmocka_unit_test(arrows),
        cmocka_unit_test(other_notations),
        cmocka_unit_test(options_say_what_the_pairs_are),
        cmocka_unit_test(plain_words),
        cmocka_unit_test(json_words),
        cmocka_unit_test(queries),
        cmocka_unit_test(a_long_list_survives_recoding),
        cmocka_unit_test(the_samples_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
