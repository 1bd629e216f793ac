/* One search across ranks. */
#include "strings/cases.h"
#include "support/ranks.h"

/* Frees the results. NULL expects that there are none, or only stopped ones. */
static void expect_on_all(world *world, const char *expected, unsigned want) {
    for (unsigned i = 0; i < world->size; i++) {
        breadth_result *result = world->ranks[i].result;
        if (!expected && !result) continue;
        char *given = describe(result, want);
        assert_string_equal(given, expected ? expected : "stopped");
        free(given);
        breadth_result_free(result);
    }
}

static char *answer_alone(const breadth_space *space, const breadth_space_query *query) {
    breadth_result *result;
    assert_int_equal(breadth_space_search(space, query, NULL, &result, NULL), BREADTH_OK);
    char *text = describe(result, query->want);
    breadth_result_free(result);
    return text;
}

static void ranks_answer_as_one_process_does(void **state) {
    (void)state;
    static problem problem;
    for (unsigned seed = 0; seed < 300; seed++) {
        (seed % 7 ? random_rules : random_patterns)(&problem, seed);
        problem.query.want &= BREADTH_WANT_PATH | BREADTH_WANT_MOVES | BREADTH_WANT_LEVELS;
        world world;
        plan(&world, 1 + seed % MOST_RANKS, problem.space, &problem.query);
        if (seed % 5 == 0 && problem.query.max_steps < 5)
            for (unsigned i = 0; i < world.size; i++) world.ranks[i].options = stressed(1 + i % 3);
        assert_int_equal(run_world(&world), BREADTH_OK);
        char *expected = answer_alone(problem.space, &problem.query);
        expect_on_all(&world, expected, problem.query.want);
        free(expected);
        breadth_space_free(problem.space);
    }
}

/* Each rank forgets old levels in its own time, and must not take another's for new ones. */
static void ranks_that_forget_know_when_they_are_done(void **state) {
    (void)state;
    for (unsigned flags = 0; flags <= BREADTH_RULES_BOTH_WAYS; flags++) {
        breadth_space *space = rules_from("ab ba", flags);
        breadth_space_query query = query_for(STRINGS("aaaabbbb"), NULL, 0);
        query.max_steps = 16;
        world world;
        plan(&world, 2, space, &query);
        world.ranks[flags].options = stressed(1);
        assert_int_equal(run_world(&world), BREADTH_OK);
        assert_true(breadth_result_complete(world.ranks[0].result));
        expect_on_all(&world, "explored 70 to depth 16", 0);
        breadth_space_free(space);
    }
}

/* Small batches, so that there are many to a level. */
static void a_batch_takes_one_sum_and_one_exchange(void **state) {
    (void)state;
    breadth_space *space = rules_from("a b", 0);
    breadth_space_query query = query_for(STRINGS("aaaaaaaaaaaaaa"), NULL, 0);
    world world;
    plan(&world, 2, space, &query);
    world.ranks[0].options = world.ranks[1].options = stressed(1);
    assert_int_equal(run_world(&world), BREADTH_OK);
    const long levels = 16, exchanges = world.ranks[0].exchanges;
    assert_true(exchanges > 15 * levels);
    assert_in_range(world.ranks[0].sums, exchanges, exchanges + 5 * levels);
    expect_on_all(&world, "explored 16384 to depth 14", 0);
    breadth_space_free(space);
}

