/* A stack without a lock. Release and acquire pass each table's contents and link to the taker, and
 * with a single taker no table can leave and return between its reading the top and replacing it.
 */
#include "grid/table_pool.h"

typedef struct pooled_table {
    struct pooled_table *next;
    _Alignas(CACHE_LINE) char values[];
} pooled_table;

static pooled_table *pop(table_pool *pool) {
    pooled_table *top = atomic_load_explicit(&pool->spare, memory_order_acquire);
    while (top && !atomic_compare_exchange_weak_explicit(
                      &pool->spare, &top, top->next, memory_order_acquire, memory_order_acquire))
        continue;
    return top;
}

void *table_pool_take(run *run, table_pool *pool, size_t bytes) {
    pooled_table *table = pop(pool);
    if (table) return table->values;
    table = memory_alloc(run, 1, sizeof *table + bytes);
    return table ? memset(table->values, UINT8_MAX, bytes) : NULL;
}

void table_pool_give_back(table_pool *pool, void *values) {
    pooled_table *table = (pooled_table *)values - 1;
    table->next = atomic_load_explicit(&pool->spare, memory_order_relaxed);
    while (!atomic_compare_exchange_weak_explicit(&pool->spare, &table->next, table,
                                                  memory_order_release, memory_order_relaxed))
        continue;
}

void table_pool_empty(table_pool *pool) {
    for (pooled_table *table; (table = pop(pool));) memory_free(NULL, table);
}
