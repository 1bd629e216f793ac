/* The filter that turns a named encoding into UTF-8. */
#ifndef BREADTH_IO_INPUT_RECODE_H
#define BREADTH_IO_INPUT_RECODE_H

#include "io/input/stream.h"

/* Puts it over *top. Whether or not this succeeds, freeing *top frees everything. */
bool stream_push_recode(stream **top, const char *encoding);

#endif
