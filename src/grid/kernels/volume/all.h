/* The kernel of volumes, for the instruction set that the including file names. */
#ifndef BREADTH_GRID_KERNELS_VOLUME_ALL_H
#define BREADTH_GRID_KERNELS_VOLUME_ALL_H

#include "grid/kernels/volume/window.h"

#include "grid/kernels/strides.h"

STRIDES_AS(edges, BREADTH_MOVES_EDGES_CUT, BOTH_COLOURS, range.levels)

#define FLOOD_KERNEL                                                                               \
    {                                                                                              \
        {advance_straight, advance_diagonal, advance_cutting,                                      \
         advance_edges,    advance_black,    advance_white},                                       \
            {measure_straight, measure_diagonal, measure_cutting,                                  \
             measure_edges,    measure_black,    measure_white},                                   \
            write_middles, spread                                                                  \
    }

#endif
