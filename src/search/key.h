/* A key names a state exactly, in one 64-bit word or more. Keys lie back to back, and a graph's
 * `key_bits` says where each ends:
 *
 * - Fixed width: a number of that many bits, lowest word first, with the spare high bits clear.
 * - KEY_VARIABLE: all words but the last have KEY_MORE set.
 *
 * Either way, the fewer bits a key has, the less it costs to store. */
#ifndef BREADTH_SEARCH_KEY_H
#define BREADTH_SEARCH_KEY_H

#include "search/list.h"

#define KEY_MORE ((uint64_t)1 << 63)

enum { KEY_VARIABLE = 0 };

/* A mask of fewer than 64 bits. */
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

static inline size_t key_words(size_t key_bits, const uint64_t *key) {
    if (key_bits != KEY_VARIABLE) return (key_bits + 63) / 64;
    size_t count = 1;
    while (key[count - 1] & KEY_MORE) count++;
    return count;
}

/* An order that depends on nothing but the keys: by the first word that differs. */
static inline int key_compare(size_t key_bits, const uint64_t *a, const uint64_t *b) {
    for (size_t bits = 64; *a == *b; a++, b++, bits += 64)
        if (key_bits == KEY_VARIABLE ? !(*a & KEY_MORE) : bits >= key_bits) return 0;
    return *a < *b ? -1 : 1;
}

static inline uint64_t key_hash(const uint64_t *key, size_t words) {
    uint64_t hash = 0;
    for (size_t i = 0; i + 1 < words; i++)
        hash = (hash ^ hash >> 31) * 0xd1342543de82ef95U + key[i];
    return scramble(scramble(hash) + key[words - 1]);
}

#endif
