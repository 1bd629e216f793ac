/* What all kinds of maze share: a plan, and the rows that are drawn from it. */
#ifndef BREADTH_GRID_GENERATE_MAZE_H
#define BREADTH_GRID_GENERATE_MAZE_H

#include "grid/generate/generator.h"

/* Makes the plan, whose walls the caller frees whether or not this succeeds. */
bool maze_carve(generator *generator);

/* Gives the plan its walls, all shut. */
bool maze_allocate(generator *generator);

void generate_maze(const generator *generator, row_batch batch);
void generate_braid(const generator *generator, row_batch batch);

#endif
