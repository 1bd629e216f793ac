#include "search/store.h"

#include "search/set/set.h"

store *store_open(const store_plan *plan) { return set_open(plan); }
