/* Waiting on a pipe without going deaf to the timeout or to cancellation. */
#ifndef BREADTH_IO_WAIT_H
#define BREADTH_IO_WAIT_H

#include "core/run.h"

#include <errno.h>
#include <poll.h>

enum { WAIT_MILLISECONDS = 20 };

/* False if the run must stop. A fault in the descriptor is left for the read or write to report. */
static inline bool wait_until_ready(run *run, int descriptor, short event) {
    struct pollfd request = {.fd = descriptor, .events = event};
    while (run_poll(run)) {
        int ready = poll(&request, 1, WAIT_MILLISECONDS);
        if (ready > 0 || (ready < 0 && errno != EINTR)) return true;
    }
    return false;
}

static inline bool worth_retrying(int error_number) {
    return error_number == EINTR || error_number == EAGAIN;
}

#endif
