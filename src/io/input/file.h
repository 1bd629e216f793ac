/* The stream of a file, a pipe or standard input. */
#ifndef BREADTH_IO_INPUT_FILE_H
#define BREADTH_IO_INPUT_FILE_H

#include "io/input/stream.h"

/* Messages call the file `name`. */
stream *stream_open_file(run *run, const char *path, const char *name);

#endif
