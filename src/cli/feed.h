/* Numbered jobs come from a feed, and their reports go back to it in the same order. The pool of
 * threads knows no more than this, so a feed may be a file of answers or another process. */
#ifndef BREADTH_CLI_FEED_H
#define BREADTH_CLI_FEED_H

#include "cli/text.h"

/* What some jobs came to, together. */
typedef struct tally {
    double load_seconds, search_seconds;
    uint64_t answers, states, cells;
    unsigned threads; /* the most */
    int exit_status;  /* the highest */
} tally;

typedef struct report {
    text answer; /* for standard output */
    text notes;  /* for standard error */
    tally tally;
} report;

typedef enum feed_state { FEED_JOB, FEED_LATER, FEED_END } feed_state;

/* Called by one thread at a time. */
typedef struct feed feed;
struct feed {
    feed_state (*next)(feed *feed, uint64_t *job);
    /* The oldest open job's report, or a part of it. False if no more are wanted. */
    bool (*put)(feed *feed, uint64_t job, const report *report, bool is_last_part);
    /* Optional: time is passing. `doing` is NULL unless only one job is running. */
    void (*tick)(feed *feed, const breadth_progress *doing);
};

/* A query's job number has its input's above its own, so that numbers rise in output order. */
enum { QUERY_BITS = 32 };

#endif
