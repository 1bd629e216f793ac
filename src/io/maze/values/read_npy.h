/* NumPy arrays, versions 1 to 3 of the format that numpy.lib.format defines, and raw bytes, which
 * are such an array without its header. */
#ifndef BREADTH_IO_MAZE_VALUES_READ_NPY_H
#define BREADTH_IO_MAZE_VALUES_READ_NPY_H

#include "io/maze/loader.h"

bool read_npy(loader *load);
bool read_raw(loader *load);

#endif
