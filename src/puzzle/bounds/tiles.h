/* A lower bound for sliding tiles: each tile's Manhattan distance from its goal, and two more steps
 * for each that must leave its own row or column to let others pass (Hansson, Mayer and Yung,
 * "Criticizing solutions to relaxed models yields powerful admissible heuristics", 1992). */
#ifndef BREADTH_PUZZLE_BOUNDS_TILES_H
#define BREADTH_PUZZLE_BOUNDS_TILES_H

#include "puzzle/bounds/estimator.h"

extern const estimator tile_estimator;

#endif
