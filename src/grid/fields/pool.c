/* A stack without a lock. Release and acquire pass each field's contents and link to the taker, and
 * with a single taker no field can leave and return between its reading the top and replacing it.
 * The same on the count of holders passes them to whoever frees the pool. */
#include "grid/fields/pool.h"

typedef struct pooled_field {
    struct pooled_field *next;
    _Alignas(CACHE_LINE) char values[];
} pooled_field;

struct field_pool {
    _Atomic(pooled_field *) spare;
    _Atomic size_t holders; /* its owner, and each field that is lent */
    size_t bytes_each, made;
};

field_pool *field_pool_new(run *run, size_t bytes_each) {
    field_pool *pool = memory_alloc(run, 1, sizeof *pool);
    if (pool) *pool = (field_pool){.holders = 1, .bytes_each = bytes_each};
    return pool;
}

static pooled_field *pop(field_pool *pool) {
    pooled_field *top = atomic_load_explicit(&pool->spare, memory_order_acquire);
    while (top && !atomic_compare_exchange_weak_explicit(
                      &pool->spare, &top, top->next, memory_order_acquire, memory_order_acquire))
        continue;
    return top;
}

void field_pool_close(field_pool *pool) {
    if (!pool || atomic_fetch_sub_explicit(&pool->holders, 1, memory_order_acq_rel) > 1) return;
    for (pooled_field *field; (field = pop(pool));) memory_free(NULL, field);
    memory_free(NULL, pool);
}

void *field_pool_take(run *run, field_pool *pool) {
    pooled_field *field = pop(pool);
    if (!field) {
        field = memory_alloc(run, 1, sizeof *field + pool->bytes_each);
        if (!field) return NULL;
        memset(field->values, UINT8_MAX, pool->bytes_each);
        pool->made++;
    }
    atomic_fetch_add_explicit(&pool->holders, 1, memory_order_relaxed); /* the owner is one still */
    return field->values;
}

void field_pool_give_back(field_pool *pool, void *values) {
    pooled_field *field = (pooled_field *)values - 1;
    field->next = atomic_load_explicit(&pool->spare, memory_order_relaxed);
    while (!atomic_compare_exchange_weak_explicit(&pool->spare, &field->next, field,
                                                  memory_order_release, memory_order_relaxed))
        continue;
    field_pool_close(pool);
}

uint64_t field_pool_memory(const field_pool *pool) {
    /* Relaxed: a field that is on its way back is counted as lent a moment longer. */
    return (pool->made + 1 - atomic_load_explicit(&pool->holders, memory_order_relaxed)) *
           pool->bytes_each;
}
