/* Rule sets with known answers, and the shapes that strain the packed form. */
#include "search/space.h"
#include "strings/cases.h"
#include "strings/rules/matcher.h"
#include "strings/space.h"

#include <stdio.h>
#include <stdlib.h>

/* For searches too large to verify. */
static breadth_result *search(const breadth_space *space, breadth_space_query query,
                              uint64_t max_memory) {
    breadth_options options = breadth_options_defaults();
    options.max_memory = max_memory;
    breadth_result *result;
    assert_int_equal(breadth_space_search(space, &query, &options, &result, NULL), BREADTH_OK);
    return result;
}

static void small_cases(void **state) {
    (void)state;
    const uint64_t none = BREADTH_NO_LIMIT;
    const struct {
        const char *rules, *start, *goal;
        unsigned flags;
        uint64_t max_steps, max_length;
        const char *expected;
    } cases[] = {
        {"abc xu ud y y yz", "abcd", "xyz", 0, 10, none,
         "found abcd to xyz in 3 [abcd>xud>xy>xyz]"},
        {"aa b", "aaa", "ab", 0, 10, none, "found aaa to ab in 1 [aaa>ab]"},
        {"", "abc", "abc", 0, 0, none, "found abc to abc in 0 [abc]"},
        {"a aa", "a", "aaa", 0, 2, none, "found a to aaa in 2 [a>aa>aaa]"},
        {"a aa", "a", "aaaa", 0, 2, none, "limit"},
        {"ab ba", "ab", "aa", 0, 10, none, "unreachable"},
        {"a aa", "a", "aaz", 0, none, none, "unreachable"},
        /* No c can arise, so the second rule never makes a d. */
        {"a aa c d", "a", "ad", 0, none, none, "unreachable"},
        {"a aa bb a", "a", "b", 0, none, none, "unreachable"},
        {"() _", "(())", "", 0, none, none, "found (()) to  in 2 [(())>()>]"},
        {"a _", "xy", "xay", BREADTH_RULES_BOTH_WAYS, 3, none, "found xy to xay in 1 [xy>xay]"},
        {"a bbb bbb c", "a", "c", 0, none, 2, "limit"},
        {"가 나나 나나 다", "가", "다", 0, none, 2, "found 가 to 다 in 2 [가>나나>다]"},
        {"e\u0301 x", "\u00e9", "x", 0, 1, none, "found \u00e9 to x in 1 [\u00e9>x]"},
        {"a b", "aaa", "bbb", 0, none, 2, "limit"},
        {"a b", "aaa", NULL, 0, none, 2, "explored 0 to depth 0 and more"},
        {"ab ba", "ab", NULL, 0, 1, none, "explored 2 to depth 1 1 1"},
        {"a aa", "a", NULL, 0, 2, none, "explored 3 to depth 2 and more 1 1 1"},
        /* Growing a before deleting bb would be too long. */
        {"a cc bb _", "abb", NULL, 0, none, 3, "explored 3 to depth 2 and more 1 1 1"},
        /* The inversion numbers of five letters. */
        {"ab ba ac ca ad da ae ea bc cb bd db be eb cd dc ce ec de ed", "abcde", NULL, 0, none,
         none, "explored 120 to depth 10 1 4 9 15 20 22 20 15 9 4 1"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        breadth_space *space = rules_from(cases[i].rules, cases[i].flags);
        breadth_space_query query =
            query_for(&cases[i].start, cases[i].goal ? &cases[i].goal : NULL,
                      BREADTH_WANT_PATH | BREADTH_WANT_LEVELS);
        query.max_steps = cases[i].max_steps;
        query.max_length = cases[i].max_length;
        expect_answer(space, query, cases[i].expected);
        breadth_space_free(space);
    }
}

static void two_rules_that_take_one_step_give_one_path(void **state) {
    (void)state;
    breadth_space *space = rules_from("a aa aa aaa a aa", 0);
    expect_answer(space, query_for(STRINGS("aa"), STRINGS("aaa"), BREADTH_WANT_ALL_PATHS),
                  "found aa to aaa in 1 [aa>aaa]");
    breadth_space_free(space);
}

static void moves_name_the_rule_and_the_place(void **state) {
    (void)state;
    const char *const cases[][4] = {
        {"abc xu ud y y yz", "abcd", "xyz", "found abcd to xyz in 3 [abcd>xud>xy>xyz] 1@1 2@2 3@2"},
        {"a b", "한b", "한a", "found 한b to 한a in 1 [한b>한a] -1@2"},
        {"c c ab _", "xabab", "xab", "found xabab to xab in 1 [xabab>xab] 2@2"},
        {"é _", "éé", "ééé", "found éé to ééé in 1 [éé>ééé] -1@1"},
        {"a b", "a", "a", "found a to a in 0 [a]"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        breadth_space *space = rules_from(cases[i][0], BREADTH_RULES_BOTH_WAYS);
        expect_answer(space, query_for(&cases[i][1], &cases[i][2], BREADTH_WANT_MOVES),
                      cases[i][3]);
        breadth_space_free(space);
    }
}

static void edges_join_reached_states_once(void **state) {
    (void)state;
    breadth_space *space = rules_from("a b aa ab b b", 0);
    breadth_space_query query = query_for(STRINGS("aa"), NULL, BREADTH_WANT_EDGES);
    expect_answer(space, query, "explored 4 to depth 2 aa>ba aa>ab ba>bb ab>bb");
    breadth_space_free(space);
    space = rules_from("a b a c b c c d", 0);
    query.starts = STRINGS("a");
    query.max_steps = 1;
    expect_answer(space, query, "explored 3 to depth 1 and more a>b a>c b>c");
    breadth_space_free(space);
}

/* A successor for each match would take thousands of times this memory, on either side. */
static void a_periodic_run_has_one_successor(void **state) {
    (void)state;
    const char *const cases[][2] = {{"() _", "()"}, {"abab ab", "ab"}, {"abcab ab", "abc"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        breadth_space *space = rules_from(cases[i][0], 0);
        char *start = REPEATED({cases[i][1], 50000}), *goal = REPEATED({cases[i][1], 49997});
        breadth_space_query query = query_for(STRINGS(start), STRINGS(goal), BREADTH_WANT_MOVES);
        breadth_result *result = search(space, query, 8 << 20);
        assert_int_equal(breadth_result_steps(result), 3);
        breadth_result_free(result);
        free(start);
        free(goal);
        breadth_space_free(space);
    }
}

static void expect_key_bits(const char *rules, const char *start, unsigned bits) {
    breadth_space *space = rules_from(rules, 0);
    breadth_space_query query = query_for(&start, NULL, 0);
    run run;
    run_begin(&run, NULL, NULL);
    graph *graph = space->kind->make_graph(&run, space, &query);
    assert_int_equal(bit_width(*graph->ends[FORWARD].items) - 1, bits);
    graph->free(graph, &run);
    breadth_space_free(space);
}

static void keys_hold_only_what_can_change(void **state) {
    (void)state;
    expect_key_bits("ab ba cde fgh", "aabb", 4);
    expect_key_bits("ab ba cde fgh", "aabbcde", 7 * 3);
    expect_key_bits("ab ba", "ab-ab--ab", 6);
    expect_key_bits("ab b", "ab-ab--ab", 8 * 2);
}

/* The levels of a shuffle are the coefficients of a Gaussian binomial. */
static void wide_levels_are_exact(void **state) {
    (void)state;
    enum { HALF = 10, LEVELS = HALF * HALF + 1 };
    uint64_t expected[LEVELS] = {1};
    for (size_t k = 1; k <= HALF; k++) {
        for (size_t i = LEVELS - 1; i >= HALF + k; i--) expected[i] -= expected[i - HALF - k];
        for (size_t i = k; i < LEVELS; i++) expected[i] += expected[i - k];
    }
    breadth_space *space = rules_from("ab ba", 0);
    /* Keys of one word, short and full, and keys whose action straddles two words, or lies in a
     * third. */
    const size_t paddings[] = {0, 40, 55, 120};
    for (size_t i = 0; i < COUNT_OF(paddings); i++) {
        char *start = REPEATED({"b", paddings[i]}, {"a", HALF}, {"b", HALF});
        breadth_result *result =
            search(space, query_for(STRINGS(start), NULL, BREADTH_WANT_LEVELS), 0);
        uint64_t count;
        const uint64_t *levels = breadth_result_levels(result, &count);
        assert_int_equal(count, LEVELS);
        assert_memory_equal(levels, expected, sizeof expected);
        breadth_result_free(result);
        free(start);
    }
    breadth_space_free(space);
}

static bool take_one_path(const char *const *states, uint64_t count, void *context) {
    snprintf(context, 64, "%s %s", states[1], states[count - 2]);
    return false;
}

/* There are as many as standard tableaux of an 8 by 8 square: over 10^34. */
static void the_first_of_countless_paths_comes_at_once(void **state) {
    (void)state;
    breadth_space *space = rules_from("ab ba", 0);
    breadth_space_query query =
        query_for(STRINGS("aaaaaaaabbbbbbbb"), STRINGS("bbbbbbbbaaaaaaaa"), BREADTH_WANT_ALL_PATHS);
    breadth_result *result = search(space, query, 0);
    char seen[64] = "";
    assert_int_equal(breadth_space_result_each_path(result, take_one_path, seen, NULL, NULL),
                     BREADTH_OK);
    assert_string_equal(seen, "aaaaaaababbbbbbb bbbbbbbabaaaaaaa");
    breadth_result_free(result);
    breadth_space_free(space);
}

static void a_deep_thin_search_needs_no_second_thread(void **state) {
    (void)state;
    breadth_space *space = rules_from("a aa", 0);
    char *goal = REPEATED({"a", 20001});
    breadth_result *result = search(space, query_for(STRINGS("a"), STRINGS(goal), 0), 0);
    assert_int_equal(breadth_result_steps(result), 20000);
    assert_int_equal(breadth_result_threads(result), 1);
    breadth_result_free(result);
    free(goal);
    breadth_space_free(space);
}

/* Backwards, the goal alone has more predecessors than this memory can hold. */
static void deletions_are_not_reversed_when_that_costs_more(void **state) {
    (void)state;
    breadth_space *space = rules_from("ab _ ac _ de ed", 0);
    char *start = REPEATED({"ed", 1}, {"e", 20000}, {"aaabcb", 1});
    char *goal = REPEATED({"e", 3}, {"d", 1}, {"e", 19998});
    breadth_result *result = search(space, query_for(STRINGS(start), STRINGS(goal), 0), 2 << 20);
    assert_int_equal(breadth_result_steps(result), 5);
    breadth_result_free(result);
    free(start);
    free(goal);
    breadth_space_free(space);
}

static char *put_letter(char *out, size_t number) {
    size_t letter = 0x4e00 + number;
    *out++ = (char)(0xe0 | letter >> 12);
    *out++ = (char)(0x80 | (letter >> 6 & 0x3f));
    *out++ = (char)(0x80 | (letter & 0x3f));
    return out;
}

/* Too many nodes and letters for every node to have a row. Left sides overlap one another. */
static void thousands_of_rules_and_letters(void **state) {
    (void)state;
    enum { RULES = 3000, COMMON = 5 };
    static char sides[RULES][2][32];
    static breadth_rule rules[RULES];
    chance chance = {7};
    for (size_t i = 0; i < RULES; i++) {
        char *left = sides[i][0], *right = sides[i][1];
        for (size_t n = 5 + chance_below(&chance, 3); n; n--)
            left = put_letter(left, chance_below(&chance, COMMON));
        put_letter(put_letter(right, chance_below(&chance, COMMON)), i % 4 ? i : i % COMMON);
        rules[i] = (breadth_rule){sides[i][0], sides[i][1]};
    }
    breadth_space *space;
    assert_int_equal(breadth_space_from_rules(rules, RULES, 0, NULL, &space, NULL), BREADTH_OK);
    char start[128] = "", *end = start;
    for (size_t i = 0; i < 26; i++) end = put_letter(end, chance_below(&chance, COMMON));
    breadth_space_query query = query_for(STRINGS(start), NULL, BREADTH_WANT_DISTANCES);
    breadth_result *result = solve(space, &query, NULL);
    assert_true(breadth_result_states(result) > 100);
    breadth_result_free(result);
    breadth_space_free(space);
}

static void bad_input_is_refused(void **state) {
    (void)state;
    const struct {
        breadth_rule rule;
        unsigned flags;
        const char *says;
    } cases[] = {{{"a", NULL}, 0, "rule 2 is NULL"},
                 {{"a", "\xc3"}, 0, "rule 2 is not UTF-8"},
                 {{"a", "b"}, BREADTH_WORDS_IGNORE_CASE, "flag"}};
    breadth_error error;
    breadth_space *space;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const breadth_rule rules[] = {{"x", "y"}, cases[i].rule};
        assert_int_equal(breadth_space_from_rules(rules, 2, cases[i].flags, NULL, &space, &error),
                         BREADTH_INVALID);
        assert_null(space);
        assert_non_null(strstr(error.message, cases[i].says));
    }
    space = rules_from("a b", 0);
    const breadth_space_query queries[] = {breadth_space_query_defaults(),
                                           query_for(STRINGS(NULL), NULL, 0),
                                           query_for(STRINGS("a"), STRINGS("\xff"), 0)};
    for (size_t i = 0; i < COUNT_OF(queries); i++) {
        breadth_result *result;
        assert_int_equal(breadth_space_search(space, &queries[i], NULL, &result, NULL),
                         BREADTH_INVALID);
        assert_null(result);
    }
    breadth_space_free(space);
}

/* Under stress a graded search forgets at every level, and `solve` verifies what it finds. */
static void only_graded_rules_forget_their_levels(void **state) {
    (void)state;
    const struct {
        const char *rules;
        bool graded;
    } cases[] = {{"ab ba", true},        {"ab ba bc cb ca ac", true},
                 {"a ab b ca", true},    {"ab c c _", true},
                 {"ab ba ba ab", false}, {"ab ba aa aa", false},
                 {"ab ba a b", false},   {"a ab a abb", false},
                 {"a ab ab a", false},   {"ab bc bc ca ca ab", false}};
    const breadth_options options = stressed(1);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        breadth_space *space = rules_from(cases[i].rules, 0);
        assert_int_equal(strings_of(space)->rules->graded, cases[i].graded);
        breadth_space_query query =
            query_for(STRINGS("aabcabc", "abacabc", "aabbcabc"), NULL, BREADTH_WANT_LEVELS);
        query.max_steps = 5;
        for (query.start_count = 1; query.start_count <= 3; query.start_count++)
            breadth_result_free(solve(space, &query, &options));
        breadth_space_free(space);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_cases),
        cmocka_unit_test(two_rules_that_take_one_step_give_one_path),
        cmocka_unit_test(moves_name_the_rule_and_the_place),
        cmocka_unit_test(edges_join_reached_states_once),
        cmocka_unit_test(a_periodic_run_has_one_successor),
        cmocka_unit_test(keys_hold_only_what_can_change),
        cmocka_unit_test(only_graded_rules_forget_their_levels),
        cmocka_unit_test(wide_levels_are_exact),
        cmocka_unit_test(the_first_of_countless_paths_comes_at_once),
        cmocka_unit_test(a_deep_thin_search_needs_no_second_thread),
        cmocka_unit_test(deletions_are_not_reversed_when_that_costs_more),
        cmocka_unit_test(thousands_of_rules_and_letters),
        cmocka_unit_test(bad_input_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
