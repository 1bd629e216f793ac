/* The side of each rank that runs the jobs which the scheduler gives it. */
#ifndef BREADTH_MPI_WORKER_H
#define BREADTH_MPI_WORKER_H

#include "cli/batch/runner.h"

/* Runs jobs, as run_jobs() does, until there are no more. With no session, it only leaves. */
void worker_run(const session *session, problem *problem);

#endif
