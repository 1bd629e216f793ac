/* Looking at a set's states between levels: a store's cost() and read(). */
#ifndef BREADTH_SEARCH_STORE_SET_INSPECT_H
#define BREADTH_SEARCH_STORE_SET_INSPECT_H

#include "search/store/set/workers.h"

/* A frontier's cost is that of the states whose addresses end in so many zero bits, scaled up.
 * Neither threads, ranks nor the kind of store can change that sample. */
unsigned cost_sample_bits(uint64_t states);
/* Allocates nothing. */
bool set_visit_lists(const sharded_set *set, const record_lists *lists, key_visitor *visit,
                     void *context);

bool set_cost(store *store, direction way, uint64_t states, uint64_t *cost);
bool set_read(store *store, direction way, state_kind which, key_visitor *visit, void *context);

#endif
