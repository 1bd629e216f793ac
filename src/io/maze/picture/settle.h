/* What is left to do for a picture once its grid is finished. */
#ifndef BREADTH_IO_MAZE_PICTURE_SETTLE_H
#define BREADTH_IO_MAZE_PICTURE_SETTLE_H

#include "io/maze/loader.h"

/* Takes its ends from its marks, and refuses it if its walls are in doubt. */
bool picture_settle(loader *load);

/* Applies the orientation, if there is one. */
bool picture_turn_upright(loader *load);

/* Takes the orientation from a block of EXIF, as JPEG holds it: "Exif", two NULs, then the tags. */
bool picture_read_exif(loader *load, const uint8_t *exif, size_t length);

#endif
