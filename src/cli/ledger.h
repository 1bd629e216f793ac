/* The feed at the end of the line: gives out the jobs that have no answer yet, writes their
 * reports, and adds up what they cost. */
#ifndef BREADTH_CLI_LEDGER_H
#define BREADTH_CLI_LEDGER_H

#include "cli/feed.h"
#include "cli/sink.h"

typedef struct ledger {
    feed feed;
    sink sink;
    tally tally;
    uint64_t next_job, end_job, done, total;
    size_t runs_passed;
    double next_flush;
    bool mid_answer;
} ledger;

void ledger_init(ledger *ledger);

/* Sets the jobs to give out, which follow all earlier ones. Returns how many need running. */
uint64_t ledger_offer(ledger *ledger, uint64_t first_job, uint64_t count);

/* False after an interruption or a failed write. */
bool ledger_is_open(const ledger *ledger);

/* The work done, in the most telling unit that is known. */
uint64_t tally_work(const tally *tally, const char **unit);

#endif
