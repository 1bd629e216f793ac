/* Takes a search from a set that has filled memory to a set on disk. */
#ifndef BREADTH_SEARCH_STORE_MOVE_H
#define BREADTH_SEARCH_STORE_MOVE_H

#include "search/store/store.h"

/* Memory to set aside, so that the move can begin when none is left. */
enum { MOVE_RESERVE_BYTES = 128 << 10 };

/* Collective. The set is recoverable, and the histories have only its whole levels. Replaces it by
 * the new store. After a failure it is the set still, fit to be read, or else NULL. */
bool move_to_disk(store **store, spill *spill);

#endif
