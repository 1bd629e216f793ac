#include "strings/table.h"

enum { LEAST_SLOTS = 32 };

static uint64_t *slot_for(const table *table, const uint64_t *key) {
    size_t mask = table->slots.count - 1;
    for (size_t at = key_hash(key) & mask;; at = (at + 1) & mask) {
        uint64_t *slot = &table->slots.items[at];
        if (!*slot || key_compare(table_key(table, *slot - 1), key) == 0) return slot;
    }
}

size_t table_find(const table *table, const uint64_t *key) {
    return table->slots.count ? *slot_for(table, key) - 1 : TABLE_ABSENT;
}

static bool widen(run *run, table *table) {
    size_t slots = table->slots.count ? 2 * table->slots.count : LEAST_SLOTS;
    if (!list_reserve(run, &table->slots, slots - table->slots.count)) return false;
    table->slots.count = slots;
    memset(table->slots.items, 0, slots * sizeof(uint64_t));
    for (size_t i = 0; i < table_count(table); i++) *slot_for(table, table_key(table, i)) = i + 1;
    return true;
}

bool table_add(run *run, table *table, const uint64_t *key) {
    if (2 * table_count(table) >= table->slots.count && !widen(run, table)) return false;
    uint64_t *slot = slot_for(table, key);
    if (*slot) return true;
    size_t start = table->keys.count;
    if (!list_append(run, &table->keys, key, key_words(key)) ||
        !list_push(run, &table->starts, start))
        return false;
    *slot = table_count(table);
    return true;
}

void table_clear(table *table) { table->keys.count = table->starts.count = table->slots.count = 0; }

void table_free(run *run, table *table) {
    memory_free(run, table->keys.items);
    memory_free(run, table->starts.items);
    memory_free(run, table->slots.items);
}
