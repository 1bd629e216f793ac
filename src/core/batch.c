/* Runs jobs side by side and delivers them in order.
 *
 * A worker claims a few consecutive jobs at a time, so that short ones seldom meet at the lock. If
 * all before its claim are delivered, the worker "has the turn", and delivers each job as it ends.
 * Otherwise its finished jobs wait in a ring, and whoever finishes the oldest delivers all that are
 * ready. A claim that turns out slow is cut short, and the rest of it given back. Workers always
 * claim the first jobs that are free, so no one waits for a job that no one will run.
 *
 * A phase runs jobs on a fixed number of workers, until one runs out of its share of memory. That
 * job is deferred: it is given back, and a phase with a single worker runs it again. */
#include "core/batch.h"

#include "core/job_ring.h"
#include "core/memory.h"
#include "core/result.h"
#include "core/team.h"

#include <omp.h>
#include <pthread.h>
#include <time.h>

enum {
    /* Of so few jobs one may well be most of the work, so each in turn gets every thread. */
    FEW_JOBS = 3,
    MOST_CLAIMED = 256,
    MOST_WAITING_BYTES = 16 << 20,
    /* After a deferral, a phase of this many jobs a worker tests whether more could run at once. */
    TRIAL_JOBS = 16
};

/* A claim is sized to last this long, and is cut short at four times as much. */
static const double CLAIM_SECONDS = 200e-6;
static const double LONG_JOB_SECONDS = 0.01;
/* About what it costs to sleep and be woken. */
static const double SPIN_SECONDS = 50e-6;

typedef struct scheduler {
    run *run;
    breadth_batch batch;
    batch_search search;
    uint64_t count, memory;
    double deadline; /* 0 for none */
    unsigned threads;
    atomic_bool closed; /* relaxed: it only hurries jobs, whose results are then dropped */

    char apart[CACHE_LINE]; /* every job reads what is above, and claims write what is below */
    pthread_mutex_t lock;   /* guards all that follows, and `is_waiting` */
    pthread_cond_t changed;
    atomic_uint changes; /* relaxed: it only ends a spin, and the spinner then takes the lock */
    job_ring ring;
    uint64_t oldest;          /* the first job that is not delivered */
    uint64_t first_unclaimed; /* none before this is free to claim */
    uint64_t end_claimed;     /* none from here on has ever been claimed */
    uint64_t waiting_bytes;
    uint64_t phase_end, deferred, end_deferred;
    unsigned open_claims;
    bool delivering;
} scheduler;

typedef struct worker {
    scheduler *scheduler;
    bool is_caller;
    unsigned side_by_side;
    breadth_options options;
    breadth_error error;
    void *local, *scratch;
    /* Of its claim, others have not been told of those from `first` to `current`, which is running,
     * and the rest up to `end` have not begun. */
    uint64_t first, current, end;
    bool has_turn;
    bool awaited_turn; /* in the current job */
} worker;

static breadth_job *job_at(const scheduler *scheduler, uint64_t index) {
    return &job_ring_at(&scheduler->ring, index)->job;
}

static bool is_waiting(const scheduler *scheduler, uint64_t index) {
    const job_slot *slot =
        index < scheduler->end_claimed ? job_ring_at(&scheduler->ring, index) : NULL;
    return slot && slot->is_waiting;
}

static bool is_closed(const scheduler *scheduler) {
    return atomic_load_explicit(&scheduler->closed, memory_order_relaxed);
}

static bool batch_goes_on(const scheduler *scheduler) {
    return run_ok(scheduler->run) && !is_closed(scheduler);
}

static bool phase_goes_on(const scheduler *scheduler) {
    return !scheduler->deferred && batch_goes_on(scheduler);
}

/* Only the calling thread may report progress, so it does so whenever it lets go of the lock. */
static void unlock_and_poll(const worker *worker) {
    scheduler *scheduler = worker->scheduler;
    const double share_done = (double)scheduler->oldest / (double)scheduler->count;
    pthread_mutex_unlock(&scheduler->lock);
    if (!worker->is_caller) return;
    scheduler->run->progress.share_done = share_done;
    run_poll(scheduler->run);
}