static void ranks_share_the_memory_and_send_little(void **state) {
    (void)state;
    /* The last rule does nothing but make the search keep every level. */
    breadth_space *space = rules_from("ab ba ac ca bc cb c c", 0);
    const char *start = "aaaaabbbbbcccccc";
    breadth_space_query query = query_for(&start, NULL, 0);
    world alone, shared;
    plan(&alone, 1, space, &query);
    plan(&shared, 4, space, &query);
    assert_int_equal(run_world(&alone), BREADTH_OK);
    assert_int_equal(run_world(&shared), BREADTH_OK);
    uint64_t sent = 0, states = 2018016; /* 16! / (5! 5! 6!) */
    for (unsigned i = 0; i < 4; i++) {
        sent += shared.ranks[i].bytes_sent;
        assert_true(breadth_result_peak_memory(shared.ranks[i].result) <
                    breadth_result_peak_memory(alone.ranks[0].result) / 2);
    }
    print_message("%.1f bytes sent a state\n", (double)sent / (double)states);
    assert_in_range(sent, 5 * states, 10 * states);
    expect_on_all(&alone, "explored 2018016 to depth 85", 0);
    expect_on_all(&shared, "explored 2018016 to depth 85", 0);
    breadth_space_free(space);
}

static bool cancel_in_time(const breadth_progress *progress, void *context) {
    (void)progress;
    return (*(long *)context)-- > 0;
}

/* One rank fails at each point in turn, until the search gets through, its path included. */
static void a_failure_on_one_rank_ends_all(void **state) {
    (void)state;
    breadth_space *space = rules_from("ab ba qr rq", 0);
    char *start = REPEATED({"q", 40}, {"aaabbb", 1}), *goal = REPEATED({"q", 40}, {"bbabaa", 1});
    breadth_space_query query = query_for(STRINGS(start), STRINGS(goal), BREADTH_WANT_PATH);
    char *expected = answer_alone(space, &query);
    const breadth_status causes[] = {BREADTH_OUT_OF_MEMORY, BREADTH_CANCELLED, BREADTH_IO_FAILED};
    for (size_t i = 0; i < COUNT_OF(causes); i++) {
        long point = 0;
        for (breadth_status status = causes[i]; status != BREADTH_OK; point++) {
            world world;
            long patience = point;
            plan(&world, 3, space, &query);
            breadth_options *options = &world.ranks[1].options;
            options->stress = true;
            options->context = &patience;
            if (causes[i] == BREADTH_OUT_OF_MEMORY) options->max_memory = 1 + 192 * (uint64_t)point;
            if (causes[i] == BREADTH_CANCELLED) options->on_progress = cancel_in_time;
            if (causes[i] == BREADTH_IO_FAILED) world.failing_exchange = point;
            status = run_world(&world);
            assert_true(status == causes[i] || status == BREADTH_OK);
            expect_on_all(&world, status == BREADTH_OK ? expected : NULL, query.want);
        }
        assert_true(point > 10);
    }
    free(expected);
    free(start);
    free(goal);
    breadth_space_free(space);
}

static void bad_input_on_one_rank_ends_all(void **state) {
    (void)state;
    breadth_space *space = rules_from("ab ba", 0), *other = rules_from("ab bb", 0);
    breadth_space_query query = query_for(STRINGS("aabb"), NULL, 0);
    const char *not_utf8 = "a\xff";
    for (int fault = 0; fault < 5; fault++) {
        world world;
        plan(&world, 3, space, &query);
        rank *odd = &world.ranks[2];
        if (fault == 0) odd->space = NULL;
        if (fault == 1) odd->space = other;
        if (fault == 2) odd->query.starts = &not_utf8;
        if (fault == 3) odd->query.want = BREADTH_WANT_DISTANCES;
        if (fault == 4) odd->options.timeout_seconds = -1;
        assert_int_equal(run_world(&world), BREADTH_INVALID);
        assert_non_null(strstr(world.ranks[0].error.message, "rank"));
        expect_on_all(&world, NULL, 0);
    }
    breadth_space_free(space);
    breadth_space_free(other);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ranks_answer_as_one_process_does),
        cmocka_unit_test(a_batch_takes_one_sum_and_one_exchange),
        cmocka_unit_test(ranks_that_forget_know_when_they_are_done),
        cmocka_unit_test(ranks_share_the_memory_and_send_little),
        cmocka_unit_test(a_failure_on_one_rank_ends_all),
        cmocka_unit_test(bad_input_on_one_rank_ends_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
