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
    const char *formats; /* of this kind of problem */
    stream *stream;
    uint64_t line; /* from 1; 0 where there are no lines */
    uint64_t work_since_poll;
    bool is_literal; /* the caller named the format */
} input;

/* Begins the run and undoes gzip. Call input_close() whether or not it succeeds. */
bool input_open(input *in, const char *path, const breadth_read_options *how,
                const breadth_options *options, breadth_error *error);
breadth_status input_close(input *in);

/* Goes on with another file, which messages call `name` until it is closed. */
bool input_switch_to(input *in, const char *path, const char *name);
void input_close_file(input *in);

/* Whether the caller named one of these formats, which ", " separates. */
bool input_format_is(const input *in, const char *names);

/* Notes that these are all the formats there are, and fails if the caller named any other. */
bool input_check_format(input *in, const char *problem, const char *names);

/* The stream polls as it reads, but a little input can stand for a great deal of work. Counts that
 * much, in cells or bytes, and is false if the run must stop. */
static inline bool input_poll(input *in, uint64_t work) {
    enum { WORK_BETWEEN_POLLS = 1 << 20, LEAST_WORK = 16 };
    in->work_since_poll += work + LEAST_WORK;
    if (in->work_since_poll < WORK_BETWEEN_POLLS) return true;
    in->work_since_poll = 0;
    return run_poll(&in->run);
}

/* Reads to the end, which is where gzip keeps its checksum. True if only white space was left. */
bool input_drain(input *in);

/* These put FILE:LINE before the message. Like run_fail(), input_fail() is false. */
void input_record_fault(input *in, const char *format, ...) PRINTF_LIKE(2);
#define input_fail(...) (input_record_fault(__VA_ARGS__), run_failed())
/* For input that is legal but may have been meant otherwise: fails unless the format was named. */
#define input_doubt(in, ...) ((in)->is_literal || input_fail(in, __VA_ARGS__))
/* Only for what cannot change the answer, such as a title that was skipped. */
void input_note_at(input *in, uint64_t line, const char *format, ...) PRINTF_LIKE(3);

#endif
