/* The kernels of flat grids, for the instruction set that the including file names. */
#ifndef BREADTH_GRID_KERNELS_FLAT_ALL_H
#define BREADTH_GRID_KERNELS_FLAT_ALL_H

#include "grid/kernels/flat/tile.h"
#include "grid/kernels/strides.h"

#define FLOOD_KERNEL                                                                               \
    {                                                                                              \
        {advance_straight, advance_diagonal, advance_cutting,                                      \
         advance_cutting,  advance_black,    advance_white},                                       \
            {measure_straight, measure_diagonal, measure_cutting,                                  \
             measure_cutting,  measure_black,    measure_white},                                   \
            write_middles, spread                                                                  \
    }

#endif
