/* Jobs wait in a ring, from the oldest that is not yet delivered. A worker claims a few consecutive
 * ones at a time, so that short jobs seldom meet at the lock, and whoever finishes the oldest
 * delivers all that are ready.
 *
 * A phase runs jobs on a fixed number of workers, until one runs out of its share of memory. Such
 * jobs are deferred: they run alone once the others have stopped, and then the next phase begins.
 */
#include "core/batch.h"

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
    MOST_IN_RING = 1 << 15,
    MOST_WAITING_BYTES = 16 << 20,
    /* After a deferral, a phase of this many jobs a worker tests whether more could run at once. */
    TRIAL_JOBS = 16
};

static const double CLAIM_SECONDS = 200e-6;

typedef enum job_state { UNCLAIMED, RUNNING, DONE, DEFERRED } job_state;

typedef struct entry {
    breadth_job job; /* first, so that a job leads to its entry */
    job_state state;
    struct worker *worker;
} entry;

typedef struct scheduler {
    run *run;
    breadth_batch batch;
    batch_search search;
    uint64_t count, memory;
    double deadline; /* 0 for none */
    unsigned threads;
    entry *ring;
    char *data;
    uint64_t ring_size; /* a power of two */

    pthread_mutex_t lock; /* guards the entries' states and all that follows */
    pthread_cond_t changed;
    uint64_t oldest, first_unclaimed, end_claimed, waiting_bytes;
    uint64_t quota, claimed, deferred; /* in this phase */
    unsigned busy_workers;
    bool delivering;
    atomic_bool closed; /* relaxed: it only hurries jobs, whose results are then dropped */
} scheduler;

typedef struct worker {
    scheduler *scheduler;
    bool is_caller;
    unsigned side_by_side;
    breadth_options options;
    breadth_error error;
    void *local, *scratch;
    /* Of its claim: those from `first` are unpublished, and those after `current` not begun. */
    uint64_t first, current, end;
    bool has_turn, gave_way;
} worker;

static entry *entry_at(const scheduler *scheduler, uint64_t index) {
    return &scheduler->ring[index & (scheduler->ring_size - 1)];
}

static bool is_closed(const scheduler *scheduler) {
    return atomic_load_explicit(&scheduler->closed, memory_order_relaxed);
}

static uint64_t bytes_of(const breadth_job *job) {
    const breadth_result *result = job->result;
    return job->held_bytes + (result ? memory_size(result->levels) + result->detail_bytes : 0);
}

static void free_job(const scheduler *scheduler, breadth_job *job) {
    if (scheduler->batch.free_data) scheduler->batch.free_data(job->data, scheduler->batch.context);
    breadth_result_free(job->result);
    memory_free(NULL, job->error);
}

static bool may_go_on(const worker *worker) {
    run *run = worker->scheduler->run;
    return (worker->is_caller ? run_poll(run) : run_ok(run)) && !is_closed(worker->scheduler);
}

/* With the lock held. The calling thread wakes now and then, since only it can report progress. */
static void wait_for_change(const worker *worker) {
    enum { WAKE_NANOSECONDS = 20000000, SECOND = 1000000000 };
    scheduler *scheduler = worker->scheduler;
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_sec += (until.tv_nsec + WAKE_NANOSECONDS) / SECOND;
    until.tv_nsec = (until.tv_nsec + WAKE_NANOSECONDS) % SECOND;
    if (pthread_cond_timedwait(&scheduler->changed, &scheduler->lock, &until) == 0) return;
    pthread_mutex_unlock(&scheduler->lock);
    may_go_on(worker);
    pthread_mutex_lock(&scheduler->lock);
}

static void deliver(scheduler *scheduler, breadth_job job) {
    const breadth_batch *batch = &scheduler->batch;
    breadth_error no_room;
    if (job.status && !job.error) strcpy((job.error = &no_room)->message, "ran out of memory");
    if (batch->deliver && !is_closed(scheduler) && !batch->deliver(&job, batch->context))
        atomic_store_explicit(&scheduler->closed, true, memory_order_relaxed);
}

