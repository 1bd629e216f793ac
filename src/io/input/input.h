/* One file being read: its bytes, the caller's wishes, and the place that messages point to. */
#ifndef BREADTH_IO_INPUT_INPUT_H
#define BREADTH_IO_INPUT_INPUT_H

#include "io/input/span.h"
#include "io/input/stream.h"

#include <breadth/io.h>
#include <inttypes.h>

typedef struct input {
    run run;
    breadth_read_options how;
    const char *name;
    stream *stream;
    uint64_t line; /* from 1; 0 where there are no lines */
} input;

/* Begins the run and undoes gzip. Call input_close() whether or not it succeeds. */
bool input_open(input *in, const char *path, const breadth_read_options *how,
                const breadth_options *options, breadth_error *error);
breadth_status input_close(input *in);

/* Fails unless the format that the caller named, if any, is among these, which ", " separates. */
bool input_check_format(input *in, const char *problem, const char *names);

static inline bool input_format_is(const input *in, const char *name) {
    return in->how.format && strcmp(in->how.format, name) == 0;
}

/* Reads to the end, which is where gzip keeps its checksum. True if only white space was left. */
bool input_drain(input *in);

/* Both put FILE:LINE before the message. Like run_fail(), input_fail() is false. */
void input_record_fault(input *in, const char *format, ...) PRINTF_LIKE(2);
void input_warn(input *in, const char *format, ...) PRINTF_LIKE(2);
#define input_fail(...) (input_record_fault(__VA_ARGS__), run_failed())

#endif
