/* Jobs are dealt to ranks as they come free. The dealer, a thread of the leader, stands between
 * the real feed and a hand on every rank; each hand is the feed of its rank's pool of threads. */
#ifndef BREADTH_MPI_DEAL_H
#define BREADTH_MPI_DEAL_H

#include "cli/pool.h"

enum { TO_DEALER = 1, TO_HAND = 2, MOST_DEALT = 256 };

typedef enum call_kind {
    CALL_WANT, /* answered by a deal */
    CALL_PART, /* answered by an empty deal once it is written, so that parts cannot pile up */
    CALL_DONE,
    CALL_LEAVE
} call_kind;

/* From a hand. A report is that of its oldest open job; its answer and its notes follow. */
typedef struct call {
    call_kind kind;
    uint64_t wanted;
    size_t answer_length;
    bool answer_failed;
    tally tally;
} call;

typedef struct deal {
    feed_state state;
    uint64_t count;
    uint64_t jobs[MOST_DEALT]; /* only `count` are sent */
} deal;

/* Returns when every hand has left. */
void dealer_run(feed *feed, uint64_t job_count);

/* Runs jobs until the dealer has no more, holding at most so many. With NULL, only leaves. */
void hand_run(const jobs *jobs, uint64_t most_held);

#endif
