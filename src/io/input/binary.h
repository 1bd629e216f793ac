/* Names the files that people try by mistake, so that a message can say what to do with them. */
#ifndef BREADTH_IO_INPUT_BINARY_H
#define BREADTH_IO_INPUT_BINARY_H

#include "io/input/span.h"

/* What a file with this head is, to follow "this is", or NULL if it may be text. `is_text` says
 * that the head is valid UTF-8. */
const char *binary_kind(span head, bool is_text);

#endif
