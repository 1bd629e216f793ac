/* The set, for states that do not fit in memory: delayed duplicate detection, as in Korf, "Linear-
 * time disk-based implicit graph search" (2008). No state is ever sought on disk.
 *
 * A hash divides all states into buckets, and a level is made in two passes. The first expands the
 * frontier, and appends the candidates to their buckets in a pile (pile.h). In the second, a worker
 * takes a bucket, fills shards of its own with that bucket's old states, and adds its candidates.
 * Those that are new are its part of the next layer (layer.h, merge.c). */
#ifndef BREADTH_SEARCH_STORE_DISK_DISK_H
#define BREADTH_SEARCH_STORE_DISK_DISK_H

#include "search/store/store.h"

/* The plan's histories must have been spilled. */
store *disk_open(const store_plan *plan, spill *spill);

#endif
