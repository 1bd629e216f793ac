/* NumPy arrays, versions 1 to 3 of the format that numpy.lib.format defines. */
#ifndef BREADTH_IO_MAZE_READ_NPY_H
#define BREADTH_IO_MAZE_READ_NPY_H

#include "io/maze/loader.h"

bool read_npy(loader *load);

#endif
