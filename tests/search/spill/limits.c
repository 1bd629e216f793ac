/* What a search does at its limit on memory, and what it keeps to stay below it. */
#include "search/checkpoint/searches.h"

#include "core/fnv.h"
#include <breadth/puzzle.h>

static const char GROWING[] = "a bc bc ca c ab ab d db a b dd";

static outcome run_in(const breadth_space *space, const breadth_space_query *query,
                      uint64_t max_memory) {
    return run_saving(space, query, (conditions){.max_memory = max_memory, .unsaved = true});
}

static uint64_t bytes_needed(const outcome *stopped, const char *by_what) {
    assert_int_equal(stopped->status, BREADTH_OUT_OF_MEMORY);
    assert_non_null(strstr(stopped->error.message, "spill"));
    const char *figure = strstr(stopped->error.message, by_what);
    assert_non_null(figure);
    char *unit;
    const double mebibytes = strtod(figure + strlen(by_what), &unit);
    assert_memory_equal(unit, " MiB", 4);
    return (uint64_t)(mebibytes * (1 << 20));
}

static void a_stop_says_what_would_do(void **state) {
    (void)state;
    breadth_space *space = puzzle_from("pancake:11");
    const char *solved = breadth_puzzle_solved(space);
    breadth_space_query query = query_for(&solved, NULL, 0);
    outcome stopped = run_in(space, &query, 2 << 20);
    uint64_t needed = bytes_needed(&stopped, "the search needs about ");
    const outcome enough = run_in(space, &query, needed);
    assert_int_equal(enough.status, BREADTH_OK);
    assert_in_range(needed, enough.peak_memory, enough.peak_memory * 5 / 4);
    breadth_space_free(space);

    space = rules_from(GROWING, 0);
    query = query_for(STRINGS("abcab"), NULL, 0);
    stopped = run_in(space, &query, 3 << 20);
    needed = bytes_needed(&stopped, "the next level needs about ");
    assert_in_range(run_in(space, &query, needed * 5 / 4).depth, stopped.depth + 1,
                    stopped.depth + 2);
    breadth_space_free(space);
}

/* These limits lie on both sides of the least in which the planes stay in memory. */
static void a_table_that_barely_fits_has_room_to_begin(void **state) {
    (void)state;
    breadth_space *space = puzzle_from("pancake:10");
    const char *solved = breadth_puzzle_solved(space);
    breadth_space_query query = query_for(&solved, NULL, 0);
    query.max_steps = 6;
    query.ignore_symmetry = true;
    const uint64_t answer = run_in(space, &query, 0).answer;
    for (uint64_t memory = 1140 << 10; memory < 1520 << 10; memory += 60 << 10) {
        const outcome tight = run_saving(
            space, &query, (conditions){.max_memory = memory, .spills = true, .unsaved = true});
        assert_int_equal(tight.status, BREADTH_OK);
        assert_int_equal(tight.answer, answer);
    }
    breadth_space_free(space);
}

static void a_search_that_may_go_further_gets_as_far(void **state) {
    (void)state;
    breadth_space *space = rules_from(GROWING, 0);
    breadth_space_query query = query_for(STRINGS("abcab"), NULL, BREADTH_WANT_LEVELS);
    for (uint64_t memory = 1 << 20; memory < 3 << 20; memory += memory / 7) {
        query.max_steps = BREADTH_NO_LIMIT;
        const outcome stopped = run_in(space, &query, memory);
        assert_int_equal(stopped.status, BREADTH_OUT_OF_MEMORY);
        query.max_steps = stopped.depth + 1;
        /* Blocks of memory are not cut in just the same way. */
        assert_in_range(run_in(space, &query, memory - memory / 16).depth, 0, stopped.depth);
    }
    breadth_space_free(space);
}

