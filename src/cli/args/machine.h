/* How much of the machine a request gets. */
#ifndef BREADTH_CLI_ARGS_MACHINE_H
#define BREADTH_CLI_ARGS_MACHINE_H

#include "cli/args/request.h"

/* This process's place among those of one job on one machine. */
typedef struct machine_share {
    unsigned processes;
    double cpus; /* from 0 to 1: its part of the CPUs that it may run on */
} machine_share;

/* Fills in request->machine. With no share, the process has the machine to itself. */
breadth_status machine_resolve(request *request, const machine_share *share, breadth_error *error);

/* No more threads than there are CPUs, except under stress. */
unsigned machine_clamp_threads(const breadth_options *machine, unsigned threads);

#endif
