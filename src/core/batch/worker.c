#include "core/batch/worker.h"

#include "core/batch/order.h"

static const double LONG_JOB_SECONDS = 0.01;

static bool on_progress(const breadth_progress *progress, void *context) {
    worker *worker = context;
    scheduler *scheduler = worker->scheduler;
    const breadth_options *options = &scheduler->run->options;
    /* Each call reports once as it starts, and most calls in a batch end there. */
    if (progress->seconds < LONG_JOB_SECONDS && !options->stress) return batch_goes_on(scheduler);
    pthread_mutex_lock(&scheduler->lock);
    order_narrow_claim(worker);
    if (worker->side_by_side > 1) {
        order_unlock_and_poll(worker);
    } else {
        pthread_mutex_unlock(&scheduler->lock);
        if (options->on_progress && !options->on_progress(progress, options->context))
            run_record_failure(scheduler->run, BREADTH_CANCELLED, "interrupted");
    }
    return batch_goes_on(scheduler);
}

static void on_warning(const char *message, void *context) {
    const worker *worker = context;
    const breadth_batch *batch = &worker->scheduler->batch;
    batch->on_warning(job_at(worker->scheduler, worker->current), message, batch->context);
}

static void on_level(uint64_t level, uint64_t states, void *context) {
    const worker *worker = context;
    const breadth_batch *batch = &worker->scheduler->batch;
    batch->on_level(job_at(worker->scheduler, worker->current), level, states, batch->context);
}

void worker_init(worker *worker, scheduler *scheduler, unsigned member, unsigned members) {
    *worker = (struct worker){scheduler, member == 0, members, .options = scheduler->run->options};
    const uint64_t common = scheduler->search.problem_bytes, limit = scheduler->memory;
    breadth_options *options = &worker->options;
    options->threads = (scheduler->threads + member) / members;
    options->max_memory = common < limit ? common + (limit - common - 1) / members + 1 : limit;
    options->on_progress = on_progress;
    options->on_warning = scheduler->batch.on_warning ? on_warning : NULL;
    options->on_level = scheduler->batch.on_level ? on_level : NULL;
    options->context = worker;
}

void batch_worker_free(worker *worker) {
    const scheduler *scheduler = worker->scheduler;
    if (worker->scratch) scheduler->search.free_scratch(worker->scratch);
    if (worker->local && scheduler->batch.free_local)
        scheduler->batch.free_local(worker->local, scheduler->batch.context);
}

/* Puts the time that is left in the worker's options. False if there is none. */
static bool has_time(worker *worker, double now) {
    const double deadline = worker->scheduler->deadline;
    if (deadline == 0) return true;
    worker->options.timeout_seconds = now < deadline ? deadline - now : 1e-9; /* 0 is no limit */
    return now < deadline;
}

static void fail_as_late(const worker *worker, breadth_job *job) {
    run late;
    run_begin(&late, &worker->options, job->error);
    run_fail_of_time(&late);
    job->status = run_status(&late);
}

/* A message is kept only for a failure, and outside the limit, which may be what has failed. */
static breadth_error *copy_of(const breadth_error *error) {
    run unlimited;
    run_begin(&unlimited, NULL, NULL);
    breadth_error *copy = memory_alloc(&unlimited, 1, sizeof *copy);
    if (copy) *copy = *error;
    return copy;
}

static bool must_defer(const worker *worker, const breadth_job *job) {
    if (worker->awaited_turn) return !worker->has_turn;
    return job->status == BREADTH_OUT_OF_MEMORY && worker->side_by_side > 1;
}

bool worker_attempt(worker *worker, double began) {
    scheduler *scheduler = worker->scheduler;
    const breadth_batch *batch = &scheduler->batch;
    const batch_search *search = &scheduler->search;
    job_slot *slot = job_ring_at(&scheduler->ring, worker->current);
    breadth_job *job = &slot->job;
    *job = (breadth_job){.index = worker->current,
                         .side_by_side = worker->side_by_side,
                         .options = &worker->options,
                         .local = &worker->local,
                         .error = &worker->error,
                         .data = memset(slot->data, 0, batch->data_size)};
    slot->worker = worker;
    worker->awaited_turn = false;
    worker->error.message[0] = '\0';
    if (!has_time(worker, began)) {
        fail_as_late(worker, job);
    } else if (search->search) {
        search->search(search->context, job, &worker->scratch);
        job->search_seconds = clock_seconds() - began;
        has_time(worker, began + job->search_seconds);
    }
    if (batch->work && (search->search || !job->status) && !must_defer(worker, job))
        batch->work(job, batch->context);
    job->error = job->status ? copy_of(&worker->error) : NULL;
    job->options = NULL;
    job->local = NULL;
    const bool deferred = must_defer(worker, job);
    if (deferred)
        order_free_job(scheduler, job);
    else if (worker->has_turn)
        order_deliver(scheduler, job);
    return !deferred;
}
