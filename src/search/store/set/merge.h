/* The second step of a batch: from the workers' bins into the shards. */
#ifndef BREADTH_SEARCH_STORE_SET_MERGE_H
#define BREADTH_SEARCH_STORE_SET_MERGE_H

#include "search/store/set/workers.h"

/* Every member has grouped its candidates. Adds to their tallies. Does nothing in a failed run. */
bool merge_bins(sharded_set *set);

#endif
