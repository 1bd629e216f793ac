/* The general search for a pair. */
#ifndef BREADTH_GRID_PAIR_MEET_H
#define BREADTH_GRID_PAIR_MEET_H

#include "grid/pair/bound.h"
#include "grid/workspace.h"

/* Floods from the starts and the goals until they meet. */
void meet_search(grid_search *search, bound first, shortcut *shortcut);

#endif
