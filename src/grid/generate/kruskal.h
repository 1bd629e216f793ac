/* Carves a maze by a minimum spanning tree. */
#ifndef BREADTH_GRID_GENERATE_KRUSKAL_H
#define BREADTH_GRID_GENERATE_KRUSKAL_H

#include "grid/generate/generator.h"

/* Needs at least 2 x 2 rooms. */
bool carve_kruskal(generator *generator);

#endif
