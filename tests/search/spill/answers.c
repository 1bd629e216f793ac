/* On disk and across ranks, a search gives the answer that it gives in one process's memory. */
#include "search/checkpoint/searches.h"
#include "support/ranks.h"

#include <breadth/puzzle.h>
#include <sys/resource.h>

static outcome expect_answer_when(const breadth_space *space, const breadth_space_query *query,
                                  uint64_t answer, conditions how) {
    how.unsaved = true;
    const outcome outcome = run_saving(space, query, how);
    if (outcome.status != BREADTH_OK) fail_msg("%s", outcome.error.message);
    assert_int_equal(outcome.answer, answer);
    assert_int_equal(count_spilled(), 0);
    if (how.max_memory) assert_in_range(outcome.peak_memory, 1, how.max_memory);
    return outcome;
}

typedef struct job {
    const breadth_space *space;
    const breadth_space_query *query;
    conditions how[MOST_RANKS];
    outcome outcomes[MOST_RANKS];
} job;

static breadth_status search_on_rank(const breadth_cluster *cluster, void *context) {
    job *job = context;
    conditions how = job->how[cluster->rank];
    how.cluster = cluster;
    how.unsaved = true;
    job->outcomes[cluster->rank] = run_saving(job->space, job->query, how);
    return job->outcomes[cluster->rank].status;
}

static breadth_storage expect_answer_on_ranks(job *job, unsigned ranks, uint64_t answer) {
    world world;
    plan(&world, ranks, job->space, job->query);
    world.search = search_on_rank;
    world.context = job;
    if (run_world(&world) != BREADTH_OK) fail_msg("%s", job->outcomes[0].error.message);
    for (unsigned i = 0; i < ranks; i++) {
        assert_int_equal(job->outcomes[i].answer, answer);
        assert_memory_equal(&job->outcomes[i].storage, &job->outcomes[0].storage,
                            sizeof(breadth_storage));
    }
    return job->outcomes[0].storage;
}

static void random_searches_on_disk(void **state) {
    (void)state;
    static void (*const kinds[])(problem *, uint64_t) = {
        random_rules, random_periodic, random_swaps, random_patterns, random_ladder};
    static problem problem;
    unsigned spilled = 0;
    for (uint64_t seed = 0; seed < slow_cases(150); seed++) {
        kinds[seed % COUNT_OF(kinds)](&problem, seed);
        if (!has_end_in_another_case(problem.space, &problem.query)) {
            const conditions how = {.threads = seed % 7 ? 1 : 3, .spills = true};
            spilled += expect_answer_when(problem.space, &problem.query,
                                          right_answer(problem.space, &problem.query), how)
                           .storage.bytes_written > 0;
        }
        breadth_space_free(problem.space);
    }
    assert_true(spilled > slow_cases(150) / 5);
}

static void random_searches_on_the_disks_of_ranks(void **state) {
    (void)state;
    static problem problem;
    unsigned spilled = 0;
    for (uint64_t seed = 0; seed < slow_cases(24); seed++) {
        (seed % 2 ? random_rules : random_swaps)(&problem, seed);
        problem.query.want &= BREADTH_WANT_LEVELS | BREADTH_WANT_PATH;
        job job = {.space = problem.space, .query = &problem.query};
        for (unsigned i = 0; i < MOST_RANKS; i++)
            job.how[i] = (conditions){.threads = 1 + (seed % 8 == i), .spills = true};
        spilled += expect_answer_on_ranks(&job, seed % 3 ? 2 : 3,
                                          right_answer(problem.space, &problem.query))
                       .bytes_written > 0;
        breadth_space_free(problem.space);
    }
    assert_true(spilled > 0);
}

static void callers_spaces_and_puzzles_on_disk(void **state) {
    (void)state;
    const conditions how = {.threads = 2, .spills = true};
    for (unsigned kind = 0; kind < 3; kind++) {
        breadth_space *space = numbers_space("numbers", kind == 2);
        const breadth_space_query query = query_for(STRINGS("00"), kind == 1 ? STRINGS("98") : NULL,
                                                    BREADTH_WANT_LEVELS | BREADTH_WANT_PATH);
        assert_true(
            expect_answer_when(space, &query, right_answer(space, &query), how).most_disk_shown >
            0);
        breadth_space_free(space);
    }
    static const struct {
        const char *spec, *start;
        unsigned want;
    } cases[] = {{"sliding:3x3", "4,1,3,7,0,6,5,2,8", BREADTH_WANT_MOVES | BREADTH_WANT_ALL_PATHS},
                 {"pancake:7", "4,7,2,5,1,6,3", BREADTH_WANT_ALL_PATHS},
                 {"burnt:4", NULL, BREADTH_WANT_CLASSES},
                 {"sliding:2x3", NULL, BREADTH_WANT_EDGES}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        breadth_space *space = puzzle_from(cases[i].spec);
        const char *solved = breadth_puzzle_solved(space);
        const breadth_space_query query = cases[i].start
                                              ? query_for(&cases[i].start, &solved, cases[i].want)
                                              : query_for(&solved, NULL, cases[i].want);
        const outcome in_memory =
            run_saving(space, &query, (conditions){.threads = 1, .unsaved = true});
        assert_int_equal(in_memory.status, BREADTH_OK);
        assert_true(expect_answer_when(space, &query, in_memory.answer, how).storage.bytes_written >
                    0);
        breadth_space_free(space);
    }
}

