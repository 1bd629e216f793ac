/* The scheduler, with made-up jobs. Nothing asserts on a worker thread: the callbacks note what
 * goes wrong, and the test looks afterwards. Atomics are sequentially consistent, for simplicity.
 */
#include "core/batch/batch.h"
#include "support/testing.h"

#include <sched.h>

enum { GROUP = 8, LIMIT = 64 << 20 };

static const unsigned THREAD_COUNTS[] = {1, 2, 3, 8};

typedef struct trial {
    /* What the jobs do. Each `every` picks the jobs whose index leaves a remainder of 1. */
    uint64_t count;
    uint64_t hungry_every;    /* run out of memory unless alone */
    uint64_t streaming_every; /* await their turn */
    uint64_t failing_every;
    uint64_t held_bytes;
    uint64_t overtakers; /* the first job lasts until so many others have finished */
    uint64_t last_wanted, cancel_after;
    bool grouped, in_turn;
    double timeout_seconds;

    /* What happened. */
    _Atomic uint64_t begun, finished, freed, delivered, timed_out, locals, group_fills;
    _Atomic uint64_t most_ahead, side_by_side;
    _Atomic(const char *) fault;
} trial;

static void require(trial *trial, bool holds, const char *what) {
    if (!holds) trial->fault = what;
}

static bool picks(uint64_t every, uint64_t index) { return every && index % every == 1 % every; }
static uint64_t value_of(uint64_t index) { return 3 * index + 1; }

static void raise_to(_Atomic uint64_t *most, uint64_t value) {
    for (uint64_t seen = *most; seen < value;) atomic_compare_exchange_weak(most, &seen, value);
}

typedef struct payload {
    uint64_t value;
    const uint64_t *borrowed; /* from the scratch of a grouped search */
} payload;

typedef struct group_values {
    uint64_t group, values[GROUP];
} group_values;

/* As a search of many distance tables does: it fills a whole group at once, and lends out parts. */
static void search_group(const void *context, breadth_job *job, void **scratch) {
    trial *trial = (struct trial *)context;
    group_values *values = *scratch;
    if (!values || values->group != job->index / GROUP) {
        if (!values) *scratch = values = malloc(sizeof *values);
        values->group = job->index / GROUP;
        for (uint64_t i = 0; i < GROUP; i++)
            values->values[i] = value_of(values->group * GROUP + i);
        trial->group_fills++;
    }
    if (picks(trial->hungry_every, job->index) && job->side_by_side > 1)
        job->status = BREADTH_OUT_OF_MEMORY;
    else if (breadth_job_await_turn(job))
        ((payload *)job->data)->borrowed = &values->values[job->index % GROUP];
}

static bool still_wanted(const breadth_job *job) {
    return job->options->on_progress(&(breadth_progress){.seconds = 1}, job->options->context);
}

static void work(breadth_job *job, void *context) {
    trial *trial = context;
    payload *payload = job->data;
    const breadth_options *options = job->options;
    require(trial, payload->value == 0, "data starts zeroed");
    require(trial, options->max_memory <= LIMIT / job->side_by_side + 1, "memory is shared out");
    trial->begun++;
    raise_to(&trial->side_by_side, job->side_by_side);
    raise_to(&trial->most_ahead, job->index - trial->delivered);
    if (!*job->local) {
        *job->local = trial;
        trial->locals++;
    }
    payload->value = value_of(job->index);
    if (picks(trial->hungry_every, job->index) && job->side_by_side > 1) {
        job->status = BREADTH_OUT_OF_MEMORY;
        return;
    }
    if (picks(trial->streaming_every, job->index) && breadth_job_await_turn(job))
        require(trial, trial->delivered == job->index, "the turn follows all earlier jobs");
    while (job->index == 0 && trial->finished < trial->overtakers && still_wanted(job))
        sched_yield();
    if (picks(trial->failing_every, job->index)) {
        job->status = BREADTH_INVALID;
        memcpy(job->error->message, &job->index, sizeof job->index);
    }
    job->held_bytes = trial->held_bytes;
    trial->finished++;
}