static unsigned changes_so_far(const scheduler *scheduler) {
    return atomic_load_explicit(&scheduler->changes, memory_order_relaxed);
}

static void announce_change(scheduler *scheduler) {
    atomic_fetch_add_explicit(&scheduler->changes, 1, memory_order_relaxed);
    pthread_cond_broadcast(&scheduler->changed);
}

/* With the lock held. It also returns now and then, since a cancellation is not announced. */
static void wait_for_change(const worker *worker) {
    enum { WAKE_NANOSECONDS = 20000000, SECOND = 1000000000 };
    scheduler *scheduler = worker->scheduler;
    const unsigned before = changes_so_far(scheduler);
    unlock_and_poll(worker);
    const double spin_end = clock_seconds() + SPIN_SECONDS;
    while (changes_so_far(scheduler) == before && clock_seconds() < spin_end) continue;
    pthread_mutex_lock(&scheduler->lock);
    if (changes_so_far(scheduler) != before) return;
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_sec += (until.tv_nsec + WAKE_NANOSECONDS) / SECOND;
    until.tv_nsec = (until.tv_nsec + WAKE_NANOSECONDS) % SECOND;
    pthread_cond_timedwait(&scheduler->changed, &scheduler->lock, &until);
}

static uint64_t bytes_of(const breadth_job *job) {
    const breadth_result *result = job->result;
    return job->held_bytes + memory_size(job->error) +
           (result ? memory_size(result->levels) + result->detail_bytes : 0);
}

static uint64_t most_waiting_bytes(const scheduler *scheduler) {
    return least_of(MOST_WAITING_BYTES, scheduler->memory / 8);
}

static void free_job(const scheduler *scheduler, breadth_job *job) {
    if (scheduler->batch.free_data) scheduler->batch.free_data(job->data, scheduler->batch.context);
    breadth_result_free(job->result);
    memory_free(NULL, job->error);
}

static void deliver(scheduler *scheduler, breadth_job *job) {
    const breadth_batch *batch = &scheduler->batch;
    breadth_job shown = *job;
    breadth_error no_room;
    if (job->status && !job->error) strcpy((shown.error = &no_room)->message, "ran out of memory");
    if (batch->deliver && !is_closed(scheduler) && !batch->deliver(&shown, batch->context))
        atomic_store_explicit(&scheduler->closed, true, memory_order_relaxed);
    free_job(scheduler, job);
}

/* With the lock held: all before `end` have been delivered. */
static void advance_oldest(scheduler *scheduler, uint64_t end) {
    job_ring_release(&scheduler->ring, scheduler->oldest, end);
    scheduler->oldest = end;
    announce_change(scheduler);
}

/* With the lock held, which it drops for the callbacks. */
static void deliver_waiting(const worker *worker) {
    scheduler *scheduler = worker->scheduler;
    while (!scheduler->delivering && is_waiting(scheduler, scheduler->oldest)) {
        const uint64_t first = scheduler->oldest;
        uint64_t end = first, bytes = 0;
        while (end - first < MOST_CLAIMED && end - first < scheduler->ring.size &&
               is_waiting(scheduler, end))
            bytes += bytes_of(job_at(scheduler, end++));
        scheduler->delivering = true;
        unlock_and_poll(worker);
        for (uint64_t index = first; index < end; index++)
            deliver(scheduler, job_at(scheduler, index));
        pthread_mutex_lock(&scheduler->lock);
        scheduler->delivering = false;
        scheduler->waiting_bytes -= bytes;
        advance_oldest(scheduler, end);
    }
}

/* With the lock held: tells the others of the worker's finished jobs. */
static void publish(worker *worker) {
    scheduler *scheduler = worker->scheduler;
    if (worker->has_turn) advance_oldest(scheduler, worker->first = worker->current);
    for (; worker->first < worker->current; worker->first++) {
        job_ring_at(&scheduler->ring, worker->first)->is_waiting = true;
        scheduler->waiting_bytes += bytes_of(job_at(scheduler, worker->first));
    }
    deliver_waiting(worker);
}

