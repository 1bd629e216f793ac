/* The first step of a batch: from the frontier into the workers' bins. */
#ifndef BREADTH_SEARCH_EXPAND_H
#define BREADTH_SEARCH_EXPAND_H

#include "search/set/workers.h"

/* Lays out the workers' lists of the side as the states to be claimed: the frontier, and if asked,
 * the level before it. */
bool expand_begin(sharded_set *set, bool with_previous);

/* Team tasks. Each member claims states until it has binned a batch's words, or there are no more.
 * The first bins their successors. The second bins the states themselves, which cannot be long. */
void expand_states(void *set, unsigned member, unsigned members);
void rebin_states(void *set, unsigned member, unsigned members);

/* Bins keys, each for its shard or for the rank that owns it. The hints may be NULL. */
bool bin_keys(const sharded_set *set, worker *worker, const uint64_t *keys, size_t words,
              const uint32_t *hints);

/* Bins this rank's own records, given in the form that they have in a bin. */
bool bin_records(const sharded_set *set, worker *worker, record_kind kind, const uint64_t *records,
                 size_t words);

/* Appends the keys of some records to a list. */
bool unpack_keys(const sharded_set *set, record_kind kind, const uint64_t *records, size_t count,
                 list *keys);

#endif
