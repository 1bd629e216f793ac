/* A key names a state exactly. It is one word or more, and all but the last have KEY_MORE set, so
 * a pointer is a whole key and keys can lie back to back.
 *
 * While a state waits to be merged or expanded it also has a hint, which its graph may use to skip
 * successors that other states will give. A greater hint skips more; 0 skips none. */
#ifndef BREADTH_STRINGS_KEY_H
#define BREADTH_STRINGS_KEY_H

#include "core/memory.h"

#define KEY_MORE ((uint64_t)1 << 63)

enum {
    /* A short key shares one word with its hint. */
    SHORT_KEY_BITS = 57,
    SHORT_HINT_BITS = 6,
    /* A long key travels as a record: a word of its digest and its hint, then the key. */
    LONG_HINT_BITS = 24
};

static inline uint64_t low_bits(unsigned count) { return ((uint64_t)1 << count) - 1; }

/* 0 for 0. */
static inline unsigned bit_width(uint64_t value) {
    return value ? 64 - (unsigned)__builtin_clzll(value) : 0;
}

static inline uint64_t scramble(uint64_t value) {
    value = (value ^ value >> 32) * 0x9e3779b97f4a7c15U;
    value = (value ^ value >> 29) * 0xbf58476d1ce4e5b9U;
    return value ^ value >> 32;
}

static inline bool key_is_short(const uint64_t *key) { return key[0] >> SHORT_KEY_BITS == 0; }

static inline size_t key_words(const uint64_t *key) {
    size_t count = 1;
    while (key[count - 1] & KEY_MORE) count++;
    return count;
}

/* An order that depends on nothing but the keys. */
static inline int key_compare(const uint64_t *a, const uint64_t *b) {
    for (; *a == *b; a++, b++)
        if (!(*a & KEY_MORE)) return 0;
    return *a < *b ? -1 : 1;
}

static inline uint64_t key_hash(const uint64_t *key) {
    uint64_t hash = 0;
    for (; *key & KEY_MORE; key++) hash = (hash ^ hash >> 31) * 0xd1342543de82ef95U + *key;
    return scramble(scramble(hash) + *key);
}

static inline uint64_t key_digest(const uint64_t *key) { return key_hash(key) >> LONG_HINT_BITS; }

static inline uint64_t record_header(const uint64_t *key, size_t hint) {
    uint64_t most = low_bits(LONG_HINT_BITS);
    return key_digest(key) << LONG_HINT_BITS | (hint < most ? hint : most);
}

static inline uint64_t record_digest(const uint64_t *record) { return *record >> LONG_HINT_BITS; }
static inline size_t record_hint(const uint64_t *record) {
    return *record & low_bits(LONG_HINT_BITS);
}
static inline size_t record_words(const uint64_t *record) { return 1 + key_words(record + 1); }

/* A growing array of 64-bit words. */
typedef struct list {
    uint64_t *items;
    size_t count, capacity;
} list;

static inline bool list_reserve(run *run, list *list, size_t more) {
    return memory_reserve(run, &list->items, &list->capacity, list->count + more, sizeof(uint64_t));
}

static inline bool list_push(run *run, list *list, uint64_t item) {
    if (!list_reserve(run, list, 1)) return false;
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