/* With the lock held, which it drops for the callbacks. */
static void deliver_ready(scheduler *scheduler) {
    while (!scheduler->delivering) {
        uint64_t end = scheduler->oldest, bytes = 0;
        while (end < scheduler->end_claimed && entry_at(scheduler, end)->state == DONE)
            bytes += bytes_of(&entry_at(scheduler, end++)->job);
        const uint64_t first = scheduler->oldest;
        if (end == first) return;
        scheduler->delivering = true;
        pthread_mutex_unlock(&scheduler->lock);
        for (uint64_t index = first; index < end; index++) {
            deliver(scheduler, entry_at(scheduler, index)->job);
            free_job(scheduler, &entry_at(scheduler, index)->job);
        }
        pthread_mutex_lock(&scheduler->lock);
        for (; scheduler->oldest < end; scheduler->oldest++)
            entry_at(scheduler, scheduler->oldest)->state = UNCLAIMED;
        scheduler->waiting_bytes -= bytes;
        scheduler->delivering = false;
        pthread_cond_broadcast(&scheduler->changed);
    }
}

/* With the lock held: makes the worker's finished jobs known. */
static void publish(worker *worker) {
    scheduler *scheduler = worker->scheduler;
    for (; worker->first < worker->current; worker->first++) {
        entry *entry = entry_at(scheduler, worker->first);
        entry->state = DONE;
        scheduler->waiting_bytes += bytes_of(&entry->job);
    }
    deliver_ready(scheduler);
}

/* With the lock held: lets others have the worker's jobs from `first` on. */
static void give_back(worker *worker, uint64_t first) {
    scheduler *scheduler = worker->scheduler;
    if (first >= worker->end) return;
    scheduler->first_unclaimed = least_of(scheduler->first_unclaimed, first);
    while (worker->end > first) entry_at(scheduler, --worker->end)->state = UNCLAIMED;
    pthread_cond_broadcast(&scheduler->changed);
}

static bool phase_goes_on(const scheduler *scheduler) {
    return !scheduler->deferred && run_ok(scheduler->run) && !is_closed(scheduler);
}

bool breadth_job_await_turn(breadth_job *job) {
    worker *worker = ((entry *)job)->worker;
    scheduler *scheduler = worker->scheduler;
    pthread_mutex_lock(&scheduler->lock);
    if (!scheduler->search.group) give_back(worker, job->index + 1);
    publish(worker);
    /* An earlier job that no one is running needs the memory that this one holds. */
    while (scheduler->oldest < job->index && !is_closed(scheduler) &&
           (phase_goes_on(scheduler) || scheduler->delivering ||
            entry_at(scheduler, scheduler->oldest)->state == RUNNING))
        wait_for_change(worker);
    worker->has_turn = scheduler->oldest == job->index && !is_closed(scheduler);
    pthread_mutex_unlock(&scheduler->lock);
    worker->gave_way = !worker->has_turn;
    return worker->has_turn;
}

static bool on_progress(const breadth_progress *progress, void *context) {
    const worker *worker = context;
    if (worker->side_by_side == 1) worker->scheduler->run->progress = *progress;
    return may_go_on(worker);
}

static void on_warning(const char *message, void *context) {
    const worker *worker = context;
    const breadth_batch *batch = &worker->scheduler->batch;
    if (batch->on_warning)
        batch->on_warning(&entry_at(worker->scheduler, worker->current)->job, message,
                          batch->context);
}

static worker worker_new(scheduler *scheduler, unsigned member, unsigned members) {
    worker made = {scheduler, member == 0, members, .options = scheduler->run->options};
    const uint64_t common = scheduler->search.problem_bytes, limit = scheduler->memory;
    made.options.threads = (scheduler->threads + member) / members;
    made.options.max_memory = common < limit ? common + divide_up(limit - common, members) : limit;
    made.options.on_progress = on_progress;
    made.options.on_warning = on_warning;
    made.options.on_level = NULL;
    return made;
}

static void worker_free(worker *worker) {
    const scheduler *scheduler = worker->scheduler;
    if (worker->scratch) scheduler->search.free_scratch(worker->scratch);
    if (worker->local && scheduler->batch.free_local)
        scheduler->batch.free_local(worker->local, scheduler->batch.context);
}

static void search(worker *worker, breadth_job *job, double now) {
    const scheduler *scheduler = worker->scheduler;
    if (scheduler->deadline > 0 && now >= scheduler->deadline) {
        run late;
        run_begin(&late, &worker->options, job->error);
        run_fail_of_time(&late);
        job->status = run_status(&late);
    } else {
        scheduler->search.search(scheduler->search.context, job, &worker->scratch);
        job->search_seconds = clock_seconds() - now;
    }
}

