#include "grid/table.h"

/* A collision costs a mispredicted branch, so the index stays mostly empty. */
enum { SLOTS_AN_ENTRY = 8, LEAST_ENTRIES = 16 };

bool list_reserve(run *run, list *list, size_t needed, unsigned depth) {
    size_t places = list->capacity, blocks = list->capacity;
    if (needed <= list->capacity) return true;
    if (!memory_grow(run, &list->places, &places, needed, sizeof(place)) ||
        !memory_grow(run, &list->blocks, &blocks, needed, depth * sizeof(block)))
        return false;
    list->capacity = places < blocks ? places : blocks;
    return true;
}

void list_free(run *run, list *list) {
    memory_free(run, list->places);
    memory_free(run, list->blocks);
    *list = (struct list){0};
}

uint64_t list_memory(const list *list) {
    return memory_size(list->places) + memory_size(list->blocks);
}

void table_wipe_index(table *table) {
    memset(table->index, 0, table->index_room * SLOTS_AN_ENTRY * sizeof *table->index);
    table->base = 1;
}

static bool reindex(run *run, table *table, size_t needed) {
    size_t room = LEAST_ENTRIES;
    while (room < needed) room *= 2;
    if (room > INT32_MAX)
        return run_fail(run, BREADTH_OUT_OF_MEMORY, "ran out of room for the frontier");
    uint32_t *index = memory_zeroed(run, room * SLOTS_AN_ENTRY, sizeof *index);
    if (!index) return false;
    memory_free(run, table->index);
    table->index = index;
    table->index_room = room;
    table->shift = 64 - (unsigned)__builtin_ctzll(room * SLOTS_AN_ENTRY);
    table->base = 1;
    for (size_t entry = 0; entry < table->list.count; entry++) {
        size_t slot = table_home(table, table->list.places[entry]);
        while (index[slot]) slot = (slot + 1) % (room * SLOTS_AN_ENTRY);
        index[slot] = table->base + (uint32_t)entry;
    }
    return true;
}

bool table_grow(run *run, table *table, size_t needed, unsigned depth) {
    return list_reserve(run, &table->list, needed, depth) &&
           (needed <= table->index_room || reindex(run, table, needed));
}

void table_free(run *run, table *table) {
    list_free(run, &table->list);
    memory_free(run, table->index);
    *table = (struct table){0};
}

uint64_t table_memory(const table *table) {
    return list_memory(&table->list) + memory_size(table->index);
}

const block *table_find(const table *table, place at, unsigned depth) {
    if (table->list.count == 0) return NULL;
    for (size_t slot = table_home(table, at);; slot = (slot + 1) & (UINT64_MAX >> table->shift)) {
        size_t entry = (uint32_t)(table->index[slot] - table->base);
        if (entry >= table->list.count) return NULL;
        if (table->list.places[entry] == at) return table->list.blocks + entry * depth;
    }
}

bool table_merge(run *run, table *table, place at, const block *blocks, unsigned depth) {
    if (!table_reserve(run, table, 1, depth)) return false;
    block *entry = table_entry(table, at, depth);
    for (unsigned i = 0; i < depth; i++) entry[i] = block_or(entry[i], blocks[i]);
    return true;
}
