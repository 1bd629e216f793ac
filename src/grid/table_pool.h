/* Distance tables of one size that results borrow. One that comes back is still in the cache, and
 * still has -1 for every wall, so the next needs only its open cells written. */
#ifndef BREADTH_GRID_TABLE_POOL_H
#define BREADTH_GRID_TABLE_POOL_H

#include "core/memory.h"

/* Zeroed, it is empty. One thread takes from it, and any may give back. */
typedef struct table_pool {
    _Atomic(struct pooled_table *) spare;
} table_pool;

/* A new one is -1 throughout. */
void *table_pool_take(run *run, table_pool *pool, size_t bytes);
void table_pool_give_back(table_pool *pool, void *values);

/* Frees those that have come back. */
void table_pool_empty(table_pool *pool);

#endif
