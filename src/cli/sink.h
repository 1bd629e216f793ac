/* Where answers go, in order, merged with those kept from an earlier run. */
#ifndef BREADTH_CLI_SINK_H
#define BREADTH_CLI_SINK_H

#include "cli/resume.h"

/* A failure sticks. A sink that was never opened only digests what it is given. */
typedef struct sink {
    const char *name;
    int descriptor;
    bool owns_descriptor, may_reach_screen;
    breadth_output *whole; /* takes the place of the descriptor when compressing or filling gaps */
    text pending;
    uint64_t digest;
    kept_answers kept;
    size_t runs_placed;
    bool resuming;     /* the file is still as the earlier run left it */
    double give_up_at; /* on a pipe, once a signal has come */
    breadth_status status;
    breadth_error error;
} sink;

/* Close the sink whether or not this succeeds. */
bool sink_open(sink *sink, const inputs *inputs, const char *fingerprint);
bool sink_write(sink *sink, uint64_t job, const text *answer);
bool sink_flush(sink *sink);
bool sink_close(sink *sink);

#endif
