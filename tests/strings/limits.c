/* A search that is stopped says so, and what it reports is true. */
#include "search/sort.h"
#include "strings/cases.h"

#include <stdlib.h>

static const char ENDLESS[] = "a ab a ba b bb b ca c ac";

/* The levels that it completed must be those of a search that was left alone. */
static void expect_stop(const breadth_options *options, const char *start, breadth_status cause) {
    breadth_space *space = rules_from(ENDLESS, 0);
    breadth_space_query query = query_for(&start, NULL, BREADTH_WANT_LEVELS);
    breadth_result *stopped, *whole;
    assert_int_equal(breadth_space_search(space, &query, options, &stopped, NULL), cause);
    assert_int_equal(breadth_result_outcome(stopped), BREADTH_STOPPED);
    assert_false(breadth_result_complete(stopped));
    if (options->max_memory)
        assert_true(breadth_result_peak_memory(stopped) <= options->max_memory);
    query.max_steps = breadth_result_depth(stopped);
    assert_int_equal(breadth_space_search(space, &query, NULL, &whole, NULL), BREADTH_OK);
    uint64_t count, whole_count;
    const uint64_t *levels = breadth_result_levels(stopped, &count);
    const uint64_t *whole_levels = breadth_result_levels(whole, &whole_count);
    assert_int_equal(count, whole_count);
    assert_memory_equal(levels, whole_levels, count * sizeof *levels);
    assert_int_equal(breadth_result_states(stopped), breadth_result_states(whole));
    breadth_result_free(stopped);
    breadth_result_free(whole);
    breadth_space_free(space);
}

static void memory_runs_out(void **state) {
    (void)state;
    char *long_start = REPEATED({"a", 40});
    for (unsigned shift = 17; shift < 24; shift++) {
        breadth_options options = breadth_options_defaults();
        options.max_memory = (uint64_t)1 << shift;
        expect_stop(&options, "a", BREADTH_OUT_OF_MEMORY);
        expect_stop(&options, long_start, BREADTH_OUT_OF_MEMORY);
    }
    free(long_start);
}

static bool cancel_at_depth_six(const breadth_progress *progress, void *context) {
    return progress->depth < 6 || ++*(int *)context < 10;
}

/* The loop itself polls only once a level. */
static void a_stop_comes_inside_a_level(void **state) {
    (void)state;
    int polls = 0;
    breadth_options options = stressed(2);
    options.on_progress = cancel_at_depth_six;
    options.context = &polls;
    breadth_space *space = rules_from(ENDLESS, 0);
    breadth_space_query query = query_for(STRINGS("a"), NULL, 0);
    breadth_result *result;
    assert_int_equal(breadth_space_search(space, &query, &options, &result, NULL),
                     BREADTH_CANCELLED);
    assert_int_equal(breadth_result_depth(result), 6);
    breadth_result_free(result);
    breadth_space_free(space);
    polls = 0;
    expect_stop(&options, "a", BREADTH_CANCELLED);
}

static bool cancel_at_a_megabyte(const breadth_progress *progress, void *context) {
    (void)context;
    return progress->memory < 1 << 20;
}

/* Its successors would take gigabytes. */
static void a_stop_comes_inside_one_state(void **state) {
    (void)state;
    breadth_space *space = rules_from("a b", 0);
    char *start = REPEATED({"a", 200000});
    breadth_space_query query = query_for(STRINGS(start), NULL, 0);
    breadth_options options = stressed(2);
    options.on_progress = cancel_at_a_megabyte;
    options.max_memory = 8 << 20;
    breadth_result *result;
    assert_int_equal(breadth_space_search(space, &query, &options, &result, NULL),
                     BREADTH_CANCELLED);
    assert_int_equal(breadth_result_states(result), 1);
    breadth_result_free(result);
    free(start);
    breadth_space_free(space);
}

static bool count_poll(const breadth_progress *progress, void *context) {
    (void)progress;
    ++*(int *)context;
    return true;
}

/* Millions of matches give one successor between them, so the outbox never fills. */
static void a_long_run_of_matches_is_polled(void **state) {
    (void)state;
    breadth_space *space = rules_from("a aa aa a aaa a aaaa a b c", 0);
    char *start = REPEATED({"a", 4000000});
    breadth_space_query query = query_for(STRINGS(start), NULL, 0);
    query.max_steps = 0;
    int polls[2] = {0};
    for (int matching = 0; matching < 2; matching++) {
        memset(start, matching ? 'a' : 'c', strlen(start) - 1);
        breadth_options options = stressed(1);
        options.on_progress = count_poll;
        options.context = &polls[matching];
        breadth_result *result;
        assert_int_equal(breadth_space_search(space, &query, &options, &result, NULL), BREADTH_OK);
        assert_false(breadth_result_complete(result));
        breadth_result_free(result);
    }
    assert_true(polls[1] >= polls[0] + 4);
    free(start);
    breadth_space_free(space);
}

static bool cancel_at_once(const breadth_progress *progress, void *context) {
    (void)progress, (void)context;
    return false;
}

static void a_stop_comes_inside_one_word(void **state) {
    (void)state;
    char *word = REPEATED({"é", 1000000});
    breadth_options options = breadth_options_defaults();
    options.on_progress = cancel_at_once;
    options.max_memory = 4 << 20; /* too little to normalise it */
    breadth_space *space;
    assert_int_equal(breadth_space_from_words(STRINGS(word), 1, 0, &options, &space, NULL),
                     BREADTH_CANCELLED);
    free(word);
}

