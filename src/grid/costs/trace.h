/* The ways back from cells to the starts, by a fixed rule, from sums that are final but not
 * settled.
 *
 * A step is tight if the sum where it begins, plus its cost, is the sum where it ends. The way back
 * takes the first tight step from a lower sum. Where there is none, as among cells that cost
 * nothing, it takes the fewest tight steps to a cell that has one, or to a start. */
#ifndef BREADTH_GRID_COSTS_TRACE_H
#define BREADTH_GRID_COSTS_TRACE_H

#include "grid/costs/tiles.h"
#include "grid/search.h"

/* Gives the answer its ends, and its path if that is wanted, and says how many steps that has. It
 * spoils the sums. */
bool trace_cheapest(grid_search *search, tile_store *store, point goal, uint64_t *steps);

/* Gives the answer its directions. The store has a field. */
bool trace_directions(grid_search *search, tile_store *store);

#endif
