/* Works out what a file of answers from an earlier run is still good for. */
#ifndef BREADTH_CLI_BATCH_RESUME_H
#define BREADTH_CLI_BATCH_RESUME_H

#include "cli/output/summary.h"

/* Consecutive jobs whose answers are consecutive lines. */
typedef struct kept_run {
    uint64_t first_job, end_job, first_byte, end_byte;
} kept_run;

typedef struct kept_answers {
    kept_run *runs;
    size_t count, capacity;
} kept_answers;

/* Only reads the file, and keeps no answer whose input has changed. Refuses one with a line that
 * this request could not have written. Counts the kept answers in their groups' totals, unless
 * those are NULL. */
breadth_status resume_scan(kept_answers *kept, const inputs *inputs, const char *fingerprint,
                           totals *totals, breadth_error *error);

#endif
