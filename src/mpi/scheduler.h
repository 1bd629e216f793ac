/* Gives jobs to ranks as they come free, and puts their reports in order. */
#ifndef BREADTH_MPI_SCHEDULER_H
#define BREADTH_MPI_SCHEDULER_H

#include "cli/batch/report.h"

/* Returns when the worker of every rank has left. */
void scheduler_run(const number_list *jobs, receiver *receiver);

#endif
