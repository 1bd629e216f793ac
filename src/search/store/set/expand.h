/* The first step of a batch: from the frontier into the workers' bins. */
#ifndef BREADTH_SEARCH_STORE_SET_EXPAND_H
#define BREADTH_SEARCH_STORE_SET_EXPAND_H

#include "search/store/set/workers.h"

/* Lays out the workers' lists of the side as the states to be claimed: the frontier, and if asked,
 * the level before it. */
bool expand_begin(sharded_set *set, bool with_previous);

/* Team tasks. Each member claims states until it has a batch's words of candidates, or there are no
 * more. The first collects their successors, and groups them unless other ranks are to have their
 * say. The second collects and groups the states themselves, which cannot be long. */
void expand_states(void *context, unsigned member, unsigned members);
void recollect_states(void *context, unsigned member, unsigned members);

/* Appends the keys of some records to a list. */
bool unpack_keys(const sharded_set *set, record_kind kind, const uint64_t *records, size_t count,
                 list *keys);
/* The same with their hints. */
bool unpack_states(const sharded_set *set, record_kind kind, const uint64_t *records, size_t count,
                   successors *states);

#endif
