/* Kruskal's maze in three axes. */
#ifndef BREADTH_GRID_GENERATE_VOLUME_MAZE_H
#define BREADTH_GRID_GENERATE_VOLUME_MAZE_H

#include "grid/generate/generator.h"

/* Sets the generator's room_walls, which the caller frees whether or not this succeeds. */
bool carve_volume_maze(generator *generator);

void generate_volume_maze(const generator *generator, row_batch batch);

#endif
