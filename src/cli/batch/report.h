/* What a job hands over, and who takes it. A job is one input, or one query or case of an input. */
#ifndef BREADTH_CLI_BATCH_REPORT_H
#define BREADTH_CLI_BATCH_REPORT_H

#include "cli/output/summary.h"

/* A query's or a case's job number has its input's above its own, so that numbers rise in the order
 * of the output. Any other job has its input's number. */
enum { PART_BITS = 32 };

/* What some jobs cost, together. */
typedef struct tally {
    double load_seconds, search_seconds;
    uint64_t answers, states, cells;
    uint64_t checked, matched; /* a scenario's lengths */
    uint64_t bytes_written, bytes_read, bytes_sent;
    uint64_t symmetries, most_on_disk; /* the most */
    bool in_set, in_table;
    unsigned threads; /* the most */
    int exit_status;  /* the highest */
} tally;

/* A long report comes in several pieces. Only the last has a tally and a verdict. */
typedef struct report {
    uint64_t job;
    bool is_last;
    tally tally;
    verdict verdict;
    text answer; /* for standard output */
    text notes;  /* for standard error */
} report;

/* Takes reports in order: the collector, or a rank's link to it. One thread at a time calls it. */
typedef struct receiver receiver;
struct receiver {
    /* False if no more are wanted. */
    bool (*put)(receiver *receiver, const report *report);
    /* Time is passing. `doing` is NULL unless only one job is running. */
    void (*tick)(receiver *receiver, const breadth_progress *doing);
};

#endif
