/* Delivers jobs in order. If all before its claim are delivered, a worker "has the turn", and
 * delivers each job as it ends. Otherwise its finished jobs wait in a ring, and whoever finishes
 * the oldest delivers all that are ready. */
#ifndef BREADTH_CORE_BATCH_ORDER_H
#define BREADTH_CORE_BATCH_ORDER_H

#include "core/batch/scheduler.h"

/* Only the calling thread may report progress, so it does so whenever it lets go of the lock. */
void order_unlock_and_poll(const worker *worker);

void order_announce_change(scheduler *scheduler);

/* With the lock held. It also returns now and then, since a cancellation is not announced. */
void order_wait_for_change(const worker *worker);

uint64_t order_most_waiting_bytes(const scheduler *scheduler);

void order_free_job(const scheduler *scheduler, breadth_job *job);

void order_deliver(scheduler *scheduler, breadth_job *job);

/* With the lock held: tells the others of the worker's finished jobs. */
void order_publish(worker *worker);

/* With the lock held: lets others claim these jobs. */
void order_give_back(scheduler *scheduler, uint64_t first, uint64_t end);

/* With the lock held: the current job will take a while, so the rest of its claim need not wait. */
void order_narrow_claim(worker *worker);

#endif
