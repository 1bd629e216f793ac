/* Picks the reader of a picture. */
#ifndef BREADTH_IO_MAZE_PICTURE_READ_PICTURE_H
#define BREADTH_IO_MAZE_PICTURE_READ_PICTURE_H

#include "io/maze/loader.h"

#define PICTURE_FORMATS "png, jpeg, jpg, gif, bmp, pnm, pbm, pgm, ppm, tiff, tif"

/* By the caller's format if there is one, or else by the first bytes. */
bool picture_is_next(input *in);
bool read_picture(loader *load);

#endif