static int count_comparison(const void *a, const void *b, void *comparisons) {
    ++*(size_t *)comparisons;
    return *(const char *)a - *(const char *)b;
}

static void a_stop_comes_inside_a_sort(void **state) {
    (void)state;
    char *letters = REPEATED({"breadth", 20000});
    breadth_options options = breadth_options_defaults();
    options.on_progress = cancel_at_once;
    run run;
    assert_true(run_begin(&run, &options, NULL));
    size_t comparisons = 0, count = strlen(letters);
    assert_false(sort_items(&run, letters, count, 1, count_comparison, &comparisons));
    assert_in_range(comparisons, 1, count / 2);
    free(letters);
}

static void endless_combining_marks_are_refused(void **state) {
    (void)state;
    for (size_t past = 0; past < 2; past++) {
        char *word = REPEATED({"q", 1}, {"\u0301\u0323", 50}, {"q", 1}, {"\u0301", 100 + past});
        breadth_space *space;
        breadth_error error;
        assert_int_equal(breadth_space_from_words(STRINGS("a", word), 2, 0, NULL, &space, &error),
                         past ? BREADTH_INVALID : BREADTH_OK);
        if (past)
            assert_string_equal(error.message,
                                "word 2 is past the limit of 100 combining marks in a row");
        breadth_space_free(space);
        free(word);
    }
}

/* Each step has a few neighbours one way, and megabytes of them the other. */
static void a_path_needs_little_more_memory_than_its_search(void **state) {
    (void)state;
    const struct {
        const char *rules;
        char *start, *goal;
    } cases[] = {
        {"c _ bb aa", REPEATED({"ab", 5000}, {"c", 2}), REPEATED({"ab", 5000})},
        {"a b", REPEATED({"a", 10000}), REPEATED({"a", 5000}, {"b", 2}, {"a", 4998})},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        breadth_space *space = rules_from(cases[i].rules, 0);
        breadth_space_query query = query_for(STRINGS(cases[i].start), STRINGS(cases[i].goal),
                                              BREADTH_WANT_PATH | BREADTH_WANT_ALL_PATHS);
        breadth_options options = breadth_options_defaults();
        options.max_memory = 4 << 20;
        breadth_result *result;
        assert_int_equal(breadth_space_search(space, &query, &options, &result, NULL), BREADTH_OK);
        assert_int_equal(breadth_result_steps(result), 2);
        assert_string_equal(breadth_space_result_path(result)[2], cases[i].goal);
        breadth_result_free(result);
        breadth_space_free(space);
        free(cases[i].start);
        free(cases[i].goal);
    }
}

static void running_out_is_never_no_path(void **state) {
    (void)state;
    breadth_space *space = rules_from("a ab a ba b ca", BREADTH_RULES_BOTH_WAYS);
    char *goal = REPEATED({"abc", 40});
    breadth_space_query query = query_for(STRINGS("a"), STRINGS(goal), BREADTH_WANT_PATH);
    for (int timed = 0; timed < 2; timed++) {
        breadth_options options = breadth_options_defaults();
        options.timeout_seconds = timed ? 0.01 : 0;
        options.max_memory = timed ? 0 : 1 << 20;
        breadth_result *result;
        assert_int_equal(breadth_space_search(space, &query, &options, &result, NULL),
                         timed ? BREADTH_TIMED_OUT : BREADTH_OUT_OF_MEMORY);
        assert_int_equal(breadth_result_outcome(result), BREADTH_STOPPED);
        assert_null(breadth_space_result_path(result));
        assert_int_equal(breadth_space_verify(space, &query, result, NULL, NULL), BREADTH_INVALID);
        breadth_result_free(result);
    }
    free(goal);
    breadth_space_free(space);
}

static void asking_whether_there_is_more_makes_no_room_for_it(void **state) {
    (void)state;
    breadth_space *space = rules_from("a bc bc ca c ab ab d db a b dd", 0);
    breadth_space_query query = breadth_space_query_defaults();
    query.starts = STRINGS("abcab");
    query.start_count = 1;
    query.max_steps = 11;
    breadth_options options = breadth_options_defaults();
    options.threads = 2;
    breadth_result *result;
    assert_int_equal(breadth_space_search(space, &query, &options, &result, NULL), BREADTH_OK);
    assert_int_equal(breadth_result_states(result), 716687);
    assert_false(breadth_result_complete(result));
    assert_in_range(breadth_result_peak_memory(result), 0, 24 * breadth_result_states(result));
    breadth_result_free(result);
    breadth_space_free(space);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(memory_runs_out),
        cmocka_unit_test(a_stop_comes_inside_a_level),
        cmocka_unit_test(a_stop_comes_inside_one_state),
        cmocka_unit_test(a_long_run_of_matches_is_polled),
        cmocka_unit_test(a_stop_comes_inside_one_word),
        cmocka_unit_test(a_stop_comes_inside_a_sort),
        cmocka_unit_test(endless_combining_marks_are_refused),
        cmocka_unit_test(a_path_needs_little_more_memory_than_its_search),
        cmocka_unit_test(running_out_is_never_no_path),
        cmocka_unit_test(asking_whether_there_is_more_makes_no_room_for_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
