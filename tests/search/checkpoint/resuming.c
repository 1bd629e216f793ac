/* However a search is stopped, and however it goes on, the answer is that of one unbroken run. */
#include "search/checkpoint/searches.h"

#include "search/checkpoint/disk.h"

#include <breadth/puzzle.h>
#include <glob.h>

/* Stops it later and later, so that it always ends. Returns the times that it resumed. */
static unsigned run_in_pieces(const breadth_space *space, const breadth_space_query *query,
                              chance *chance) {
    const uint64_t answer = right_answer(space, query);
    unsigned resumed = 0;
    for (uint64_t most_polls = 4;; most_polls += most_polls / 2) {
        const conditions how = {.threads = 1 + (chance_below(chance, 8) == 0) * 2,
                                .polls = 1 + chance_below(chance, most_polls),
                                .seconds = chance_below(chance, 2) ? 0 : 600,
                                .spills = chance_below(chance, 2)};
        disk_plan(DISK_SOUND, 0);
        if (chance_below(chance, 4) == 0) disk_forbid_links();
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
        {"sliding:1x12", "0,1,2,3,4,5,6,7,8,9,10,11", 0, BREADTH_NO_LIMIT},
        {"pancake:6", "4,6,2,5,1,3", BREADTH_WANT_MOVES | BREADTH_WANT_ALL_PATHS, BREADTH_NO_LIMIT},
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

static void a_spilled_search_shares_its_files(void **state) {
    (void)state;
    breadth_space *space = puzzle_from("burnt:6");
    const char *solved = breadth_puzzle_solved(space);
    for (unsigned in_table = 0; in_table < 2; in_table++) {
        breadth_space_query query = query_for(&solved, NULL, in_table ? 0 : BREADTH_WANT_DISTANCES);
        query.ignore_symmetry = true;
        query.max_steps = in_table ? 9 : 6;
        disk_plan(DISK_SOUND, 0);
        const outcome spilled =
            run_saving(space, &query, (conditions){.threads = 1, .spills = true});
        assert_string_equal(spilled.storage.store, in_table ? "table" : "set");
        assert_int_equal(count_spilled(), 0);
        glob_t found;
        struct stat about;
        assert_int_equal(glob("saved/states-*.*", 0, NULL, &found), 0);
        assert_int_equal(found.gl_pathc, 1);
        assert_int_equal(finish(space, &query, spilled.answer).resumed_at, query.max_steps - 1);

        assert_int_equal(stat(found.gl_pathv[0], &about), 0);
        assert_int_equal(truncate(found.gl_pathv[0], about.st_size / 20), 0);
        assert_non_null(
            strstr(run_saving(space, &query, (conditions){0}).error.message, "damaged"));
        assert_int_equal(truncate(found.gl_pathv[0], about.st_size), 0);
        assert_non_null(
            strstr(run_saving(space, &query, (conditions){0}).error.message, "damaged"));
        assert_int_equal(unlink(found.gl_pathv[0]), 0);
        assert_non_null(
            strstr(run_saving(space, &query, (conditions){0}).error.message, found.gl_pathv[0]));
        globfree(&found);
        remove_saved();
    }
    breadth_space_free(space);
}

static void a_checkpoint_goes_on_in_less_memory(void **state) {
    (void)state;
    breadth_space *space = rules_from("a ab b ba ab ba", 0);
    for (unsigned want = 0; want <= BREADTH_WANT_DISTANCES; want += BREADTH_WANT_DISTANCES) {
        breadth_space_query query = query_for(STRINGS("abcab"), NULL, want);
        query.max_steps = 11;
        const outcome roomy = run_saving(space, &query, (conditions){0});
        const outcome tight = run_saving(
            space, &query, (conditions){.max_memory = 900 << 10, .seconds = 600, .spills = true});
        assert_int_equal(tight.answer, roomy.answer);
        assert_int_equal(tight.resumed_at, 10);
        assert_true(tight.storage.bytes_written > 0);
        remove_saved();
    }
    breadth_space_free(space);
}

static void a_table_goes_on_as_a_set_or_on_disk(void **state) {
    (void)state;
    breadth_space *space = puzzle_from("pancake:10");
    const char *solved = breadth_puzzle_solved(space);
    breadth_space_query query = query_for(&solved, NULL, BREADTH_WANT_LEVELS);
    query.ignore_symmetry = true;

    query.max_steps = 3;
    assert_string_equal(run_saving(space, &query, (conditions){.threads = 1}).storage.store,
                        "table");
    query.max_steps = 4;
    const outcome in_set =
        run_saving(space, &query, (conditions){.max_memory = 900 << 10, .seconds = 600});
    assert_string_equal(in_set.storage.store, "set");
    assert_int_equal(in_set.resumed_at, 2);
    assert_int_equal(in_set.levels_reported, 5);
    assert_int_equal(in_set.answer, right_answer(space, &query));
    const outcome on_disk =
        run_saving(space, &query, (conditions){.threads = 1, .seconds = 600, .spills = true});
    assert_string_equal(on_disk.storage.store, "table");
    assert_int_equal(on_disk.answer, in_set.answer);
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
        scratch_test(a_spilled_search_shares_its_files),
        scratch_test(a_checkpoint_goes_on_in_less_memory),
        scratch_test(a_table_goes_on_as_a_set_or_on_disk),
        scratch_test(keys_may_be_longer_than_a_block),
        scratch_test(a_search_may_go_further_or_want_less),
        scratch_test(a_short_search_saves_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
