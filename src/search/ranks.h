/* What the ranks of a cluster say to each other. All of these are collective: every rank makes the
 * call, whatever has failed, and a failure on one becomes a failure on all. Without a cluster they
 * only report on the run. */
#ifndef BREADTH_SEARCH_RANKS_H
#define BREADTH_SEARCH_RANKS_H

#include "core/levels.h"
#include "search/key.h"

/* Replaces each value by its sum over all ranks. */
bool ranks_sum(level_loop *loop, uint64_t *values, size_t count);

/* Replaces a key, which may be absent, by the least that any rank has. */
bool ranks_least(level_loop *loop, size_t key_bits, list *key);

#endif