/* With the lock held: lets others claim these jobs. */
static void give_back(scheduler *scheduler, uint64_t first, uint64_t end) {
    if (first >= end) return;
    job_ring_release(&scheduler->ring, first, end);
    scheduler->first_unclaimed = least_of(scheduler->first_unclaimed, first);
    announce_change(scheduler);
}

/* With the lock held: the current job will take a while, so the rest of its claim need not wait. */
static void narrow_claim(worker *worker) {
    if (!worker->scheduler->search.group) {
        give_back(worker->scheduler, worker->current + 1, worker->end);
        worker->end = worker->current + 1;
    }
    publish(worker);
}

bool breadth_job_await_turn(breadth_job *job) {
    worker *worker = ((job_slot *)job)->worker;
    scheduler *scheduler = worker->scheduler;
    if (!worker->has_turn && !worker->awaited_turn) {
        pthread_mutex_lock(&scheduler->lock);
        narrow_claim(worker);
        /* A phase that is ending will not claim the oldest job, so this one must end too. */
        while (scheduler->oldest < job->index && !is_closed(scheduler) &&
               (phase_goes_on(scheduler) || job_ring_at(&scheduler->ring, scheduler->oldest)))
            wait_for_change(worker);
        worker->has_turn = scheduler->oldest == job->index;
        pthread_mutex_unlock(&scheduler->lock);
    }
    worker->awaited_turn = true;
    return worker->has_turn && !is_closed(scheduler);
}

static bool on_progress(const breadth_progress *progress, void *context) {
    worker *worker = context;
    scheduler *scheduler = worker->scheduler;
    const breadth_options *options = &scheduler->run->options;
    /* Each call reports once as it starts, and most calls in a batch end there. */
    if (progress->seconds < LONG_JOB_SECONDS && !options->stress) return batch_goes_on(scheduler);
    pthread_mutex_lock(&scheduler->lock);
    narrow_claim(worker);
    if (worker->side_by_side > 1) {
        unlock_and_poll(worker);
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

static void worker_init(worker *worker, scheduler *scheduler, unsigned member, unsigned members) {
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

static void worker_free(worker *worker) {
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

/* Runs the worker's current job. False if it must be run again. */
static bool attempt(worker *worker, double began) {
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
        free_job(scheduler, job);
    else if (worker->has_turn)
        deliver(scheduler, job);
    return !deferred;
}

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
             scheduler->waiting_bytes > most_waiting_bytes(scheduler))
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
    unlock_and_poll(worker);
    const double began = clock_seconds();
    double now = began;
    bool deferred = false;
    while (!deferred && worker->current < worker->end && batch_goes_on(scheduler) &&
           (scheduler->search.group || now - began < 4 * CLAIM_SECONDS)) {
        deferred = !attempt(worker, now);
        worker->current += !deferred;
        now = clock_seconds();
    }
    pthread_mutex_lock(&scheduler->lock);
    scheduler->deferred += deferred;
    if (deferred) scheduler->end_deferred = most_of(scheduler->end_deferred, worker->current + 1);
    give_back(scheduler, worker->current, worker->end);
    publish(worker);
    scheduler->open_claims--;
    announce_change(scheduler);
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
            wait_for_change(&worker);
        else
            break;
    }
    pthread_mutex_unlock(&scheduler->lock);
    worker_free(&worker);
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
        free_job(scheduler, job_at(scheduler, index));
        give_back(scheduler, index, index + 1);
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
        if (scheduler->waiting_bytes > most_waiting_bytes(scheduler)) drop_waiting(scheduler);
        run_phase(scheduler, 1, scheduler->end_deferred);
    }
    drop_waiting(scheduler);
}

void batch_run(run *run, uint64_t count, const breadth_batch *batch, const batch_search *search) {
    scheduler scheduler = {.run = run,
                           .batch = breadth_batch_defaults(),
                           .count = count,
                           .lock = PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP,
                           .changed = PTHREAD_COND_INITIALIZER};
    const size_t first_size = offsetof(breadth_batch, in_turn) + sizeof(bool);
    if (!run_accept(run, &scheduler.batch, sizeof *batch, first_size, batch) || !count) return;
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

void breadth_batch_init(breadth_batch *batch, size_t size) {
    const breadth_batch defaults = breadth_batch_defaults();
    sized_init(batch, size, &defaults);
}
