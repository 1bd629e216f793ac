/* The filter that undoes gzip. */
#ifndef BREADTH_IO_INPUT_GUNZIP_H
#define BREADTH_IO_INPUT_GUNZIP_H

#include "io/input/stream.h"

/* Puts it over *top. Whether or not this succeeds, freeing *top frees everything. */
bool stream_push_gunzip(stream **top);

#endif
