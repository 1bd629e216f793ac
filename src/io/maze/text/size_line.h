/* The line of two numbers or three that may stand above a maze's rows. A short row can look just
 * like one, and only what follows it can tell. */
#ifndef BREADTH_IO_MAZE_TEXT_SIZE_LINE_H
#define BREADTH_IO_MAZE_TEXT_SIZE_LINE_H

#include "io/maze/loader.h"

/* If the next line is a size, reads it, declares it and sets `has_size_line`. False on failure. */
bool size_line_read(loader *load);

#endif
