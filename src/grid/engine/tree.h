/* The search of a perfect maze, whose frontier is too thin for threads to share by levels.
 *
 * In a tree there is one way to each cell, so the order of the search cannot change a distance, and
 * it need not even begin at the start. Each thread grows subtrees from wherever none has been.
 * Their links then show that there is no loop, and through which each is entered. Each is turned
 * round to count from there, which costs only the way to where it began, and the levels add up. */
#ifndef BREADTH_GRID_ENGINE_TREE_H
#define BREADTH_GRID_ENGINE_TREE_H

#include "grid/search.h"

/* For a flat grid, one start and at most one goal, straight moves, and no limit or path. If the
 * maze has a loop, or is too deep for the distances, or there is no room, this changes nothing, and
 * the level loop has not ended. */
void tree_search(grid_search *search);

#endif
