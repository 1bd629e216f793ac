/* Grids for the tests. */
#ifndef BREADTH_TESTS_GRID_CASES_H
#define BREADTH_TESTS_GRID_CASES_H

#include "support/testing.h"

#include <breadth/generate.h>

/* Rows of '1' and '0', parted by spaces. */
breadth_grid *grid_drawn(const char *rows);

breadth_grid *grid_generated(const char *spec, uint64_t seed);

/* Noise of any density, a maze or rooms, with sides that are often next to a block's edge. */
breadth_grid *grid_by_chance(chance *chance);

/* Open if one can be found quickly, and often on the border. */
breadth_cell cell_by_chance(chance *chance, const breadth_grid *grid);

#endif
