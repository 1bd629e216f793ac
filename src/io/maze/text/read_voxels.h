/* Moving AI's voxel maps: "voxel X Y Z", then each wall as "x y z". */
#ifndef BREADTH_IO_MAZE_TEXT_READ_VOXELS_H
#define BREADTH_IO_MAZE_TEXT_READ_VOXELS_H

#include "io/maze/loader.h"

bool voxels_are_next(input *in);
bool read_voxels(loader *load);

#endif
