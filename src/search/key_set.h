/* A small set of keys, numbered in order of arrival. Tracing paths needs many of them briefly. */
#ifndef BREADTH_SEARCH_KEY_SET_H
#define BREADTH_SEARCH_KEY_SET_H

#include "search/key.h"

#define KEY_ABSENT SIZE_MAX

typedef struct key_set {
    size_t key_bits;
    list keys;   /* back to back */
    list starts; /* of each key */
    list slots;  /* a key's number plus one, or 0; a power of two of them */
} key_set;

static inline size_t key_set_count(const key_set *set) { return set->starts.count; }

static inline const uint64_t *key_set_key(const key_set *set, size_t number) {
    return set->keys.items + set->starts.items[number];
}

size_t key_set_find(const key_set *set, const uint64_t *key);

/* Does nothing for a key that is there. */
bool key_set_add(run *run, key_set *set, const uint64_t *key);

void key_set_clear(key_set *set);
void key_set_free(run *run, key_set *set);

#endif
