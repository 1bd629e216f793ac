/* Carves a maze by a depth-first walk. */
#ifndef BREADTH_GRID_GENERATE_BACKTRACKER_H
#define BREADTH_GRID_GENERATE_BACKTRACKER_H

#include "grid/generate/generator.h"

/* Needs at least 2 x 2 rooms. */
bool carve_backtracker(generator *generator);

#endif
