/* Runs jobs side by side, within one limit of threads and memory, and keeps their order. */
#ifndef BREADTH_CLI_POOL_H
#define BREADTH_CLI_POOL_H

#include "cli/backlog.h"

#include <breadth/grid.h>

/* What a job is given to work with. */
typedef struct worker {
    unsigned threads;
    unsigned sharers; /* of the memory limit, this job included */
    breadth_workspace *workspace;
    report *report;
    struct pool *pool;
    entry *entry;
    bool has_turn, gave_way;
} worker;

typedef struct jobs {
    /* Returns how the job ended. One that ran out of memory while sharing is run again, alone. */
    breadth_status (*run)(void *context, uint64_t job, worker *worker);
    void *context;
    unsigned threads;
    uint64_t most_at_once;
} jobs;

/* Runs all the jobs that the feed gives. */
void pool_run(const jobs *jobs, feed *feed);

/* Runs one job that did not come from the feed, with every thread, and reports it there. */
breadth_status pool_run_one(const jobs *jobs, uint64_t job, feed *feed);

/* Waits until all earlier jobs have reported. If false, the job must end with nothing written. */
bool worker_await_turn(worker *worker);

/* Passes progress on. False if the job's report is no longer wanted. */
bool worker_tick(worker *worker, const breadth_progress *doing);

#endif
