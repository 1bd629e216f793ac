/* Takes a thick picture or a wide drawing down to one cell a wall. */
#ifndef BREADTH_IO_MAZE_COLLAPSE_H
#define BREADTH_IO_MAZE_COLLAPSE_H

#include "io/maze/loader.h"

/* Merges each run of identical rows of the finished grid, then each run of identical columns. The
 * marked ends follow their cells. */
bool collapse_grid(loader *load);

#endif
