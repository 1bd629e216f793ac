/* What the scheduler, a thread of the leader, and the worker on each rank say to each other.
 *
 * A worker runs a range of consecutive jobs as one batch, and sends their reports as they gather.
 * It waits for a reply to every message. By holding its replies back, the scheduler keeps ranks
 * that are far ahead from filling its memory. */
#ifndef BREADTH_MPI_MESSAGES_H
#define BREADTH_MPI_MESSAGES_H

#include "cli/batch/report.h"

enum { TO_SCHEDULER = 1, TO_WORKER = 2 };

typedef enum call_kind {
    CALL_REPORTS, /* more will follow from this range */
    CALL_DONE,    /* the range is done, if there was one, and another is wanted */
    CALL_LEAVE    /* the same, but no more is wanted */
} call_kind;

/* From a worker. Reports follow it, each as its struct, then its answer, then its notes. */
typedef struct call {
    call_kind kind;
    uint64_t wanted; /* jobs */
} call;

typedef struct reply {
    bool is_open;          /* false: no more reports are wanted, or there are no more jobs */
    uint64_t first, count; /* after CALL_DONE: the next range */
} reply;

#endif
