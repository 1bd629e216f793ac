/* The rest of an input, for a format that must be read out of order. What comes from a pipe or
 * through gzip is first copied to a temporary file, which has no name. */
#ifndef BREADTH_IO_INPUT_SEEKABLE_H
#define BREADTH_IO_INPUT_SEEKABLE_H

#include "io/input/input.h"

typedef struct seekable {
    input *in;
    int descriptor;
    bool is_copy;
    uint64_t start, size;
} seekable;

/* Call seekable_close() whether or not this succeeds. */
bool seekable_open(seekable *file, input *in);
void seekable_close(seekable *file);

/* False, with no message, if the file ends first. */
bool seekable_read(const seekable *file, uint64_t offset, void *to, size_t bytes);

#endif
