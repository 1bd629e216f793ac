/* Fields of one size that results borrow. One that comes back is still in the cache, and still has
 * -1 for every wall, so the next needs only its open cells written. */
#ifndef BREADTH_GRID_FIELDS_POOL_H
#define BREADTH_GRID_FIELDS_POOL_H

#include "core/memory.h"

/* One thread takes from it, and any may give back. It lasts until it is closed and all are back. */
typedef struct field_pool field_pool;

field_pool *field_pool_new(run *run, size_t bytes_each);
void field_pool_close(field_pool *pool);

/* A new one is -1 throughout. */
void *field_pool_take(run *run, field_pool *pool);
void field_pool_give_back(field_pool *pool, void *values);

/* Of those that are not lent. */
uint64_t field_pool_memory(const field_pool *pool);

#endif
