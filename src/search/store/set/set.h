/* The store for any graph: a set of keys in shards, each a Judy array. See docs/search.md. */
#ifndef BREADTH_SEARCH_STORE_SET_SET_H
#define BREADTH_SEARCH_STORE_SET_SET_H

#include "search/store/store.h"

store *set_open(const store_plan *plan);

#endif
