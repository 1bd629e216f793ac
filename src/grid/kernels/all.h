/* The whole kernel, for the instruction set that the including file names. */
#ifndef BREADTH_GRID_KERNELS_ALL_H
#define BREADTH_GRID_KERNELS_ALL_H

#include "grid/kernels/advance.h"
#include "grid/kernels/directions.h"
#include "grid/kernels/level_planes.h"
#include "grid/kernels/level_sets.h"
#include "grid/kernels/relax.h"
#include "grid/kernels/tile.h"

#define KERNEL_FUNCTIONS                                                                           \
    {                                                                                              \
        advance, spread, count, tally, collect_levels, write_distances, survey_tiles, flood_tile,  \
            count_tile_levels, list_tile_cells, point_row, &TABLE_KERNEL                           \
    }

#endif
