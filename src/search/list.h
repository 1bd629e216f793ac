#ifndef BREADTH_SEARCH_LIST_H
#define BREADTH_SEARCH_LIST_H

#include "core/memory.h"

/* A growing array of 64-bit words. */
typedef struct list {
    uint64_t *items;
    size_t count, capacity;
} list;

/* Leaves it empty, and fit for use. */
static inline void list_free(run *run, list *list) {
    memory_free(run, list->items);
    *list = (struct list){0};
}

static inline bool list_reserve(run *run, list *list, size_t more) {
    return memory_reserve(run, &list->items, &list->capacity, list->count + more, sizeof(uint64_t));
}

static inline bool list_push(run *run, list *list, uint64_t item) {
    if (!list_reserve(run, list, 1)) return false;
    assert(list->items);
    list->items[list->count++] = item;
    return true;
}

static inline bool list_append(run *run, list *list, const uint64_t *items, size_t count) {
    if (count == 0) return true;
    if (!list_reserve(run, list, count)) return false;
    memcpy(list->items + list->count, items, count * sizeof *items);
    list->count += count;
    return true;
}

#endif
