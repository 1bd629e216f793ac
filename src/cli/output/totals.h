/* What some answers come to. The sums are exact, so the order of the answers does not matter. */
#ifndef BREADTH_CLI_OUTPUT_TOTALS_H
#define BREADTH_CLI_OUTPUT_TOTALS_H

#include <breadth/base.h>

/* What a summary needs of one answer. The counts are 0 where the answer has none. */
typedef struct verdict {
    bool failed, found;
    uint64_t steps, states, depth;
} verdict;

__extension__ typedef unsigned __int128 wide_sum;

typedef struct totals {
    uint64_t runs, found, failed;
    wide_sum steps, squared_steps; /* of those found */
    wide_sum states, depth;        /* of those that did not fail */
} totals;

/* Each is NAN where too few answers bear on it. A run that failed says nothing either way, so it
 * counts in none. */
typedef struct estimates {
    double share, share_low, share_high; /* found, with Wilson's 95% interval */
    double mean_steps, sd_steps;
    double mean_states, mean_depth;
} estimates;

void totals_count(totals *totals, const verdict *verdict);
estimates totals_estimate(const totals *totals);

#endif
