/* Explores a numbered space in a table of two bits a state, with no frontier and no locks.
 *
 * One plane of bits holds the states within d steps, and the other receives those within d + 1.
 * A level is made from the unseen side: each page that is not yet full copies itself, then gathers
 * the pages that lead to it and grew in the last level. So one plane is only read, and each page of
 * the other has one writer. Moving whole cosets as blocks of bits is from Rokicki, Kociemba,
 * Davidson and Dethridge, "The diameter of the Rubik's Cube group is twenty" (2013).
 *
 * Where any page can be reached at once, that is all (whole.c). Planes that are on disk, or divided
 * among ranks, are made a segment at a time (segments.c). */
#ifndef BREADTH_SEARCH_STORE_TABLE_TABLE_H
#define BREADTH_SEARCH_STORE_TABLE_TABLE_H

#include "search/store/store.h"
#include "search/store/table/plane.h"

/* As a store it only explores, and ignores put(). If the loop has counted levels already, advance()
 * first repeats them from the numbering's starts, which is cheaper than numbering their keys. It
 * reads only its last level, and only if the numbering has key_of(). The spill may be NULL. */
store *table_open(const store_plan *plan, spill *spill);

/* The whole levels that it holds, even after one has failed. */
uint64_t table_levels(const store *store);
/* Collective: makes levels until it holds so many. */
bool table_catch_up(store *store, uint64_t levels);
/* False while it holds only what it was given from a checkpoint. */
bool table_knows_last_level(const store *store);

/* This rank's states in those levels. */
const plane *table_reached(const store *store);
/* To restore them: begin in a new table, put each of its blocks that has states, and end. */
bool table_begin_restoring(store *store, uint64_t levels);
bool table_put_block(store *store, uint64_t block, page_row *pages);
/* Collective: gives the states of all ranks. */
bool table_end_restoring(store *store, uint64_t *states);

#endif
