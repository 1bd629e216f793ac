/* Uncompressed Windows and OS/2 bitmaps. */
#ifndef BREADTH_IO_MAZE_PICTURE_READ_BMP_H
#define BREADTH_IO_MAZE_PICTURE_READ_BMP_H

#include "io/maze/loader.h"

bool is_bmp(stream *stream);
bool read_bmp(loader *load);

#endif
