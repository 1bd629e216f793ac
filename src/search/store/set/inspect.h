/* Looking at a set's states between levels: a store's cost() and read(). */
#ifndef BREADTH_SEARCH_STORE_SET_INSPECT_H
#define BREADTH_SEARCH_STORE_SET_INSPECT_H

#include "search/store/store.h"

bool set_cost(store *store, direction way, uint64_t states, uint64_t *cost);
bool set_read(store *store, direction way, state_kind which, key_visitor *visit, void *context);

#endif
