#include "strings/roster.h"

enum { LEAST_SLOTS = 32 };

static uint64_t *slot_for(const roster *roster, const uint64_t *key) {
    size_t mask = roster->slots.count - 1;
    for (size_t at = key_hash(key) & mask;; at = (at + 1) & mask) {
        uint64_t *slot = &roster->slots.items[at];
        if (!*slot || key_compare(roster_key(roster, *slot - 1), key) == 0) return slot;
    }
}

size_t roster_find(const roster *roster, const uint64_t *key) {
    return roster->slots.count ? *slot_for(roster, key) - 1 : ROSTER_ABSENT;
}

static bool widen(run *run, roster *roster) {
    size_t slots = roster->slots.count ? 2 * roster->slots.count : LEAST_SLOTS;
    if (!list_reserve(run, &roster->slots, slots - roster->slots.count)) return false;
    roster->slots.count = slots;
    memset(roster->slots.items, 0, slots * sizeof(uint64_t));
    for (size_t i = 0; i < roster_count(roster); i++)
        *slot_for(roster, roster_key(roster, i)) = i + 1;
    return true;
}

bool roster_add(run *run, roster *roster, const uint64_t *key) {
    if (2 * roster_count(roster) >= roster->slots.count && !widen(run, roster)) return false;
    uint64_t *slot = slot_for(roster, key);
    if (*slot) return true;
    size_t start = roster->keys.count;
    if (!list_append(run, &roster->keys, key, key_words(key)) ||
        !list_push(run, &roster->starts, start))
        return false;
    *slot = roster_count(roster);
    return true;
}

void roster_clear(roster *roster) {
    roster->keys.count = roster->starts.count = roster->slots.count = 0;
}

void roster_free(run *run, roster *roster) {
    memory_free(run, roster->keys.items);
    memory_free(run, roster->starts.items);
    memory_free(run, roster->slots.items);
}
