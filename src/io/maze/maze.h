/* The maze that a caller is given. */
#ifndef BREADTH_IO_MAZE_MAZE_H
#define BREADTH_IO_MAZE_MAZE_H

#include "io/maze/loader.h"

/* Takes what a reader has loaded, applies `collapse` and settles the ends. NULL on failure.
 * `line` is where messages point. */
breadth_maze *maze_from_loader(loader *load, uint64_t line);

#endif
