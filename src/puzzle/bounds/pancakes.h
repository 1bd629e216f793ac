/* A lower bound for pancakes, burnt or not: the gaps, where two touch that should not. A flip mends
 * one at most (Helmert, "Landmark heuristics for the pancake problem", 2010). */
#ifndef BREADTH_PUZZLE_BOUNDS_PANCAKES_H
#define BREADTH_PUZZLE_BOUNDS_PANCAKES_H

#include "puzzle/bounds/estimator.h"

extern const estimator pancake_estimator;

#endif
