/* A small set of keys, numbered in order of arrival. Tracing paths needs many of them briefly. */
#ifndef BREADTH_STRINGS_ROSTER_H
#define BREADTH_STRINGS_ROSTER_H

#include "strings/key.h"

#define ROSTER_ABSENT SIZE_MAX

typedef struct roster {
    list keys;   /* back to back */
    list starts; /* of each key */
    list slots;  /* a key's number plus one, or 0; a power of two of them */
} roster;

static inline size_t roster_count(const roster *roster) { return roster->starts.count; }

static inline const uint64_t *roster_key(const roster *roster, size_t number) {
    return roster->keys.items + roster->starts.items[number];
}

size_t roster_find(const roster *roster, const uint64_t *key);

/* Does nothing for a key that is there. */
bool roster_add(run *run, roster *roster, const uint64_t *key);

void roster_clear(roster *roster);
void roster_free(run *run, roster *roster);

#endif
