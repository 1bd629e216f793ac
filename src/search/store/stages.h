/* What checkpoints need to know of the store that store_open() gives. */
#ifndef BREADTH_SEARCH_STORE_STAGES_H
#define BREADTH_SEARCH_STORE_STAGES_H

#include "search/store/store.h"
#include "search/store/table/table.h"

/* Whether it holds the levels that the loop has counted. A new table lags while it repeats them. */
bool stages_can_save(const store *store);
/* NULL while it holds keys. */
table *stages_table(const store *store);
/* Whether to explore in a table from where this loop has come to. */
bool stages_want_table(const store *store, const level_loop *loop);
/* Gives up the keys for an empty table. */
bool stages_move_to_table(store *store);

#endif
