/* Numbers a puzzle's states as pages, rows and columns, for the two-bit table.
 *
 * Two groups of about five pieces are chosen. A page fixes the twists, the places of all other
 * pieces, and the places that each group fills; the column is the order of one group in its places,
 * and the row is that of the other. A step moves places, whichever pieces they hold, so it reorders
 * a group in the same way throughout a page. */
#ifndef BREADTH_PUZZLE_ENCODING_PAGES_H
#define BREADTH_PUZZLE_ENCODING_PAGES_H

#include "puzzle/encoding/keys.h"
#include "search/store/table/numbering.h"

/* Gives NULL, and no failure, if a table would be too large or too sparse. */
numbering *pages_number(run *run, const key_layout *layout, const list *starts);
void pages_free(run *run, numbering *numbering);

#endif