/* However the last level came to be counted, the counts are those of a search with room. */
static void a_stop_keeps_the_right_levels(void **state) {
    (void)state;
    breadth_space *space = rules_from(GROWING, 0);
    breadth_space_query query = query_for(STRINGS("abcab"), NULL, BREADTH_WANT_LEVELS);
    query.max_steps = 10;
    breadth_result *right, *stopped;
    assert_int_equal(breadth_space_search(space, &query, NULL, &right, NULL), BREADTH_OK);
    for (uint64_t memory = 100 << 10; memory < 1 << 20; memory += memory / 9) {
        breadth_options options = stressed(1 + memory % 2);
        options.stress = memory < 200 << 10;
        options.max_memory = memory;
        assert_int_equal(breadth_space_search(space, &query, &options, &stopped, NULL),
                         BREADTH_OUT_OF_MEMORY);
        size_t count, all;
        const uint64_t *levels = breadth_result_levels(stopped, &count);
        assert_in_range(count, 3, 10);
        assert_memory_equal(levels, breadth_result_levels(right, &all), count * sizeof *levels);
        breadth_result_free(stopped);
    }
    breadth_result_free(right);
    breadth_space_free(space);
}

typedef struct level_hash {
    uint64_t level, hash, count;
} level_hash;

/* Only the last level stays in the hash. */
static bool add_state(const char *state, uint64_t steps, void *context) {
    level_hash *sum = context;
    if (steps != sum->level) *sum = (level_hash){.level = steps};
    sum->hash = fnv_add(sum->hash, state, strlen(state) + 1);
    sum->count++;
    return true;
}

static level_hash last_level(const breadth_space *space, breadth_space_query query, unsigned want,
                             const breadth_options *options, const char *store) {
    breadth_result *result;
    breadth_error error;
    level_hash sum = {0};
    query.want = want;
    if (breadth_space_search(space, &query, options, &result, &error) != BREADTH_OK)
        fail_msg("%s", error.message);
    assert_string_equal(breadth_result_storage(result).store, store);
    assert_int_equal(breadth_space_result_each_distance(result, add_state, &sum, NULL, NULL),
                     BREADTH_OK);
    assert_int_equal(sum.level, breadth_result_depth(result));
    breadth_result_free(result);
    return sum;
}

static void every_store_gives_its_last_level(void **state) {
    (void)state;
    static const struct {
        const char *spec, *store;
        uint64_t max_steps;
    } cases[] = {{"pancake:8", "table", BREADTH_NO_LIMIT},
                 {"pancake:8", "table", 7},
                 {"burnt:5", "table", BREADTH_NO_LIMIT},
                 {"sliding:2x3", "table", BREADTH_NO_LIMIT},
                 {"sliding:5x5", "set", 6},
                 {"pancake:8", "set", 0},
                 {NULL, "set", BREADTH_NO_LIMIT},
                 {NULL, "set", 7}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        breadth_space *space =
            cases[i].spec ? puzzle_from(cases[i].spec) : rules_from("ab ba ac ca", 0);
        const char *start = cases[i].spec ? breadth_puzzle_solved(space) : "aaabcb";
        breadth_space_query query = query_for(&start, NULL, 0);
        query.max_steps = cases[i].max_steps;
        const level_hash right = last_level(space, query, BREADTH_WANT_DISTANCES, NULL, "set");
        /* The last two runs save every level, and then resume at the end. */
        for (unsigned run = 0; run < 4; run++) {
            const breadth_options options = stressed(1 + run % 2);
            query.spill = run % 2 ? "." : NULL;
            query.checkpoint = run >= 2 && query.max_steps ? "saved" : NULL;
            query.checkpoint_seconds = 0;
            const level_hash given =
                last_level(space, query, BREADTH_WANT_LAST_LEVEL, &options, cases[i].store);
            assert_memory_equal(&given, &right, sizeof given);
        }
        remove_saved();
        breadth_space_free(space);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_stop_says_what_would_do),
        scratch_test(a_table_that_barely_fits_has_room_to_begin),
        scratch_test(a_search_that_may_go_further_gets_as_far),
        scratch_test(a_stop_keeps_the_right_levels),
        scratch_test(every_store_gives_its_last_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