/* A message is kept only for a failure, and outside the limit, which may be what has failed. */
static breadth_error *copy_of(const breadth_error *error) {
    run unlimited;
    run_begin(&unlimited, NULL, NULL);
    breadth_error *copy = memory_alloc(&unlimited, 1, sizeof *copy);
    if (copy) *copy = *error;
    return copy;
}

/* Runs the worker's current job. False if it must be run again. */
static bool attempt(worker *worker, double now) {
    const scheduler *scheduler = worker->scheduler;
    const breadth_batch *batch = &scheduler->batch;
    entry *entry = entry_at(scheduler, worker->current);
    breadth_job *job = &entry->job;
    char *data = scheduler->data + (size_t)(entry - scheduler->ring) * batch->data_size;
    *job = (breadth_job){worker->current,         worker->side_by_side,
                         &worker->options,        &worker->local,
                         .error = &worker->error, .data = memset(data, 0, batch->data_size)};
    entry->worker = worker;
    worker->options.context = worker;
    worker->has_turn = worker->gave_way = false;
    /* Zero would mean no limit. */
    if (scheduler->deadline > 0)
        worker->options.timeout_seconds =
            now < scheduler->deadline ? scheduler->deadline - now : 1e-9;
    const bool may_defer = worker->side_by_side > 1;
    if (scheduler->search.search) search(worker, job, now);
    if (batch->work && !worker->gave_way && !(may_defer && job->status == BREADTH_OUT_OF_MEMORY))
        batch->work(job, batch->context);
    job->error = job->status ? copy_of(&worker->error) : NULL;
    job->options = NULL;
    job->local = NULL;
    if (!worker->gave_way &&
        !(may_defer && job->status == BREADTH_OUT_OF_MEMORY && !worker->has_turn))
        return true;
    free_job(scheduler, job);
    return false;
}

/* With the lock held. False at the end of the phase. */
static bool claim(worker *worker, uint64_t wanted) {
    scheduler *scheduler = worker->scheduler;
    const uint64_t most_waiting = least_of(MOST_WAITING_BYTES, scheduler->memory / 8);
    for (; phase_goes_on(scheduler); wait_for_change(worker)) {
        uint64_t first = most_of(scheduler->first_unclaimed, scheduler->oldest);
        while (first < scheduler->end_claimed && entry_at(scheduler, first)->state != UNCLAIMED)
            first++;
        scheduler->first_unclaimed = first;
        /* Jobs that were given back are always taken, since others may be waiting for them. */
        const bool is_new = first == scheduler->end_claimed;
        if (is_new && (first == scheduler->count || scheduler->claimed >= scheduler->quota))
            return false;
        const uint64_t group = scheduler->search.group;
        uint64_t end =
            first + least_of(group ? group - first % group : wanted, scheduler->count - first);
        if (is_new && (end - scheduler->oldest > scheduler->ring_size ||
                       scheduler->waiting_bytes > most_waiting))
            continue;
        if (!is_new) end = least_of(end, scheduler->end_claimed);
        worker->first = worker->current = worker->end = first;
        for (; worker->end < end && entry_at(scheduler, worker->end)->state == UNCLAIMED;
             worker->end++)
            entry_at(scheduler, worker->end)->state = RUNNING;
        scheduler->claimed += worker->end - first;
        scheduler->end_claimed = most_of(scheduler->end_claimed, worker->end);
        return true;
    }
    return false;
}

/* Runs the claim, or as much as is soon done. Enters and leaves with the lock held, and returns how
 * many jobs to claim next. */
static uint64_t run_claim(worker *worker, uint64_t wanted) {
    scheduler *scheduler = worker->scheduler;
    if (worker->is_caller && worker->side_by_side > 1)
        scheduler->run->progress.share_done = (double)scheduler->oldest / (double)scheduler->count;
    pthread_mutex_unlock(&scheduler->lock);
    const double began = clock_seconds();
    double now = began;
    bool deferred = false;
    while (worker->current < worker->end && may_go_on(worker) &&
           (scheduler->search.group || now - began < 4 * CLAIM_SECONDS)) {
        deferred = !attempt(worker, now);
        if (deferred) break;
        worker->current++;
        now = clock_seconds();
    }
    pthread_mutex_lock(&scheduler->lock);
    give_back(worker, worker->current + deferred);
    if (deferred) entry_at(scheduler, worker->current)->state = DEFERRED;
    scheduler->deferred += deferred;
    publish(worker);
    pthread_cond_broadcast(&scheduler->changed);
    if (now - began < CLAIM_SECONDS) return least_of(2 * wanted, MOST_CLAIMED);
    return divide_up(wanted, 2);
}

