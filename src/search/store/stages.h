/* What checkpoints need to know of the store that store_open() gives. */
#ifndef BREADTH_SEARCH_STORE_STAGES_H
#define BREADTH_SEARCH_STORE_STAGES_H

#include "search/store/store.h"

/* The store that has the states at present. */
store *stages_current(const store *store);
bool stages_in_table(const store *store);
/* Whether it holds the levels that the loop has counted. A new table lags while it repeats them. */
bool stages_can_save(const store *store);

/* The rest are collective, and for a store that is being restored. */

/* Gives up any states for an empty table, if there can be one. With a loop, only if that is better
 * from where the loop has come to. */
bool stages_try_table(store *store, const level_loop *loop);
/* If the set has run out of memory and may spill: clears the failure, and gives up any states and
 * history for an empty store on disk. */
bool stages_try_disk(store *store);

#endif
