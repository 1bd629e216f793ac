/* However a search is stopped, and however it goes on, the answer is that of one unbroken run. */
#include "search/checkpoint/searches.h"

#include "search/checkpoint/disk.h"

#include <breadth/puzzle.h>

/* Stops it later and later, so that it always ends. Returns the times that it resumed. */
static unsigned run_in_pieces(const breadth_space *space, const breadth_space_query *query,
                              chance *chance) {
    const uint64_t answer = right_answer(space, query);
    unsigned resumed = 0;
    for (uint64_t most_polls = 4;; most_polls += most_polls / 2) {
        const conditions how = {.threads = 1 + (chance_below(chance, 8) == 0) * 2,
                                .polls = 1 + chance_below(chance, most_polls),
                                .seconds = chance_below(chance, 2) ? 0 : 600};
        const outcome outcome = run_saving(space, query, how);
        resumed += outcome.resumed_at != NOT_RESUMED;
        if (outcome.status == BREADTH_CANCELLED) continue;
        if (outcome.status != BREADTH_OK) fail_msg("%s", outcome.error.message);
        assert_int_equal(outcome.answer, answer);
        remove_saved();
        return resumed;
    }
}

static void random_searches_survive_random_stops(void **state) {
    (void)state;
    static void (*const kinds[])(problem *, uint64_t) = {
        random_rules, random_periodic, random_swaps, random_patterns, random_ladder};
    static problem problem;
    unsigned resumed = 0;
    for (uint64_t seed = 0; seed < soaked(80); seed++) {
        kinds[seed % COUNT_OF(kinds)](&problem, seed);
        resumed += run_in_pieces(problem.space, &problem.query, &(chance){seed});
        breadth_space_free(problem.space);
    }
    assert_true(resumed > 40);
}

static void puzzles_survive_them_as_keys_and_in_the_table(void **state) {
    (void)state;
    static const struct {
        const char *spec, *goal;
        unsigned want;
        uint64_t max_steps;
    } cases[] = {
        {"pancake:7", NULL, BREADTH_WANT_LEVELS, BREADTH_NO_LIMIT},
        {"burnt:4", NULL, 0, 6},
        {"sliding:2x3", NULL, BREADTH_WANT_LEVELS, BREADTH_NO_LIMIT},
        {"sliding:2x3", NULL, BREADTH_WANT_DISTANCES, BREADTH_NO_LIMIT},
        {"sliding:5x5", NULL, BREADTH_WANT_LEVELS, 6},
        {"pancake:6", "4,6,2,5,1,3", 0, BREADTH_NO_LIMIT},
        {"pancake:6", "4,6,2,5,1,3", BREADTH_WANT_MOVES, BREADTH_NO_LIMIT},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        breadth_space *space = puzzle_from(cases[i].spec);
        const char *solved = breadth_puzzle_solved(space);
        breadth_space_query query =
            query_for(&solved, cases[i].goal ? &cases[i].goal : NULL, cases[i].want);
        query.max_steps = cases[i].max_steps;
        for (uint64_t seed = 0; seed < soaked(2); seed++)
            assert_true(run_in_pieces(space, &query, &(chance){seed}) > 0);
        breadth_space_free(space);
    }
}

static void so_do_callers_own_spaces(void **state) {
    (void)state;
    for (unsigned kind = 0; kind < 3; kind++) {
        breadth_space *space = numbers_space("numbers", kind == 2);
        const breadth_space_query query = query_for(STRINGS("00"), kind == 1 ? STRINGS("98") : NULL,
                                                    BREADTH_WANT_LEVELS | BREADTH_WANT_PATH);
        assert_true(run_in_pieces(space, &query, &(chance){kind}) > 0);
        breadth_space_free(space);
    }
}

static void a_stop_keeps_the_last_whole_level(void **state) {
    (void)state;
    breadth_space *space = rules_from("ab ba", 0);
    const breadth_space_query query = query_for(STRINGS("aaaabbbb"), NULL, BREADTH_WANT_LEVELS);
    const uint64_t answer = right_answer(space, &query);
    for (conditions how = {.threads = 1, .polls = 2, .seconds = 600};; how.polls++) {
        const outcome stopped = run_saving(space, &query, how);
        if (stopped.status == BREADTH_OK) break;
        const outcome resumed = finish(space, &query, answer);
        if (stopped.levels_reported) assert_int_equal(resumed.resumed_at, stopped.depth);
        assert_int_equal(resumed.levels_reported, 17);
        remove_saved();
    }
    breadth_space_free(space);
}

