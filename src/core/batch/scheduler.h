/* What the parts of the scheduler share. */
#ifndef BREADTH_CORE_BATCH_SCHEDULER_H
#define BREADTH_CORE_BATCH_SCHEDULER_H

#include "core/batch/batch.h"
#include "core/batch/job_ring.h"
#include "core/memory.h"

#include <pthread.h>

enum { MOST_CLAIMED = 256 };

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

static inline breadth_job *job_at(const scheduler *scheduler, uint64_t index) {
    return &job_ring_at(&scheduler->ring, index)->job;
}

static inline bool is_waiting(const scheduler *scheduler, uint64_t index) {
    const job_slot *slot =
        index < scheduler->end_claimed ? job_ring_at(&scheduler->ring, index) : NULL;
    return slot && slot->is_waiting;
}

static inline bool is_closed(const scheduler *scheduler) {
    return atomic_load_explicit(&scheduler->closed, memory_order_relaxed);
}

static inline bool batch_goes_on(const scheduler *scheduler) {
    return run_ok(scheduler->run) && !is_closed(scheduler);
}

static inline bool phase_goes_on(const scheduler *scheduler) {
    return !scheduler->deferred && batch_goes_on(scheduler);
}

#endif
