/* Writes the answers, in order, merged with those kept from an earlier run. */
#ifndef BREADTH_CLI_BATCH_WRITER_H
#define BREADTH_CLI_BATCH_WRITER_H

#include "cli/batch/resume.h"

/* A failure sticks. A writer that is zeroed and never opened only digests what it is given. */
typedef struct writer {
    const char *name;
    breadth_output *output;
    bool has_file, may_reach_screen;
    int file; /* a regular file that is written line by line, and locked */
    uint64_t digest;
    kept_answers kept;
    size_t runs_placed;
    bool is_resuming; /* the file is still as the earlier run left it */
    bool is_on_trial; /* the output is a draft, which replaces an earlier result only with an answer
                       */
    bool has_answer;
    bool is_merging;   /* the output is a copy that is to replace it */
    double give_up_at; /* on a pipe, once a signal has come */
    breadth_status status;
    breadth_error error;
} writer;

/* Close the writer whether or not this succeeds. With --resume, the file is locked but unchanged
 * until `kept` and `is_resuming` are set. */
bool writer_open(writer *writer, const output_request *request);
bool writer_write(writer *writer, uint64_t job, const text *answer);
/* Says that what has been written includes a whole answer, and not only failures. */
bool writer_confirm(writer *writer);
bool writer_flush(writer *writer);
bool writer_close(writer *writer);

#endif
