/* PNG pictures of every colour type, a row at a time. */
#ifndef BREADTH_IO_MAZE_PICTURE_READ_PNG_H
#define BREADTH_IO_MAZE_PICTURE_READ_PNG_H

#include "io/maze/loader.h"

bool is_png(stream *stream);
bool read_png(loader *load);

#endif
