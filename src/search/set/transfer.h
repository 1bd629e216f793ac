/* Between the two steps of a batch, carries records to the ranks that own them. */
#ifndef BREADTH_SEARCH_TRANSFER_H
#define BREADTH_SEARCH_TRANSFER_H

#include "search/set/workers.h"

/* Collective: empties the members' outgoing bins, and bins what arrives. Also sums the values. If
 * this rank fails after the others have been told that it is well, they learn of it next time. */
bool transfer_records(sharded_set *set, uint64_t *values, size_t count);

#endif
