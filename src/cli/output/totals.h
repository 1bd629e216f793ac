/* What some answers come to. Counts are summed exactly, so the order of the answers does not
 * matter. */
#ifndef BREADTH_CLI_OUTPUT_TOTALS_H
#define BREADTH_CLI_OUTPUT_TOTALS_H

#include <breadth/base.h>

/* What a summary needs of one answer. The counts are 0 where the answer has none. */
typedef struct verdict {
    bool failed, found, blocked;
    uint64_t steps, states, depth;
    double measure; /* a cost or a tortuosity, or NAN */
} verdict;

__extension__ typedef unsigned __int128 wide_sum;

typedef struct exact_sums {
    wide_sum values, squares;
} exact_sums;

/* By Welford's method. */
typedef struct running_mean {
    uint64_t count;
    long double mean, squared_deviations;
} running_mean;

typedef struct totals {
    uint64_t runs, found, failed, blocked;
    exact_sums steps;         /* of those found */
    exact_sums states, depth; /* of those that neither failed nor were blocked */
    running_mean measure;
} totals;

/* With the sample's standard deviation, and the mean's standard error. */
typedef struct average {
    double mean, sd, se;
} average;

/* Each is NAN where too few answers bear on it. A run that failed says nothing either way, so it
 * counts in none. One that is blocked has no path, and counts in no average. */
typedef struct estimates {
    double share, share_low, share_high; /* found, with Wilson's 95% interval */
    average steps, states, depth, measure;
} estimates;

void totals_count(totals *totals, const verdict *verdict);
estimates totals_estimate(const totals *totals);

#endif
