/* The stream of a file, a pipe or standard input. */
#ifndef BREADTH_IO_INPUT_FILE_H
#define BREADTH_IO_INPUT_FILE_H

#include "io/input/stream.h"

/* Messages call the file `name`. */
stream *stream_open_file(run *run, const char *path, const char *name);

/* The descriptor of a stream that comes straight from an ordinary file, and where its unread bytes
 * start in that. -1 for any other stream. */
int stream_plain_file(const stream *stream, uint64_t *offset);

#endif
