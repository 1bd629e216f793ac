/* Rules with variables: known answers, refusals, and matching that would never end. */
#include "strings/cases.h"

#include <stdio.h>

#define MIU "xI xIU Mx Mxx xIIIy xUy xUUy xy"

static void known_answers(void **state) {
    (void)state;
    const struct {
        const char *rules, *start, *goal;
        unsigned flags;
        const char *expected;
    } cases[] = {
        {MIU, "MI", "MUI", 0, "found MI to MUI in 3 [MI>MII>MIIII>MUI] 2@1 2@1 3@1"},
        {MIU, "MI", NULL, 0, "explored 282 to depth 6 and more 1 2 3 5 14 44 213"},
        {"ax bx", "ba", "bb", 0, "unreachable"},
        {"xx x", "abababab", "ab", 0, "found abababab to ab in 2 [abababab>abab>ab] 1@1 1@1"},
        {"xx x", "ab", "abab", BREADTH_RULES_BOTH_WAYS, "found ab to abab in 1 [ab>abab] -1@1"},
        {"xay y", "한a글a!", "!", 0, "found 한a글a! to ! in 1 [한a글a!>!] 1@1"},
        {"ax xa bc d", "abc", "da", 0, "found abc to da in 2 [abc>ad>da] 2@2 1@1"},
        {"ax xa", "axy", "xya", 0, "found axy to xya in 1 [axy>xya] 1@1"},
        {"x ax", "", "aa", 0, "found  to aa in 2 [>a>aa] 1@1 1@1"},
        {"a b", "xa", "xb", 0, "found xa to xb in 1 [xa>xb] 1@2"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        breadth_space *space = patterns_from(cases[i].rules, "xy", cases[i].flags);
        breadth_space_query query =
            query_for(&cases[i].start, cases[i].goal ? &cases[i].goal : NULL,
                      BREADTH_WANT_MOVES | BREADTH_WANT_LEVELS);
        query.max_steps = 6;
        expect_answer(space, query, cases[i].expected);
        breadth_space_free(space);
    }
}

static void bad_patterns_are_refused(void **state) {
    (void)state;
    char many[257 * 3 + 1] = "";
    for (int i = 0; i < 257; i++)
        snprintf(many + 3 * i, 4, "\xe4%c%c", 0xb8 + i / 64, 0x80 + i % 64);
    const struct {
        breadth_rule rule;
        const char *variables;
        unsigned flags;
        const char *says;
    } cases[] = {{{"xa", "xé"}, "xé", 0, "rule 1 has the variable é on its right"},
                 {{"a", "x"}, "x", 0, "the variable x"},
                 {{"xay", "x"}, "xy", BREADTH_RULES_BOTH_WAYS, "drops the variable y"},
                 {{"a", "b"}, "\xff", 0, "UTF-8"},
                 {{"a", "b"}, many, 0, "limit of 256"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        breadth_space *space;
        breadth_error error;
        assert_int_equal(breadth_space_from_patterns(&cases[i].rule, 1, cases[i].variables,
                                                     cases[i].flags, NULL, &space, &error),
                         BREADTH_INVALID);
        assert_null(space);
        assert_non_null(strstr(error.message, cases[i].says));
    }
}

static bool cancel(const breadth_progress *progress, void *context) {
    (void)progress, (void)context;
    return false;
}

/* The first rule never matches. The second always does, and gives one string. */
static void endless_matching_can_be_stopped(void **state) {
    (void)state;
    const char *const rules[] = {"stuvwxbyz s", "stuvwxyz a"};
    char *start = REPEATED({"a", 1000});
    breadth_options options = breadth_options_defaults();
    options.on_progress = cancel;
    options.max_memory = 4 << 20;
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        breadth_space *space = patterns_from(rules[i], "stuvwxyz", 0);
        breadth_space_query query = query_for(STRINGS(start), NULL, 0);
        breadth_result *result;
        assert_int_equal(breadth_space_search(space, &query, &options, &result, NULL),
                         BREADTH_CANCELLED);
        breadth_result_free(result);
        breadth_space_free(space);
    }
    free(start);
}

static void undeclared_variables_are_refused(void **state) {
    (void)state;
    const struct {
        breadth_rule rules[2];
        const char *start;
        unsigned flags;
        const char *says;
    } cases[] = {{{{"I", "IU"}, {"Mx", "Mxx"}}, "MI", 0, "rule 2 has \"x\" on both sides"},
                 {{{"I", "IU"}, {"Ma", "Maa"}}, "MI", 0, "rule 2 has \"a\" on both sides"},
                 {{{"I", "IU"}, {"Mx", "Mxx"}}, "MIx", 0, ""},
                 {{{"ax", "xa"}, {"b", "x"}}, "a", 0, ""},
                 {{{"ax", "xa"}, {"x", "b"}}, "a", 0, "rule 1 has \"x\""},
                 {{{"ax", "xa"}, {"x", "b"}}, "a", BREADTH_RULES_BOTH_WAYS, ""},
                 {{{"ba", "ab"}, {"ca", "ac"}}, "ba", 0, ""},
                 {{{"xa", "ax"}, {"ca", "ac"}}, "a", 0, ""},
                 {{{"yx", "xy"}, {"zx", "xz"}}, "yx", 0, ""}};
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        const char *variables = i % 2 ? "" : NULL, *says = variables ? "" : cases[i / 2].says;
        breadth_space *space;
        breadth_result *result;
        breadth_error error;
        assert_int_equal(breadth_space_from_patterns(cases[i / 2].rules, 2, variables,
                                                     cases[i / 2].flags, NULL, &space, NULL),
                         BREADTH_OK);
        breadth_space_query query = query_for(&cases[i / 2].start, NULL, 0);
        query.max_steps = 1;
        assert_int_equal(breadth_space_search(space, &query, NULL, &result, &error),
                         *says ? BREADTH_INVALID : BREADTH_OK);
        assert_non_null(strstr(error.message, says));
        breadth_result_free(result);
        breadth_space_free(space);
    }
}

/* A chain of so many rules takes minutes if each step tries them all. */
static void many_rules_cost_only_their_matches(void **state) {
    (void)state;
    enum { RULES = 100000 };
    static char sides[RULES + 1][16];
    static breadth_rule rules[RULES];
    for (size_t i = 0; i <= RULES; i++) snprintf(sides[i], sizeof *sides, "<%zu>x", i);
    for (size_t i = 0; i < RULES; i++) rules[i] = (breadth_rule){sides[i], sides[i + 1]};
    for (int has_variable = 0; has_variable < 2; has_variable++) {
        breadth_space *space;
        breadth_result *result;
        assert_int_equal(breadth_space_from_patterns(rules, RULES, has_variable ? "x" : "", 0, NULL,
                                                     &space, NULL),
                         BREADTH_OK);
        const breadth_space_query query =
            query_for(&rules[0].left, &rules[RULES - 1].right, BREADTH_WANT_MOVES);
        assert_int_equal(breadth_space_search(space, &query, NULL, &result, NULL), BREADTH_OK);
        assert_int_equal(breadth_result_steps(result), RULES);
        assert_string_equal(breadth_space_result_moves(result)[RULES - 1], "100000@1");
        breadth_result_free(result);
        breadth_space_free(space);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(known_answers),
        cmocka_unit_test(bad_patterns_are_refused),
        cmocka_unit_test(endless_matching_can_be_stopped),
        cmocka_unit_test(undeclared_variables_are_refused),
        cmocka_unit_test(many_rules_cost_only_their_matches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