static void run_worker(void *context, unsigned member, unsigned members) {
    scheduler *scheduler = context;
    worker worker = worker_new(scheduler, member, members);
    /* With fewer jobs than threads, each job has a team of its own. */
    if (members > 1 && worker.options.threads > 1)
        omp_set_max_active_levels(omp_get_active_level() + 1);
    const uint64_t most = most_of(1, scheduler->ring_size / 4 / members);
    pthread_mutex_lock(&scheduler->lock);
    scheduler->busy_workers++;
    for (uint64_t wanted = 1; claim(&worker, least_of(wanted, most));)
        wanted = run_claim(&worker, wanted);
    scheduler->busy_workers--;
    pthread_cond_broadcast(&scheduler->changed);
    while (worker.is_caller && scheduler->busy_workers) wait_for_change(&worker);
    pthread_mutex_unlock(&scheduler->lock);
    worker_free(&worker);
}

/* Between phases, so there is no one to wait for. */
static void run_deferred(scheduler *scheduler) {
    for (uint64_t left = scheduler->deferred;
         left && run_ok(scheduler->run) && !is_closed(scheduler);) {
        worker worker = worker_new(scheduler, 0, 1);
        worker.first = worker.current = scheduler->oldest;
        left -= entry_at(scheduler, worker.first)->state == DEFERRED;
        worker.current += attempt(&worker, clock_seconds());
        pthread_mutex_lock(&scheduler->lock);
        publish(&worker);
        pthread_mutex_unlock(&scheduler->lock);
        worker_free(&worker);
    }
}

static void run_phases(scheduler *scheduler) {
    run *run = scheduler->run;
    const uint64_t claims = divide_up(scheduler->count, most_of(scheduler->search.group, 1));
    const bool in_turn = scheduler->batch.in_turn || scheduler->count <= FEW_JOBS;
    const unsigned most = in_turn ? 1 : (unsigned)least_of(claims, scheduler->threads);
    for (unsigned members = most;
         scheduler->oldest < scheduler->count && run_ok(run) && !is_closed(scheduler);) {
        scheduler->quota = members == most ? UINT64_MAX : TRIAL_JOBS * members;
        scheduler->claimed = scheduler->deferred = 0;
        team_run(run, members, run_worker, scheduler);
        run_deferred(scheduler);
        if (!scheduler->deferred)
            members = (unsigned)least_of(2 * members, most);
        else if (2 * scheduler->deferred >= scheduler->claimed)
            members = (members + 1) / 2;
    }
    for (uint64_t index = scheduler->oldest; index < scheduler->end_claimed; index++)
        if (entry_at(scheduler, index)->state == DONE)
            free_job(scheduler, &entry_at(scheduler, index)->job);
}

static uint64_t ring_size_for(const scheduler *scheduler) {
    const uint64_t each = sizeof(entry) + scheduler->batch.data_size;
    const uint64_t least = 2 * most_of(scheduler->search.group, 1) * scheduler->threads;
    const uint64_t affordable = least_of(MOST_IN_RING, scheduler->memory / 64 / each);
    uint64_t size = 1;
    while (size < least_of(scheduler->count, most_of(least, affordable))) size *= 2;
    return size;
}

void batch_run(run *run, uint64_t count, const breadth_batch *batch, const batch_search *search) {
    scheduler scheduler = {.run = run,
                           .batch = breadth_batch_defaults(),
                           .count = count,
                           .lock = PTHREAD_MUTEX_INITIALIZER,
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
    scheduler.ring_size = ring_size_for(&scheduler);
    scheduler.ring = memory_zeroed(run, scheduler.ring_size, sizeof(entry));
    scheduler.data = memory_alloc(run, scheduler.ring_size, scheduler.batch.data_size);
    if (scheduler.ring && scheduler.data) run_phases(&scheduler);
    memory_free(run, scheduler.ring);
    memory_free(run, scheduler.data);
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
