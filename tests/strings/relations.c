/* Relations as they are read, and the rules with an empty left side that they make. */
#include "io/files.h"
#include "support/queries.h"

static void relations_are_read_both_ways(void **state) {
    (void)state;
    static const example examples[] = {
        {BYTES("aba = bab\n"), ".. aba>bab bab>aba"},
        {BYTES("aa=1\r\nab<->ba\r\nc -> d\r\ne ↔ f"), ".. aa> ab>ba c>d e>f >aa ba>ab f>e"},
        {BYTES("aab 1\n# a = b\n1 = aa\n"), "aab.. >aa aa>"},
        {BYTES("ε = aa\n"), ".. >aa aa>"},
        {BYTES("00 = 1\n01 = 10\n"), ".. 00>1 01>10 1>00 10>01"},
        {BYTES("aa = 1\n1 -> b\n"), ".. aa>1 1>b 1>aa"},
        {BYTES("aa <-> 1\n"), ".. aa>1 1>aa"},
        {BYTES("a= -> =a\nx=y\n"), "x=y.. a=>=a"},
        {BYTES("a=b c\n= ==\n"), "a=b..c =>=="},
        {BYTES("a^2 = 1\n"), "!:1: this may be a power*"},
        {BYTES("ab = ba\na² = 1\n"), "!:2: this may be a power*"},
        {BYTES("aa = bb = 1\nab = ba\n"), "!:1: expected*"},
        {BYTES("aa = 1, bb = 1\n"), "!:1: a relation is LEFT = RIGHT, alone*"},
    };
    CHECK_EXAMPLES(describe_rules, NULL, examples);
}

static void random_word(chance *chance, uint64_t most, char *word) {
    for (uint64_t left = chance_below(chance, most + 1); left > 0; left--)
        *word++ = (char)('a' + chance_below(chance, 3));
    *word = '\0';
}

static void an_empty_left_side_inserts_anywhere(void **state) {
    (void)state;
    chance chance = {1};
    for (uint64_t round = 0; round < slow_cases(600); round++) {
        char words[8][5];
        for (size_t i = 0; i < COUNT_OF(words); i++) random_word(&chance, i < 6 ? 2 : 4, words[i]);
        const breadth_rule rules[] = {
            {"", words[0]}, {words[1], words[2]}, {words[3], words[4]}, {"xax", "xx"}};
        breadth_space *space;
        assert_int_equal(breadth_space_from_patterns(rules, 1 + round % 4, "x", round % 7 == 0,
                                                     NULL, &space, NULL),
                         BREADTH_OK);
        const char *start = words[6], *goal = words[7];
        breadth_space_query query =
            query_for(&start, round % 3 ? &goal : NULL, BREADTH_WANT_MOVES | BREADTH_WANT_LEVELS);
        query.max_length = 5;
        query.max_steps = round % 2 ? 3 : BREADTH_NO_LIMIT;
        breadth_result *result;
        breadth_error error;
        if (breadth_space_search(space, &query, NULL, &result, &error) ||
            breadth_space_verify(space, &query, result, NULL, &error))
            fail_msg("round %u: %s", (unsigned)round, error.message);
        breadth_result_free(result);
        breadth_space_free(space);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(relations_are_read_both_ways),
                                       cmocka_unit_test(an_empty_left_side_inserts_anywhere)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
