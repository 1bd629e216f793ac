/* Runs one job at a time, within its share of the machine. */
#ifndef BREADTH_CORE_BATCH_WORKER_H
#define BREADTH_CORE_BATCH_WORKER_H

#include "core/batch/scheduler.h"

void worker_init(worker *worker, scheduler *scheduler, unsigned member, unsigned members);

void batch_worker_free(worker *worker);

/* Runs the worker's current job. False if it must be run again. */
bool worker_attempt(worker *worker, double began);

#endif
