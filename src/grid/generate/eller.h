/* Carves a maze by Eller's method. */
#ifndef BREADTH_GRID_GENERATE_ELLER_H
#define BREADTH_GRID_GENERATE_ELLER_H

#include "grid/generate/generator.h"

/* Needs at least 2 x 2 rooms. */
bool carve_eller(generator *generator);

#endif
