/* Where every report ends up: its answer is written, its notes are shown, and its figures summed.
 */
#ifndef BREADTH_CLI_BATCH_COLLECTOR_H
#define BREADTH_CLI_BATCH_COLLECTOR_H

#include "cli/batch/report.h"
#include "cli/batch/writer.h"

typedef struct collector {
    receiver receiver;
    writer writer;
    tally tally;
    const inputs *inputs; /* NULL unless opened */
    totals *totals;       /* with --summary: for each group of inputs */
    uint64_t done, total; /* of the jobs last expected */
    size_t runs_passed;   /* of the kept answers */
    bool mid_answer;
} collector;

/* One that is not opened only digests the answers and shows no progress, so several can work at
 * once. */
void collector_init(collector *collector);

/* Failures are the writer's. Close the collector whether or not this succeeds. */
bool collector_open(collector *collector, const inputs *inputs, const char *fingerprint);

/* Finishes the answers and writes the summary. */
void collector_close(collector *collector);

/* Of `count` jobs that follow all earlier ones, lists those with no answer yet. False if there are
 * none, or the collector has closed. */
bool collector_expect(collector *collector, uint64_t first_job, uint64_t count, number_list *jobs);

/* False after an interruption or a failed write. */
bool collector_is_open(const collector *collector);

/* The work done, in the most telling unit that is known. */
uint64_t tally_work(const tally *tally, const char **unit);

#endif
