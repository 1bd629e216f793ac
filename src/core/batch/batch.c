/* Deals jobs out to workers.
 *
 * A worker claims a few consecutive jobs at a time, so that short ones seldom meet at the lock. A
 * claim that turns out slow is cut short, and the rest of it given back. Workers always claim the
 * first jobs that are free, so no one waits for a job that no one will run.
 *
 * A phase runs jobs on a fixed number of workers, until one runs out of its share of memory. That
 * job is deferred: it is given back, and a phase with a single worker runs it again. */
#include "core/batch/batch.h"

#include "core/batch/order.h"
#include "core/batch/worker.h"
#include "core/team.h"

#include <omp.h>

enum {
    /* Of so few jobs one may well be most of the work, so each in turn gets every thread. */
    FEW_JOBS = 3,
    /* After a deferral, a phase of this many jobs a worker tests whether more could run at once. */
    TRIAL_JOBS = 16
};

/* A claim is sized to last this long, and is cut short at four times as much. */
static const double CLAIM_SECONDS = 200e-6;

/* With the lock held: claims up to `wanted` jobs, if there are any to be had just now. */
static bool try_claim(worker *worker, uint64_t wanted) {
    scheduler *scheduler = worker->scheduler;
    uint64_t first = most_of(scheduler->first_unclaimed, scheduler->oldest);
    while (first < scheduler->end_claimed && job_ring_at(&scheduler->ring, first)) first++;
    scheduler->first_unclaimed = first;
    if (first >= scheduler->phase_end) return false;
    const uint64_t group = scheduler->search.group;
    uint64_t end =
        first + least_of(group ? group - first % group : wanted, scheduler->phase_end - first);
    /* Jobs that were given back are always taken, since others may be waiting for them. */
    if (first < scheduler->end_claimed)
        end = least_of(end, scheduler->end_claimed);
    else if (end - scheduler->oldest > scheduler->ring.size ||
             scheduler->waiting_bytes > order_most_waiting_bytes(scheduler))
        return false;
    worker->first = worker->current = worker->end = first;
    while (worker->end < end && !job_ring_at(&scheduler->ring, worker->end))
        job_ring_claim(&scheduler->ring, worker->end++);
    worker->has_turn = first == scheduler->oldest;
    scheduler->end_claimed = most_of(scheduler->end_claimed, worker->end);
    return true;
}

/* Runs the claim, or as much as is soon done. Enters and leaves with the lock held, and returns how
 * long it took. */
static double run_claim(worker *worker) {
    scheduler *scheduler = worker->scheduler;
    scheduler->open_claims++;
    order_unlock_and_poll(worker);
    const double began = clock_seconds();
    double now = began;
    bool deferred = false;
    while (!deferred && worker->current < worker->end && batch_goes_on(scheduler) &&
           (scheduler->search.group || now - began < 4 * CLAIM_SECONDS)) {
        deferred = !worker_attempt(worker, now);
        worker->current += !deferred;
        now = clock_seconds();
    }
    pthread_mutex_lock(&scheduler->lock);
    scheduler->deferred += deferred;
    if (deferred) scheduler->end_deferred = most_of(scheduler->end_deferred, worker->current + 1);
    order_give_back(scheduler, worker->current, worker->end);
    order_publish(worker);
    scheduler->open_claims--;
    order_announce_change(scheduler);
    return now - began;
}

static void run_worker(void *context, unsigned member, unsigned members) {
    scheduler *scheduler = context;
    worker worker;
    worker_init(&worker, scheduler, member, members);
    /* With fewer jobs than threads, each job has a team of its own. */
    if (members > 1 && worker.options.threads > 1)
        omp_set_max_active_levels(omp_get_active_level() + 1);
    const uint64_t most = least_of(MOST_CLAIMED, scheduler->ring.size / 4 / members + 1);
    pthread_mutex_lock(&scheduler->lock);
    /* All stay while any claim is open, since it may be given back, or need progress reported. */
    for (uint64_t wanted = 1;;) {
        if (phase_goes_on(scheduler) && try_claim(&worker, wanted))
            wanted = run_claim(&worker) < CLAIM_SECONDS ? least_of(2 * wanted, most)
                                                        : divide_up(wanted, 2);
        else if (scheduler->open_claims)
            order_wait_for_change(&worker);
        else
            break;
    }
    pthread_mutex_unlock(&scheduler->lock);
    batch_worker_free(&worker);
}

/* Runs the jobs before `end`, or until one is deferred. */
static void run_phase(scheduler *scheduler, unsigned members, uint64_t end) {
    scheduler->phase_end = end;
    scheduler->deferred = 0;
    team_run(scheduler->run, members, run_worker, scheduler);
}

/* Between phases: forgets the finished jobs that wait for their turn. */
static void drop_waiting(scheduler *scheduler) {
    for (uint64_t index = scheduler->oldest; index < scheduler->end_claimed; index++) {
        if (!is_waiting(scheduler, index)) continue;
        order_free_job(scheduler, job_at(scheduler, index));
        order_give_back(scheduler, index, index + 1);
    }
    scheduler->waiting_bytes = 0;
}

static void run_phases(scheduler *scheduler) {
    const uint64_t count = scheduler->count, group = most_of(scheduler->search.group, 1);
    const bool in_turn = scheduler->batch.in_turn || count <= FEW_JOBS;
    const unsigned most =
        in_turn ? 1 : (unsigned)least_of((count - 1) / group + 1, scheduler->threads);
    for (unsigned members = most; scheduler->oldest < count && batch_goes_on(scheduler);) {
        const uint64_t first = scheduler->oldest;
        const uint64_t trial = least_of(TRIAL_JOBS * group * members, count - first);
        run_phase(scheduler, members, members == most ? count : first + trial);
        if (!scheduler->deferred) {
            members = (unsigned)least_of(2 * members, most);
            continue;
        }
        if (2 * scheduler->deferred >= scheduler->end_deferred - first) members = (members + 1) / 2;
        /* A job alone is promised all of the memory, so large results cannot stay beside it. */
        if (scheduler->waiting_bytes > order_most_waiting_bytes(scheduler)) drop_waiting(scheduler);
        run_phase(scheduler, 1, scheduler->end_deferred);
    }
    drop_waiting(scheduler);
}

void batch_run(run *run, uint64_t count, const breadth_batch *batch, const batch_search *search) {
    if (!run_require(run, batch) || !count) return;
    scheduler scheduler = {.run = run,
                           .batch = *batch,
                           .count = count,
                           .lock = PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP,
                           .changed = PTHREAD_COND_INITIALIZER};
    if (search) scheduler.search = *search;
    scheduler.memory = memory_room(run);
    scheduler.threads = team_limit(run);
    if (run->options.timeout_seconds > 0)
        scheduler.deadline = run->began + run->options.timeout_seconds;
    /* The limits are the jobs' to meet, each with its own status. */
    run->options.timeout_seconds = 0;
    atomic_init(&run->memory_limit, UINT64_MAX);
    run->progress = (breadth_progress){.activity = "batch"};
    const uint64_t least_slots = 2 * most_of(scheduler.search.group, 1) * scheduler.threads;
    if (job_ring_init(run, &scheduler.ring, scheduler.batch.data_size, least_slots,
                      scheduler.memory / 64, count))
        run_phases(&scheduler);
    job_ring_free(run, &scheduler.ring);
}

breadth_status breadth_batch_run(uint64_t count, const breadth_batch *batch,
                                 const breadth_options *options, breadth_error *error) {
    run run;
    if (run_begin(&run, options, error)) batch_run(&run, count, batch, NULL);
    return run_status(&run);
}
