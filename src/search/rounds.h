/* The rounds of a search: which side grows next, what each new level proves, and when it is worth
 * beginning again with symmetry or with a higher limit. */
#ifndef BREADTH_SEARCH_ROUNDS_H
#define BREADTH_SEARCH_ROUNDS_H

#include "search/search.h"

/* Gives the search its empty store. */
bool rounds_open(search *search);

/* Collective: carries on from the checkpoint, if there is one, until the search ends or stops. */
void rounds_run(search *search);

/* Frees the store, but leaves the histories. */
void rounds_close(search *search);

#endif
