#include "search/key_set.h"

enum { LEAST_SLOTS = 32 };

static uint64_t *slot_for(const key_set *set, const uint64_t *key) {
    size_t mask = set->slots.count - 1;
    for (size_t at = key_hash(key, key_words(set->key_bits, key)) & mask;; at = (at + 1) & mask) {
        uint64_t *slot = &set->slots.items[at];
        if (!*slot || key_compare(set->key_bits, key_set_key(set, *slot - 1), key) == 0)
            return slot;
    }
}

size_t key_set_find(const key_set *set, const uint64_t *key) {
    return set->slots.count ? *slot_for(set, key) - 1 : KEY_ABSENT;
}

static bool widen(run *run, key_set *set) {
    size_t slots = set->slots.count ? 2 * set->slots.count : LEAST_SLOTS;
    if (!list_reserve(run, &set->slots, slots - set->slots.count)) return false;
    set->slots.count = slots;
    memset(set->slots.items, 0, slots * sizeof(uint64_t));
    for (size_t i = 0; i < key_set_count(set); i++) *slot_for(set, key_set_key(set, i)) = i + 1;
    return true;
}

bool key_set_add(run *run, key_set *set, const uint64_t *key) {
    if (2 * key_set_count(set) >= set->slots.count && !widen(run, set)) return false;
    uint64_t *slot = slot_for(set, key);
    if (*slot) return true;
    size_t start = set->keys.count;
    if (!list_append(run, &set->keys, key, key_words(set->key_bits, key)) ||
        !list_push(run, &set->starts, start))
        return false;
    *slot = key_set_count(set);
    return true;
}

void key_set_clear(key_set *set) { set->keys.count = set->starts.count = set->slots.count = 0; }

void key_set_free(run *run, key_set *set) {
    memory_free(run, set->keys.items);
    memory_free(run, set->starts.items);
    memory_free(run, set->slots.items);
}
