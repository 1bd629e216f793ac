/* JPEG pictures, sequential and progressive. */
#ifndef BREADTH_IO_MAZE_PICTURE_READ_JPEG_H
#define BREADTH_IO_MAZE_PICTURE_READ_JPEG_H

#include "io/maze/loader.h"

bool is_jpeg(stream *stream);
bool read_jpeg(loader *load);

#endif
