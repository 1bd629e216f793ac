/* TIFF, flat or as a stack of pages. Grey samples are numbers, as in an array, unless the file or
 * the caller shows that it is a picture. */
#ifndef BREADTH_IO_MAZE_TIFF_READ_TIFF_H
#define BREADTH_IO_MAZE_TIFF_READ_TIFF_H

#include "io/maze/loader.h"

bool is_tiff(stream *stream);
bool read_tiff(loader *load);

#endif