static bool deliver(const breadth_job *job, void *context) {
    trial *trial = context;
    const payload *payload = job->data;
    require(trial, job->index == trial->delivered, "jobs are delivered once, in order");
    if (job->status == BREADTH_TIMED_OUT) {
        require(trial, strstr(job->error->message, "out of time"), "a late job says so");
        trial->timed_out++;
    } else if (picks(trial->failing_every, job->index)) {
        require(trial, job->status && !memcmp(job->error->message, &job->index, sizeof job->index),
                "a failure keeps its own message");
    } else {
        require(trial, !job->status && payload->value == value_of(job->index), "data arrives");
        require(trial, !trial->grouped || *payload->borrowed == payload->value,
                "a job with the turn is delivered before its thread's next search");
    }
    trial->delivered++;
    return !trial->last_wanted || job->index < trial->last_wanted;
}

static void free_data(void *data, void *context) {
    ((trial *)context)->freed += ((payload *)data)->value != 0;
}

static void free_local(void *local, void *context) {
    (void)context;
    ((trial *)local)->locals--;
}

static bool on_progress(const breadth_progress *progress, void *context) {
    trial *trial = context;
    require(trial, progress->share_done <= 1, "the share done is a share");
    return !trial->cancel_after || trial->finished < trial->cancel_after;
}

static breadth_status run_trial(trial *trial, unsigned threads) {
    breadth_options options = stressed(threads);
    options.max_memory = LIMIT;
    options.timeout_seconds = trial->timeout_seconds;
    options.on_progress = on_progress;
    options.context = trial;
    const breadth_batch batch = {work,
                                 deliver,
                                 .free_data = free_data,
                                 .free_local = free_local,
                                 .context = trial,
                                 .data_size = sizeof(payload),
                                 .in_turn = trial->in_turn};
    const batch_search search = {
        .search = search_group, .free_scratch = free, .context = trial, .group = GROUP};
    run run;
    assert_true(run_begin(&run, &options, NULL));
    batch_run(&run, trial->count, &batch, trial->grouped ? &search : NULL);
    if (trial->fault) fail_msg("on %u threads, it is not so that %s", threads, trial->fault);
    assert_int_equal(trial->freed, trial->begun);
    assert_int_equal(trial->locals, 0);
    return run_status(&run);
}

static trial *completed(trial *trial, unsigned threads) {
    assert_int_equal(run_trial(trial, threads), BREADTH_OK);
    assert_int_equal(trial->delivered, trial->count);
    return trial;
}

static void order_survives_any_mix_of_jobs(void **state) {
    (void)state;
    chance chance = {1};
    for (uint64_t round = 0; round < soaked(150); round++) {
        trial trial = {.count = chance_below(&chance, round % 10 ? 60 : 1000),
                       .hungry_every = chance_below(&chance, 2) * chance_below(&chance, 40),
                       .streaming_every = chance_below(&chance, 6),
                       .failing_every = chance_below(&chance, 9),
                       .held_bytes = chance_below(&chance, 2) * chance_below(&chance, LIMIT / 4),
                       .grouped = round % 3 == 0};
        completed(&trial, THREAD_COUNTS[chance_below(&chance, COUNT_OF(THREAD_COUNTS))]);
    }
}

static void each_job_runs_once_if_memory_suffices(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(THREAD_COUNTS); i++) {
        trial trial = {.count = 20000, .streaming_every = 997};
        assert_int_equal(completed(&trial, THREAD_COUNTS[i])->begun, 20000);
        assert_int_equal(trial.side_by_side, THREAD_COUNTS[i]);
    }
}

static void few_jobs_run_in_turn(void **state) {
    (void)state;
    assert_int_equal(completed(&(trial){.count = 3}, 4)->side_by_side, 1);
    assert_int_equal(completed(&(trial){.count = 4}, 8)->side_by_side, 4);
    assert_int_equal(completed(&(trial){.count = 99, .in_turn = true}, 4)->side_by_side, 1);
}

static void while_most_jobs_outgrow_their_share_few_are_run_twice(void **state) {
    (void)state;
    assert_in_range(completed(&(trial){.count = 400, .hungry_every = 1}, 8)->begun, 401, 500);
}

