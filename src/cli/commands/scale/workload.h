/* Something to time, made ready to run again and again. */
#ifndef BREADTH_CLI_COMMANDS_SCALE_WORKLOAD_H
#define BREADTH_CLI_COMMANDS_SCALE_WORKLOAD_H

#include "cli/batch/report.h"
#include "cli/problems/problem.h"

/* It points into itself, so it must not move. */
typedef struct workload {
    request request;
    inputs inputs;
    text name;
    text specs;     /* if they have been grown: back to back, each with its NUL */
    double cells;   /* of the generated grids, for one seed */
    bool is_loaded; /* once for all runs, as anything but a batch is */
    problem problem;
} workload;

typedef struct timing {
    double seconds;
    tally tally;
    uint64_t digest; /* of the answers */
} timing;

/* Borrows from the inputs and their request. Generated grids get `growth` times their area. Free
 * the workload whether or not this succeeds. */
breadth_status workload_init(workload *workload, const inputs *inputs, double growth,
                             breadth_error *error);
void workload_free(workload *workload);

/* These say what went wrong, and return an exit status. */
int workload_load(workload *workload);
int workload_run(workload *workload, unsigned threads, timing *timing);

/* The mean time of so many runs side by side, each with one thread and its share of the memory.
 * NAN if they could not all be made. */
double workload_run_copies(const workload *workload, unsigned copies);

#endif
