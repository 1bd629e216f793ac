/* The first frame of a GIF. */
#ifndef BREADTH_IO_MAZE_PICTURE_READ_GIF_H
#define BREADTH_IO_MAZE_PICTURE_READ_GIF_H

#include "io/maze/loader.h"

bool is_gif(stream *stream);
bool read_gif(loader *load);

#endif
