/* Netpbm pictures, plain and raw, as pbm(5), pgm(5) and ppm(5) define them. */
#ifndef BREADTH_IO_MAZE_PICTURE_READ_PNM_H
#define BREADTH_IO_MAZE_PICTURE_READ_PNM_H

#include "io/maze/loader.h"

bool is_pnm(stream *stream);
bool read_pnm(loader *load);

#endif
