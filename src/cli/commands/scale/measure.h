/* Times a workload at each thread count. */
#ifndef BREADTH_CLI_COMMANDS_SCALE_MEASURE_H
#define BREADTH_CLI_COMMANDS_SCALE_MEASURE_H

#include "cli/commands/scale/workload.h"

/* What each run is timed for. A batch's load and search are sums over its inputs. */
enum { WHOLE_TIME, LOAD_TIME, SEARCH_TIME, COPIES_TIME, TIME_KINDS };

typedef struct scale_point {
    unsigned threads, threads_used;
    workload *workload; /* while it is measured */
    text input;         /* the workload's name, which differs by point under --weak */
    uint64_t work;
    double growth;               /* of the work, since the first point */
    double *samples[TIME_KINDS]; /* in the order of the runs */
    double medians[TIME_KINDS];
    double least, most; /* whole times */
    /* Against the first point. The last two may be NAN. */
    double speedup, efficiency, ceiling, serial_fraction;
} scale_point;

/* One workload at each thread count, fewest first. */
typedef struct scale_series {
    text name;
    const char *unit;
    bool is_batch;
    double other_load; /* the CPUs that other programs kept busy meanwhile, or NAN */
    size_t repeats, count;
    scale_point points[MOST_THREAD_COUNTS];
    double *storage;
} scale_series;

/* The points have their threads and workloads. The ceiling is that of copies of `reference`. Says
 * what went wrong, and returns an exit status. */
int series_measure(scale_series *series, workload *reference, const request *request);
void series_free(scale_series *series);

#endif
