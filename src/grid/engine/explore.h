/* The flood with no goal. */
#ifndef BREADTH_GRID_ENGINE_EXPLORE_H
#define BREADTH_GRID_ENGINE_EXPLORE_H

#include "grid/workspace.h"

/* Asked after each leg. */
typedef bool explore_test(const grid_search *search, const flood *flood);

bool explore_begin(grid_search *search);

/* Carries on until the search ends or fails, or comes to a level that its distances cannot hold, or
 * the test, which is optional, says to stop. True only in that last case. */
bool explore_until(grid_search *search, explore_test *stop);

#endif
