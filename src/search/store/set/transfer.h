/* Between the two steps of a batch, carries records to the ranks that own them. */
#ifndef BREADTH_SEARCH_STORE_SET_TRANSFER_H
#define BREADTH_SEARCH_STORE_SET_TRANSFER_H

#include "search/store/set/workers.h"

/* Collective: sends the members' candidates to their owners, and groups those that stay or arrive.
 * Also sums the values. If this rank fails after the others have been told that it is well, they
 * learn of it at the next collective call. */
bool transfer_candidates(sharded_set *set, uint64_t *values, size_t count);

/* Drops the first worker's candidates that other ranks own. */
void keep_own_candidates(sharded_set *set);

#endif
