#include "strings/cases.h"

#include <stdio.h>
#include <stdlib.h>

static breadth_space *words_from(const char *const *words, size_t count, unsigned flags) {
    breadth_space *space;
    assert_int_equal(breadth_space_from_words(words, count, flags, NULL, &space, NULL), BREADTH_OK);
    return space;
}

static void keep_warning(const char *message, void *context) {
    snprintf(context, sizeof(breadth_error), "%s", message);
}

#define LEADS_NOWHERE " is not in the word list, nor one step from a word in it"

static void small_cases(void **state) {
    (void)state;
    const char *const words[] = {"hot", "dot", "dog",    "lot",  "log", "cog",
                                 "hot", "Cat", "Straße", "hots", "",    "\u1109\u1161\u110c\u1161",
                                 "모자"};
    const struct {
        const char *start, *goal;
        unsigned flags;
        const char *expected, *warning;
    } cases[] = {
        {"hit", "cog", 0, "found hit to cog in 4 [hit>hot>dot>dog>cog] [hit>hot>lot>log>cog]", ""},
        {"hit", "hit", 0, "found hit to hit in 0 [hit]", ""},
        {"hot", "hots", 0, "unreachable", ""},
        {"사과", "모자", 0, "found 사과 to 모자 in 2 [사과>사자>모자]", ""},
        {"hot", "hit", 0, "unreachable", "the goal \"hit\" is not in the word list"},
        {"hot", "DOT", 0, NULL, NULL},
        {"hot", "cat", 0, NULL, NULL},
        {"hot", "STRAẞE", 0, NULL, NULL},
        {"Dot", "dog", 0, NULL, NULL},
        {"BAT", "cAt", BREADTH_WORDS_IGNORE_CASE, "found bat to cat in 1 [bat>cat]", ""},
        {"STRAẞA", "straße", BREADTH_WORDS_IGNORE_CASE,
         "found straßa to straße in 1 [straßa>straße]", ""},
        {"모자\u11a7", "모자", 0, "unreachable", "the start \"모자\u11a7\"" LEADS_NOWHERE},
        {"HIT", "cog", 0, "unreachable", "the start \"HIT\"" LEADS_NOWHERE},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        breadth_space *space = words_from(words, COUNT_OF(words), cases[i].flags);
        breadth_error warning = {""};
        breadth_options options = breadth_options_defaults();
        options.on_warning = keep_warning;
        options.context = warning.message;
        breadth_space_query query =
            query_for(&cases[i].start, &cases[i].goal, BREADTH_WANT_ALL_PATHS);
        if (!cases[i].expected) {
            assert_true(has_end_in_another_case(space, &query));
            breadth_space_free(space);
            continue;
        }
        breadth_result *result = solve(space, &query, &options);
        char *given = describe(result, query.want);
        assert_string_equal(given, cases[i].expected);
        assert_string_equal(warning.message, cases[i].warning);
        free(given);
        breadth_result_free(result);
        breadth_space_free(space);
    }
}

/* Word i has a b in each of its first i places of a few that lie far apart. */
static void words_of_many_thousands_of_letters(void **state) {
    (void)state;
    enum { LENGTH = 100000, WORDS = 6 };
    char *words[WORDS];
    for (size_t i = 0; i < WORDS; i++) {
        words[i] = REPEATED({"a", LENGTH});
        for (size_t j = 0; j < i; j++) words[i][j * (LENGTH - 1) / (WORDS - 2)] = 'b';
    }
    breadth_space *space = words_from((const char *const *)words + 1, WORDS - 1, 0);
    breadth_space_query query =
        query_for(STRINGS(words[0]), STRINGS(words[WORDS - 1]), BREADTH_WANT_PATH);
    breadth_result *result = solve(space, &query, NULL);
    assert_int_equal(breadth_result_steps(result), WORDS - 1);
    breadth_result_free(result);
    breadth_space_free(space);
    for (size_t i = 0; i < WORDS; i++) free(words[i]);
}

/* All words of 4 letters out of 20, so level k has C(4, k) 19^k of them. */
static void a_dense_list_and_a_short_query_on_it(void **state) {
    (void)state;
    enum { LETTERS = 20, WORDS = LETTERS * LETTERS * LETTERS * LETTERS };
    static char texts[WORDS][5];
    static const char *words[WORDS];
    for (size_t i = 0; i < WORDS; i++) {
        for (size_t place = 0, rest = i; place < 4; place++, rest /= LETTERS)
            texts[i][place] = (char)('a' + rest % LETTERS);
        words[i] = texts[i];
    }
    breadth_space *space = words_from(words, WORDS, 0);
    breadth_space_query query = query_for(STRINGS("abcd"), NULL, BREADTH_WANT_LEVELS);
    breadth_result *result;
    assert_int_equal(breadth_space_search(space, &query, NULL, &result, NULL), BREADTH_OK);
    char *given = describe(result, query.want);
    assert_string_equal(given, "explored 160000 to depth 4 1 76 2166 27436 130321");
    free(given);
    breadth_result_free(result);

    query = query_for(STRINGS("abcd"), STRINGS("abdc"), BREADTH_WANT_PATH);
    result = solve(space, &query, NULL);
    assert_true(breadth_result_peak_memory(result) - breadth_space_memory(space) < 64 << 10);
    breadth_result_free(result);
    breadth_space_free(space);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_cases),
        cmocka_unit_test(words_of_many_thousands_of_letters),
        cmocka_unit_test(a_dense_list_and_a_short_query_on_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
