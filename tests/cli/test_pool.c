/* The pool, with made-up jobs: each writes its number on as many lines as it is told. */
#include "cli/pool.h"
#include "support/testing.h"

#include <sched.h>
#include <stdatomic.h>

typedef struct script {
    feed feed;
    uint64_t count, next, refused_at;
    uint64_t long_every, hungry_every, overtakers;
    atomic_uint_fast64_t finished; /* sequentially consistent, for simplicity */
    text output;
    size_t largest_part;
} script;

static feed_state next(feed *feed, uint64_t *job) {
    script *script = (struct script *)feed;
    if (script->next == script->count) return FEED_END;
    *job = script->next++;
    return FEED_JOB;
}

static bool put(feed *feed, uint64_t job, const report *report, bool is_last_part) {
    (void)is_last_part;
    script *script = (struct script *)feed;
    if (script->refused_at && job == script->refused_at) return false;
    text_add_bytes(&script->output, report->answer.bytes, report->answer.length);
    if (report->answer.length > script->largest_part) script->largest_part = report->answer.length;
    return true;
}

static void write_answer(const script *script, uint64_t job, text *answer) {
    unsigned lines = script->long_every && job % script->long_every == 1 ? 150000 : 1;
    while (lines--) {
        text_add_number(answer, job);
        text_add(answer, "\n");
    }
}

static breadth_status run(void *context, uint64_t job, worker *worker) {
    script *script = context;
    if (script->hungry_every && job % script->hungry_every == 0 && worker->sharers > 1) {
        text_add(&worker->report->answer, "stopped\n");
        return BREADTH_OUT_OF_MEMORY;
    }
    while (job == 0 && worker->sharers > 1 && script->finished < script->overtakers) sched_yield();
    write_answer(script, job, &worker->report->answer);
    script->finished++;
    return BREADTH_OK;
}

static void check(script *script, unsigned threads) {
    script->feed = (feed){next, put, NULL};
    pool_run(&(jobs){run, script, threads, script->count}, &script->feed);
    text right = {0};
    uint64_t end = script->refused_at ? script->refused_at : script->count;
    for (uint64_t job = 0; job < end; job++) write_answer(script, job, &right);
    assert_int_equal(script->output.length, right.length);
    assert_int_equal(strcmp(text_string(&script->output), text_string(&right)), 0);
    assert_in_range(script->largest_part, 1, 1 << 18);
    text_free(&right);
    text_free(&script->output);
}

static void order_survives_long_answers_and_second_tries(void **state) {
    (void)state;
    for (unsigned threads = 1; threads <= 8; threads += threads < 3 ? 1 : 5) {
        check(&(script){.count = 5000}, threads);
        check(&(script){.count = 30, .long_every = 3}, threads);
        check(&(script){.count = 30, .long_every = 4, .hungry_every = 6}, threads);
        check(&(script){.count = 100, .hungry_every = 1}, threads);
    }
}

/* This would never end if the other jobs waited for the first. */
static void a_slow_job_is_overtaken(void **state) {
    (void)state;
    check(&(script){.count = 60000, .overtakers = 20000}, 2);
}

static void a_failed_write_ends_the_work(void **state) {
    (void)state;
    script script = {.count = UINT32_MAX, .long_every = 5, .refused_at = 11};
    check(&script, 3);
    assert_in_range(script.next, 12, 100000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(order_survives_long_answers_and_second_tries),
        cmocka_unit_test(a_slow_job_is_overtaken),
        cmocka_unit_test(a_failed_write_ends_the_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
