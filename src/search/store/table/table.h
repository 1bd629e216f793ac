/* Explores a numbered space in a table of two bits a state, with no frontier and no locks.
 *
 * One plane of bits holds the states within d steps, and the other receives those within d + 1.
 * A level is made from the unseen side: each page that is not yet full copies itself, then gathers
 * the pages that lead to it and grew in the last level. So one plane is only read, and each page of
 * the other has one writer. Moving whole cosets as blocks of bits is from Rokicki, Kociemba,
 * Davidson and Dethridge, "The diameter of the Rubik's Cube group is twenty" (2013). */
#ifndef BREADTH_SEARCH_STORE_TABLE_TABLE_H
#define BREADTH_SEARCH_STORE_TABLE_TABLE_H

#include "core/levels.h"
#include "search/store/table/numbering.h"

typedef struct table table;

/* Whether the rest of this exploration is better done in a table than in a set of keys. */
bool table_is_better(const numbering *numbering, const level_loop *loop);

/* The numbering must outlive the table. */
table *table_open(run *run, const numbering *numbering);
void table_close(table *table);

/* The functions of a level_engine. A table that is opened part of the way through a search first
 * repeats the earlier levels, which is cheaper than numbering their keys. */
unsigned table_width(const table *table);
uint64_t table_advance(table *table, uint64_t level);
bool table_has_more(table *table);

/* A bit for each number: the states of the table's whole levels, even after a round has failed. It
 * gives how many levels those are. */
void *table_reached(table *table, size_t *bytes, uint64_t *levels);

/* Goes on from `levels` levels, whose states the caller has put in a new table's table_reached().
 */
bool table_resume(table *table, uint64_t levels);

#endif
