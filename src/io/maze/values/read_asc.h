/* ESRI ASCII grids: a header of keys and numbers, then the values in reading order. */
#ifndef BREADTH_IO_MAZE_VALUES_READ_ASC_H
#define BREADTH_IO_MAZE_VALUES_READ_ASC_H

#include "io/maze/loader.h"

bool asc_is_next(input *in);
bool read_asc(loader *load);

#endif
