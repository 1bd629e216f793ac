/* Grids for the tests. */
#ifndef BREADTH_TESTS_GRID_CASES_H
#define BREADTH_TESTS_GRID_CASES_H

#include "support/testing.h"

#include <breadth/generate.h>

/* Rows of '1' and '0', parted by spaces. */
breadth_grid *grid_drawn(const char *rows);

breadth_grid *grid_generated(const char *spec, uint64_t seed);

/* Of a kind and an optional ":PARAMETER", in another grid's shape. */
breadth_grid *grid_shaped(const char *kind, const breadth_grid *like, const char *parameter,
                          uint64_t seed);

/* Frees the grid, and returns a copy with so many cells changed. */
breadth_grid *grid_with_flips(breadth_grid *grid, chance *chance, uint64_t flips);

/* Each that this CPU has, in turn. */
breadth_kernel kernel_by_turn(uint64_t turn);

/* Noise of any density, a maze or rooms, with sides that are often next to a block's edge. */
breadth_grid *grid_by_chance(chance *chance);

/* The same in three axes, of which some may have one cell. */
breadth_shape volume_shape_by_chance(chance *chance);
breadth_grid *volume_by_chance(chance *chance);

/* Open if one can be found quickly, and often on the border. */
breadth_cell cell_by_chance(chance *chance, const breadth_grid *grid);

#endif
