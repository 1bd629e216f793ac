/* --summary: what the answers of each group of inputs come to. The sums are exact, so the order in
 * which answers arrive does not matter. */
#ifndef BREADTH_CLI_OUTPUT_SUMMARY_H
#define BREADTH_CLI_OUTPUT_SUMMARY_H

#include "cli/args/inputs.h"

/* What a summary needs of one answer. The counts are 0 where the answer has none. */
typedef struct verdict {
    bool failed, found;
    uint64_t steps, states, depth;
} verdict;

typedef struct totals {
    uint64_t runs, found, failed;
} totals;

void totals_count(totals *totals, const verdict *verdict);

/* Prints a row for each group's totals. */
breadth_status summary_write(const inputs *inputs, const totals *totals, breadth_error *error);

#endif
