/* The second step of a batch: from the workers' bins into the shards. */
#ifndef BREADTH_SEARCH_MERGE_H
#define BREADTH_SEARCH_MERGE_H

#include "search/set/workers.h"

/* Empties the members' bins, and adds to their tallies. */
bool merge_bins(sharded_set *set);

#endif
