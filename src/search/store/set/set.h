/* The store for any graph: a set of keys in shards, each a Judy array. See docs/search.md. */
#ifndef BREADTH_SEARCH_STORE_SET_SET_H
#define BREADTH_SEARCH_STORE_SET_SET_H

#include "search/store/store.h"

store *set_open(const store_plan *plan);

/* The rest are for a set whose memory has run out. */

/* Frees what it can, and still lets read() work. */
void set_shed(store *store);
/* How many times its memory it would need for the next level, at a guess. */
double set_shortfall(const store *store);
/* Collective, once the run's failure is cleared: if that can help, finishes the level that failed
 * without keeping it as a frontier, as if it were the last. Nothing but free() follows. */
bool set_count_failed_level(store *store, tally *tally);

#endif
