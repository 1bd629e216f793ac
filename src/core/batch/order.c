#include "core/batch/order.h"

#include "core/result.h"

#include <time.h>

enum { MOST_WAITING_BYTES = 16 << 20 };

/* About what it costs to sleep and be woken. */
static const double SPIN_SECONDS = 50e-6;

void order_unlock_and_poll(const worker *worker) {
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

void order_announce_change(scheduler *scheduler) {
    atomic_fetch_add_explicit(&scheduler->changes, 1, memory_order_relaxed);
    pthread_cond_broadcast(&scheduler->changed);
}

void order_wait_for_change(const worker *worker) {
    enum { WAKE_NANOSECONDS = 20000000, SECOND = 1000000000 };
    scheduler *scheduler = worker->scheduler;
    const unsigned before = changes_so_far(scheduler);
    order_unlock_and_poll(worker);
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

uint64_t order_most_waiting_bytes(const scheduler *scheduler) {
    return least_of(MOST_WAITING_BYTES, scheduler->memory / 8);
}

void order_free_job(const scheduler *scheduler, breadth_job *job) {
    if (scheduler->batch.free_data) scheduler->batch.free_data(job->data, scheduler->batch.context);
    breadth_result_free(job->result);
    memory_free(NULL, job->error);
}

void order_deliver(scheduler *scheduler, breadth_job *job) {
    const breadth_batch *batch = &scheduler->batch;
    breadth_job shown = *job;
    breadth_error no_room;
    if (job->status && !job->error) strcpy((shown.error = &no_room)->message, "ran out of memory");
    if (batch->deliver && !is_closed(scheduler) && !batch->deliver(&shown, batch->context))
        atomic_store_explicit(&scheduler->closed, true, memory_order_relaxed);
    order_free_job(scheduler, job);
}

/* With the lock held: all before `end` have been delivered. */
static void advance_oldest(scheduler *scheduler, uint64_t end) {
    job_ring_release(&scheduler->ring, scheduler->oldest, end);
    scheduler->oldest = end;
    order_announce_change(scheduler);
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
        order_unlock_and_poll(worker);
        for (uint64_t index = first; index < end; index++)
            order_deliver(scheduler, job_at(scheduler, index));
        pthread_mutex_lock(&scheduler->lock);
        scheduler->delivering = false;
        scheduler->waiting_bytes -= bytes;
        advance_oldest(scheduler, end);
    }
}

void order_publish(worker *worker) {
    scheduler *scheduler = worker->scheduler;
    if (worker->has_turn) advance_oldest(scheduler, worker->first = worker->current);
    for (; worker->first < worker->current; worker->first++) {
        job_ring_at(&scheduler->ring, worker->first)->is_waiting = true;
        scheduler->waiting_bytes += bytes_of(job_at(scheduler, worker->first));
    }
    deliver_waiting(worker);
}

void order_give_back(scheduler *scheduler, uint64_t first, uint64_t end) {
    if (first >= end) return;
    job_ring_release(&scheduler->ring, first, end);
    scheduler->first_unclaimed = least_of(scheduler->first_unclaimed, first);
    order_announce_change(scheduler);
}

void order_narrow_claim(worker *worker) {
    if (!worker->scheduler->search.group) {
        order_give_back(worker->scheduler, worker->current + 1, worker->end);
        worker->end = worker->current + 1;
    }
    order_publish(worker);
}

bool breadth_job_await_turn(breadth_job *job) {
    worker *worker = ((job_slot *)job)->worker;
    scheduler *scheduler = worker->scheduler;
    if (!worker->has_turn && !worker->awaited_turn) {
        pthread_mutex_lock(&scheduler->lock);
        order_narrow_claim(worker);
        /* A phase that is ending will not claim the oldest job, so this one must end too. */
        while (scheduler->oldest < job->index && !is_closed(scheduler) &&
               (phase_goes_on(scheduler) || job_ring_at(&scheduler->ring, scheduler->oldest)))
            order_wait_for_change(worker);
        worker->has_turn = scheduler->oldest == job->index;
        pthread_mutex_unlock(&scheduler->lock);
    }
    worker->awaited_turn = true;
    return worker->has_turn && !is_closed(scheduler);
}