/* This would never end if the other jobs waited for the first. */
static void a_slow_job_is_overtaken(void **state) {
    (void)state;
    assert_in_range(completed(&(trial){.count = 9000, .overtakers = 3000}, 2)->most_ahead, 3000,
                    9000);
}

static void waiting_jobs_cannot_fill_the_memory(void **state) {
    (void)state;
    trial trial = {.count = 3000, .overtakers = 1, .held_bytes = LIMIT};
    assert_in_range(completed(&trial, 2)->most_ahead, 1, 1024);
}

static void a_group_is_searched_once(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(THREAD_COUNTS); i++) {
        trial trial = {.count = 100 * GROUP + 1, .grouped = true};
        assert_int_equal(completed(&trial, THREAD_COUNTS[i])->group_fills, 101);
    }
}

static void deliver_can_end_an_endless_batch(void **state) {
    (void)state;
    for (size_t i = 0; i < 2 * COUNT_OF(THREAD_COUNTS); i++) {
        trial trial = {
            .count = UINT64_MAX, .streaming_every = 5, .last_wanted = 11, .grouped = i % 2};
        assert_int_equal(run_trial(&trial, THREAD_COUNTS[i / 2]), BREADTH_OK);
        assert_int_equal(trial.delivered, 12);
    }
}

static void on_progress_can_cancel_an_endless_batch(void **state) {
    (void)state;
    for (size_t i = 0; i < 2 * COUNT_OF(THREAD_COUNTS); i++) {
        trial trial = {
            .count = UINT64_MAX, .streaming_every = 7, .cancel_after = 50, .grouped = i % 2};
        assert_int_equal(run_trial(&trial, THREAD_COUNTS[i / 2]), BREADTH_CANCELLED);
    }
}

static void cancellation_reaches_an_endless_job_on_any_thread(void **state) {
    (void)state;
    for (unsigned round = 0; round < 20; round++) {
        trial trial = {.count = 40, .overtakers = UINT64_MAX, .cancel_after = 39};
        assert_int_equal(run_trial(&trial, 3), BREADTH_CANCELLED);
        assert_int_equal(trial.delivered, 40);
    }
}

static void late_jobs_are_delivered_as_timed_out(void **state) {
    (void)state;
    for (size_t i = 0; i < 2 * COUNT_OF(THREAD_COUNTS); i++) {
        trial trial = {.count = 100, .timeout_seconds = 1e-12, .grouped = i % 2};
        assert_int_equal(completed(&trial, THREAD_COUNTS[i / 2])->timed_out, 100);
        assert_int_equal(trial.begun, trial.grouped ? 100 : 0);
        assert_int_equal(trial.group_fills, 0);
    }
}

static void a_batch_is_checked(void **state) {
    (void)state;
    breadth_batch batch;
    breadth_batch_init(&batch, sizeof batch);
    assert_int_equal(breadth_batch_run(9, &batch, NULL, NULL), BREADTH_OK);
    assert_int_equal(breadth_batch_run(9, NULL, NULL, NULL), BREADTH_INVALID);
    batch.data_size = SIZE_MAX;
    assert_int_equal(breadth_batch_run(9, &batch, NULL, NULL), BREADTH_OUT_OF_MEMORY);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(order_survives_any_mix_of_jobs),
        cmocka_unit_test(each_job_runs_once_if_memory_suffices),
        cmocka_unit_test(few_jobs_run_in_turn),
        cmocka_unit_test(while_most_jobs_outgrow_their_share_few_are_run_twice),
        cmocka_unit_test(a_slow_job_is_overtaken),
        cmocka_unit_test(waiting_jobs_cannot_fill_the_memory),
        cmocka_unit_test(a_group_is_searched_once),
        cmocka_unit_test(deliver_can_end_an_endless_batch),
        cmocka_unit_test(on_progress_can_cancel_an_endless_batch),
        cmocka_unit_test(cancellation_reaches_an_endless_job_on_any_thread),
        cmocka_unit_test(late_jobs_are_delivered_as_timed_out),
        cmocka_unit_test(a_batch_is_checked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
