/* Checkpoints of a search across ranks, whose number changes from one run to the next. */
#include "search/checkpoint/searches.h"

#include "search/checkpoint/disk.h"
#include "support/ranks.h"

#include <breadth/puzzle.h>

typedef struct job {
    const breadth_space *space;
    const breadth_space_query *query;
    double seconds;
    bool spills;
    /* Trouble for one rank alone. */
    unsigned unlucky;
    uint64_t polls, max_memory;
    disk_fault fault;
    size_t call;
    bool struck;
    outcome outcomes[MOST_RANKS];
} job;

static breadth_status search_on_rank(const breadth_cluster *cluster, void *context) {
    job *job = context;
    const bool unlucky = cluster->rank == job->unlucky;
    const conditions how = {1,
                            unlucky ? job->polls : 0,
                            unlucky ? job->max_memory : 0,
                            job->seconds,
                            cluster->ranks > 1 ? cluster : NULL,
                            job->spills,
                            false};
    disk_plan(unlucky ? job->fault : DISK_SOUND, job->call);
    job->outcomes[cluster->rank] = run_saving(job->space, job->query, how);
    if (unlucky) job->struck = disk_has_struck();
    return job->outcomes[cluster->rank].status;
}

/* Gives what all ranks must agree on. */
static outcome run_job(job *job, unsigned ranks) {
    world world;
    plan(&world, ranks, job->space, job->query);
    world.search = search_on_rank;
    world.context = job;
    run_world(&world);
    const outcome *first = job->outcomes;
    for (const outcome *other = first; other < first + ranks; other++)
        assert_int_equal(other->answer, first->answer);
    return *first;
}

static unsigned run_in_pieces(const breadth_space *space, const breadth_space_query *query,
                              chance *chance) {
    const uint64_t answer = right_answer(space, query);
    unsigned resumed = 0;
    for (uint64_t most_polls = 4;; most_polls += most_polls / 2) {
        const unsigned ranks = 1 + (unsigned)chance_below(chance, 3);
        job job = {space, query, .seconds = chance_below(chance, 2) ? 0 : 600};
        job.spills = chance_below(chance, 2);
        job.unlucky = (unsigned)chance_below(chance, ranks);
        job.polls = 1 + chance_below(chance, most_polls);
        const outcome outcome = run_job(&job, ranks);
        resumed += outcome.resumed_at != NOT_RESUMED;
        if (outcome.status == BREADTH_CANCELLED) continue;
        if (outcome.status != BREADTH_OK) fail_msg("%s", outcome.error.message);
        assert_int_equal(outcome.answer, answer);
        remove_saved();
        return resumed;
    }
}

static void any_number_of_ranks_carries_on(void **state) {
    (void)state;
    static problem problem;
    unsigned resumed = 0;
    for (uint64_t seed = 0; seed < soaked(32); seed++) {
        (seed % 2 ? random_rules : random_swaps)(&problem, seed);
        problem.query.want &= BREADTH_WANT_LEVELS | BREADTH_WANT_PATH;
        resumed += run_in_pieces(problem.space, &problem.query, &(chance){seed});
        breadth_space_free(problem.space);
    }
    assert_true(resumed > 8);
}

static void ranks_take_over_a_table_and_give_it_back(void **state) {
    (void)state;
    breadth_space *space = puzzle_from("pancake:5");
    const char *solved = breadth_puzzle_solved(space);
    const breadth_space_query query = query_for(&solved, NULL, BREADTH_WANT_LEVELS);
    const uint64_t answer = right_answer(space, &query);
    breadth_space_query short_query = query;
    short_query.max_steps = 3;
    for (uint64_t polls = 1, stopped = true; stopped; polls++) {
        assert_int_equal(run_saving(space, &short_query, (conditions){0}).status, BREADTH_OK);
        const outcome outcome =
            run_job(&(job){space, &query, .unlucky = polls % 2, .polls = polls}, 2);
        stopped = outcome.status == BREADTH_CANCELLED;
        if (!stopped) assert_int_equal(outcome.answer, answer);
        assert_in_range(count_saved("states-*"), stopped ? 1 : 2, 2);
        assert_in_range(finish(space, &query, answer).resumed_at, stopped ? 1 : 5, 5);
        remove_saved();
    }
    breadth_space_free(space);
}

static void a_table_is_divided_afresh(void **state) {
    (void)state;
    breadth_space *space = puzzle_from("burnt:6");
    const char *solved = breadth_puzzle_solved(space);
    const breadth_space_query query = query_for(&solved, NULL, BREADTH_WANT_LEVELS);
    for (uint64_t seed = 0; seed < soaked(2); seed++)
        assert_true(run_in_pieces(space, &query, &(chance){seed}) > 2);
    breadth_space_free(space);
}

static void one_rank_may_run_out_of_memory(void **state) {
    (void)state;
    breadth_space *space = rules_from("a ab b ba ab ba", 0);
    breadth_space_query query = query_for(STRINGS("a"), NULL, BREADTH_WANT_LEVELS);
    query.max_steps = 7;
    job job = {space, &query, .seconds = 600, .unlucky = 1, .max_memory = 1 << 16};
    while (run_job(&job, 2).status == BREADTH_OUT_OF_MEMORY) job.max_memory += job.max_memory / 16;
    assert_int_equal(job.outcomes[0].answer, right_answer(space, &query));
    breadth_space_free(space);
}

static void one_ranks_disk_may_fill(void **state) {
    (void)state;
    breadth_space *space = rules_from("ab ba", 0);
    const breadth_space_query query = query_for(STRINGS("aab"), NULL, BREADTH_WANT_LEVELS);
    const uint64_t answer = right_answer(space, &query);
    for (unsigned unlucky = 0; unlucky < 2; unlucky++) {
        job job = {space, &query, .unlucky = unlucky, .fault = DISK_FULL, .struck = true};
        for (; job.struck; job.call++) {
            assert_int_equal(run_job(&job, 2).answer, answer);
            const uint64_t level = finish(space, &query, answer).resumed_at;
            assert_int_equal(count_saved("states-*"), level == NOT_RESUMED ? 0 : 2);
            if (level != 2) assert_non_null(strstr(job.outcomes[0].warning.message, "cannot save"));
            remove_saved();
        }
    }
    breadth_space_free(space);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(any_number_of_ranks_carries_on),
        scratch_test(ranks_take_over_a_table_and_give_it_back),
        scratch_test(a_table_is_divided_afresh),
        scratch_test(one_rank_may_run_out_of_memory),
        scratch_test(one_ranks_disk_may_fill),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
