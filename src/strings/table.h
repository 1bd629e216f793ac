/* A small set of keys, numbered in order of arrival. Tracing paths needs many of them briefly. */
#ifndef BREADTH_STRINGS_TABLE_H
#define BREADTH_STRINGS_TABLE_H

#include "strings/key.h"

#define TABLE_ABSENT SIZE_MAX

typedef struct table {
    list keys;   /* back to back */
    list starts; /* of each key */
    list slots;  /* a key's number plus one, or 0; a power of two of them */
} table;

static inline size_t table_count(const table *table) { return table->starts.count; }

static inline const uint64_t *table_key(const table *table, size_t number) {
    return table->keys.items + table->starts.items[number];
}

size_t table_find(const table *table, const uint64_t *key);

/* Does nothing for a key that is there. */
bool table_add(run *run, table *table, const uint64_t *key);

void table_clear(table *table);
void table_free(run *run, table *table);

#endif
