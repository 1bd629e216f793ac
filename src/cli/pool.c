/* Jobs run in shifts. A shift is one parallel region, and lasts until a job runs out of its share
 * of memory. That job is then run alone, and the next shift starts. */
#include "cli/pool.h"

#include <omp.h>
#include <pthread.h>
#include <time.h>

typedef struct pool {
    const jobs *jobs;
    bool is_lone;
    pthread_mutex_t lock; /* guards the feed and all that follows */
    pthread_cond_t changed;
    backlog backlog;
    bool drained;
    uint64_t quota, taken, deferred; /* in this shift */
} pool;

static pool pool_new(const jobs *jobs, feed *feed) {
    return (pool){.jobs = jobs,
                  .lock = PTHREAD_MUTEX_INITIALIZER,
                  .changed = PTHREAD_COND_INITIALIZER,
                  .backlog.feed = feed};
}

bool worker_await_turn(worker *worker) {
    pool *pool = worker->pool;
    const backlog *backlog = &pool->backlog;
    pthread_mutex_lock(&pool->lock);
    while (!pool->is_lone && backlog->oldest->state == ENTRY_RUNNING &&
           backlog->oldest != worker->entry)
        pthread_cond_wait(&pool->changed, &pool->lock);
    worker->has_turn = pool->is_lone || backlog->oldest == worker->entry;
    pthread_mutex_unlock(&pool->lock);
    /* The oldest job is waiting to run alone, and needs the memory that this one holds. */
    worker->gave_way = !worker->has_turn;
    return worker->has_turn;
}

static bool spill(void *context) {
    worker *worker = context;
    if (!worker_await_turn(worker)) return false;
    backlog *backlog = &worker->pool->backlog;
    pthread_mutex_lock(&worker->pool->lock);
    bool wanted = !backlog->closed &&
                  backlog->feed->put(backlog->feed, worker->entry->job, worker->report, false);
    backlog->closed = !wanted;
    pthread_mutex_unlock(&worker->pool->lock);
    worker->report->answer.length = worker->report->notes.length = 0;
    return wanted;
}

bool worker_tick(worker *worker, const breadth_progress *doing) {
    pool *pool = worker->pool;
    /* Warnings should not have to wait for the end of a long search. */
    if (pool->is_lone && worker->report->notes.length && !worker->report->answer.length)
        spill(worker);
    pthread_mutex_lock(&pool->lock);
    feed *feed = pool->backlog.feed;
    if (feed->tick) feed->tick(feed, worker->sharers == 1 ? doing : NULL);
    bool wanted = !pool->backlog.closed;
    pthread_mutex_unlock(&pool->lock);
    return wanted;
}

static breadth_status attempt(worker *worker, entry *entry) {
    entry->report = (report){.answer = {.spill = spill, .context = worker}};
    worker->entry = entry;
    worker->report = &entry->report;
    worker->has_turn = worker->gave_way = false;
    const jobs *jobs = worker->pool->jobs;
    return jobs->run(jobs->context, entry->job, worker);
}

static void wait_briefly(pool *pool) {
    enum { MILLISECOND = 1000000, SECOND = 1000000000 };
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_sec += (until.tv_nsec + MILLISECOND) / SECOND;
    until.tv_nsec = (until.tv_nsec + MILLISECOND) % SECOND;
    pthread_cond_timedwait(&pool->changed, &pool->lock, &until);
}

/* With the lock held. NULL at the end of the shift. */
static entry *take(pool *pool) {
    while (!pool->drained && !pool->deferred && pool->taken < pool->quota) {
        entry *taken = NULL;
        feed_state state = backlog_take(&pool->backlog, &taken);
        pool->taken += state == FEED_JOB;
        pool->drained = state == FEED_END;
        if (state != FEED_LATER) return taken;
        wait_briefly(pool);
    }
    return NULL;
}

static void work(pool *pool, unsigned member, unsigned members) {
    worker worker = {.threads = (pool->jobs->threads + member) / members,
                     .sharers = members,
                     .workspace = breadth_workspace_new(),
                     .pool = pool};
    pthread_mutex_lock(&pool->lock);
    for (entry *entry; (entry = take(pool));) {
        pthread_mutex_unlock(&pool->lock);
        bool cramped = attempt(&worker, entry) == BREADTH_OUT_OF_MEMORY && members > 1;
        pthread_mutex_lock(&pool->lock);
        if (worker.gave_way || (cramped && !worker.has_turn)) {
            report_free(&entry->report);
            entry->state = ENTRY_DEFERRED;
            pool->deferred++;
        } else {
            backlog_finish(&pool->backlog, entry);
        }
        pthread_cond_broadcast(&pool->changed);
    }
    pthread_mutex_unlock(&pool->lock);
    breadth_workspace_free(worker.workspace);
}

static void run_shift(pool *pool, unsigned members) {
    if (members == 1) {
        work(pool, 0, 1);
        return;
    }
    /* With fewer jobs than threads, each job has a team of its own. */
    if (members < pool->jobs->threads) omp_set_max_active_levels(2);
#pragma omp parallel num_threads(members)
    work(pool, (unsigned)omp_get_thread_num(), (unsigned)omp_get_num_threads());
}

static void run_deferred(pool *pool) {
    worker worker = {.threads = pool->jobs->threads, .sharers = 1, .pool = pool};
    for (entry *oldest; !pool->backlog.closed && (oldest = pool->backlog.oldest);) {
        oldest->state = ENTRY_RUNNING;
        attempt(&worker, oldest);
        backlog_finish(&pool->backlog, oldest);
    }
}

void pool_run(const jobs *jobs, feed *feed) {
    enum { TRIAL_JOBS_EACH = 16 };
    pool pool = pool_new(jobs, feed);
    unsigned most =
        jobs->most_at_once < jobs->threads ? (unsigned)jobs->most_at_once : jobs->threads;
    for (unsigned members = most; !pool.drained && !pool.backlog.closed;) {
        pool.quota = members == most ? UINT64_MAX : TRIAL_JOBS_EACH * members;
        pool.taken = pool.deferred = 0;
        run_shift(&pool, members);
        run_deferred(&pool);
        /* While most jobs outgrow their share, fewer run at once, with more threads each. */
        if (!pool.deferred)
            members = 2 * members < most ? 2 * members : most;
        else if (2 * pool.deferred >= pool.taken)
            members = (members + 1) / 2;
    }
    backlog_free(&pool.backlog);
}

breadth_status pool_run_one(const jobs *jobs, uint64_t job, feed *feed) {
    pool pool = pool_new(jobs, feed);
    pool.is_lone = true;
    worker worker = {.threads = jobs->threads, .sharers = 1, .pool = &pool};
    entry entry = {.job = job};
    breadth_status status = attempt(&worker, &entry);
    if (!pool.backlog.closed) feed->put(feed, job, &entry.report, true);
    report_free(&entry.report);
    return status;
}