static void tables_on_disk_and_on_ranks(void **state) {
    (void)state;
    static const struct {
        const char *spec;
        uint64_t max_steps;
    } cases[] = {{"pancake:5", BREADTH_NO_LIMIT},
                 {"pancake:9", 9},
                 {"pancake:9", 10},
                 {"burnt:6", BREADTH_NO_LIMIT},
                 {"sliding:3x3", 12}};
    for (unsigned i = 0; i < COUNT_OF(cases); i++) {
        breadth_space *space = puzzle_from(cases[i].spec);
        const char *solved = breadth_puzzle_solved(space);
        breadth_space_query query = query_for(&solved, NULL, BREADTH_WANT_LEVELS);
        query.max_steps = cases[i].max_steps;
        query.ignore_symmetry = true;
        const outcome whole = run_saving(space, &query, (conditions){.unsaved = true});
        const outcome on_disk = expect_answer_when(
            space, &query, whole.answer, (conditions){.threads = 1 + i % 3, .spills = true});
        assert_string_equal(on_disk.storage.store, "table");
        assert_in_range(on_disk.most_disk_shown, 1, on_disk.storage.most_on_disk);
        for (unsigned spills = 0; spills < 2; spills++) {
            /* A rank that is not under stress keeps its planes in memory. */
            job job = {.space = space, .query = &query};
            for (unsigned rank = 0; rank < MOST_RANKS; rank++)
                job.how[rank] = (conditions){.threads = (rank + i) % 3, .spills = spills};
            const breadth_storage storage =
                expect_answer_on_ranks(&job, 2 + (i + spills) % 3, whole.answer);
            assert_true(storage.bytes_sent > 0);
            if (i < 4) assert_string_equal(storage.store, "table");
        }
        breadth_space_free(space);
    }
}

static void every_rank_adds_room_for_a_table(void **state) {
    (void)state;
    breadth_space *space = puzzle_from("pancake:11");
    const char *solved = breadth_puzzle_solved(space);
    breadth_space_query query = query_for(&solved, NULL, BREADTH_WANT_LEVELS);
    query.ignore_symmetry = true;
    const outcome whole = run_saving(space, &query, (conditions){.unsaved = true});
    job job = {.space = space, .query = &query};
    for (unsigned rank = 0; rank < 3; rank++) job.how[rank].max_memory = whole.peak_memory * 3 / 5;
    const breadth_storage storage = expect_answer_on_ranks(&job, 3, whole.answer);
    assert_string_equal(storage.store, "table");
    assert_int_equal(storage.bytes_written, 0);
    breadth_space_free(space);
}

/* Memory runs out at a different point each time. */
static void a_search_spills_only_once_memory_is_full(void **state) {
    (void)state;
    breadth_space *space = rules_from("a bc bc ca c ab ab d db a b dd", 0);
    for (unsigned trial = 0; trial < 6; trial++) {
        breadth_space_query query =
            query_for(STRINGS("abcab"), trial % 2 ? STRINGS("ddddddddddddddddddddd") : NULL,
                      BREADTH_WANT_LEVELS | BREADTH_WANT_PATH);
        query.max_steps = trial % 2 ? 13 : 10;
        const outcome roomy =
            run_saving(space, &query, (conditions){.spills = true, .unsaved = true});
        assert_int_equal(roomy.storage.bytes_written, 0);
        const conditions tight = {.max_memory = (900 + 70 * trial) << 10, .spills = true};
        assert_true(expect_answer_when(space, &query, roomy.answer, tight).storage.bytes_written >
                    0);
        if (trial > 1) continue;
        job job = {space, &query,
                   .how = {{.spills = true}, {.max_memory = tight.max_memory, .spills = true}}};
        assert_true(expect_answer_on_ranks(&job, 2, roomy.answer).bytes_written > 0);
    }
    breadth_space_free(space);
}

/* The last rule does nothing but make the search keep every level. */
static void many_levels_take_few_files(void **state) {
    (void)state;
    breadth_space *space = rules_from("xa ax x x", 0);
    char *start = REPEATED({"x", 1}, {"a", 120});
    breadth_space_query query = query_for((const char **)&start, NULL, BREADTH_WANT_DISTANCES);
    const uint64_t answer = right_answer(space, &query);
    struct rlimit usual, few;
    assert_int_equal(getrlimit(RLIMIT_NOFILE, &usual), 0);
    few = (struct rlimit){48, usual.rlim_max};
    assert_int_equal(setrlimit(RLIMIT_NOFILE, &few), 0);
    const outcome outcome =
        run_saving(space, &query, (conditions){.threads = 1, .spills = true, .unsaved = true});
    assert_int_equal(setrlimit(RLIMIT_NOFILE, &usual), 0);
    assert_int_equal(outcome.answer, answer);
    free(start);
    breadth_space_free(space);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(random_searches_on_disk),
        scratch_test(random_searches_on_the_disks_of_ranks),
        scratch_test(callers_spaces_and_puzzles_on_disk),
        scratch_test(tables_on_disk_and_on_ranks),
        scratch_test(every_rank_adds_room_for_a_table),
        scratch_test(a_search_spills_only_once_memory_is_full),
        scratch_test(many_levels_take_few_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