static void a_search_out_of_memory_goes_on_with_more(void **state) {
    (void)state;
    breadth_space *space = rules_from("a ab b ba ab ba", 0);
    for (unsigned want = 0; want <= BREADTH_WANT_DISTANCES; want += BREADTH_WANT_DISTANCES) {
        breadth_space_query query = query_for(STRINGS("a"), NULL, want);
        query.max_steps = 14;
        const uint64_t answer = right_answer(space, &query);
        outcome outcome;
        conditions how = {.max_memory = 1 << 14, .seconds = 600};
        for (uint64_t depth = 0;; how.max_memory += how.max_memory / 8) {
            outcome = run_saving(space, &query, how);
            assert_true(outcome.peak_memory <= how.max_memory);
            if (outcome.resumed_at != NOT_RESUMED) assert_int_equal(outcome.resumed_at, depth);
            if (outcome.status != BREADTH_OUT_OF_MEMORY) break;
            if (outcome.depth > depth && outcome.depth < query.max_steps) depth = outcome.depth;
        }
        assert_int_equal(outcome.answer, answer);
        assert_in_range(outcome.resumed_at, 1, 13);
        remove_saved();
    }
    breadth_space_free(space);
}

static void keys_leave_their_room_to_a_table(void **state) {
    (void)state;
    breadth_space *space = puzzle_from("pancake:8");
    const char *solved = breadth_puzzle_solved(space);
    breadth_space_query query = query_for(&solved, NULL, BREADTH_WANT_DISTANCES);
    query.max_steps = 8;
    const outcome as_keys = run_saving(space, &query, (conditions){0});
    query = query_for(&solved, NULL, 0);
    const outcome in_table = finish(space, &query, right_answer(space, &query));
    assert_int_equal(in_table.resumed_at, 7);
    assert_int_equal(rename("saved", "as-keys"), 0);
    const outcome afresh = finish(space, &query, in_table.answer);
    assert_in_range(in_table.peak_memory, 0, afresh.peak_memory + (128 << 10)); /* for reading */
    assert_true(in_table.peak_memory < as_keys.peak_memory);
    breadth_space_free(space);
}

static void keys_may_be_longer_than_a_block(void **state) {
    (void)state;
    breadth_space *space = rules_from("xa ax b a", 0);
    char *start = REPEATED({"x", 1}, {"a", 300000});
    breadth_space_query query = query_for((const char **)&start, NULL, BREADTH_WANT_LEVELS);
    query.max_steps = 3;
    const uint64_t answer = run_saving(space, &query, (conditions){0}).answer;
    assert_int_equal(finish(space, &query, answer).resumed_at, 2);
    free(start);
    breadth_space_free(space);
}

static void a_search_may_go_further_or_want_less(void **state) {
    (void)state;
    breadth_space *space = rules_from("ab ba", 0);
    breadth_space_query query =
        query_for(STRINGS("aaabbb"), NULL, BREADTH_WANT_LEVELS | BREADTH_WANT_DISTANCES);
    query.max_steps = 4;
    assert_int_equal(run_saving(space, &query, (conditions){0}).status, BREADTH_OK);
    query = query_for(STRINGS("aaabbb"), NULL, 0);
    assert_int_equal(finish(space, &query, right_answer(space, &query)).resumed_at, 3);
    breadth_space_free(space);
}

static void a_short_search_saves_nothing(void **state) {
    (void)state;
    breadth_space *space = rules_from("ab ba", 0);
    const breadth_space_query query = query_for(STRINGS("aaabbb"), NULL, 0);
    disk_plan(DISK_SOUND, 0);
    assert_int_equal(finish(space, &query, right_answer(space, &query)).resumed_at, NOT_RESUMED);
    assert_int_equal(disk_commits(), 0);
    breadth_space_free(space);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(random_searches_survive_random_stops),
        scratch_test(puzzles_survive_them_as_keys_and_in_the_table),
        scratch_test(so_do_callers_own_spaces),
        scratch_test(a_stop_keeps_the_last_whole_level),
        scratch_test(a_search_out_of_memory_goes_on_with_more),
        scratch_test(keys_leave_their_room_to_a_table),
        scratch_test(keys_may_be_longer_than_a_block),
        scratch_test(a_search_may_go_further_or_want_less),
        scratch_test(a_short_search_saves_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
