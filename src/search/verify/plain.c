#include "search/verify/plain.h"

#include "core/fnv.h"

enum { REHASHES_A_POLL = 1 << 16 };

static size_t size_of(const string_set *set, const char *string) {
    return set->state_bytes ? set->state_bytes : strlen(string) + 1;
}

static size_t *slot_of(const string_set *set, const char *string) {
    uint64_t hash = fnv_add(FNV_START, string, size_of(set, string));
    for (size_t at = hash ^ hash >> 32;; at++) {
        size_t *slot = &set->slots[at & (set->slot_count - 1)];
        if (!*slot || state_compare(set->state_bytes, set_string(set, *slot - 1), string) == 0)
            return slot;
    }
}

size_t set_find(const string_set *set, const char *string) {
    return set->count ? *slot_of(set, string) - 1 : NOT_THERE;
}

static bool add_slots(run *run, string_set *set) {
    size_t count = set->slot_count ? 2 * set->slot_count : 64;
    size_t *slots = memory_zeroed(run, count, sizeof *slots);
    if (!slots) return false;
    memory_free(run, set->slots);
    set->slots = slots;
    set->slot_count = count;
    for (size_t i = 0; i < set->count; i++) {
        *slot_of(set, set_string(set, i)) = i + 1;
        if (!run_poll_every(run, i, REHASHES_A_POLL)) return false;
    }
    return true;
}

bool set_add(run *run, string_set *set, const char *string, uint64_t steps) {
    if (2 * set->count >= set->slot_count && !add_slots(run, set)) return false;
    size_t *slot = slot_of(set, string), start = set->text.length;
    if (*slot) return true;
    if (!memory_reserve(run, &set->members, &set->capacity, set->count + 1, sizeof *set->members) ||
        !text_append(run, &set->text, string, size_of(set, string)))
        return false;
    set->members[set->count++] = (struct member){start, steps};
    *slot = set->count;
    return true;
}

void set_free(run *run, string_set *set) {
    memory_free(run, set->text.bytes);
    memory_free(run, set->members);
    memory_free(run, set->slots);
}

bool plain_successors(plain_steps *steps, const char *string, bool backwards, bool *pruned) {
    steps->successors.length = 0;
    return run_poll(steps->run) &&
           steps->space->kind->plain_successors(steps, string, backwards, pruned);
}

bool plain_next(const plain_steps *steps, const char **successor) {
    const text *all = &steps->successors;
    if (all->length == 0) return false;
    *successor = *successor ? *successor + state_size(steps->space, *successor) : all->bytes;
    return *successor < all->bytes + all->length;
}

bool plain_advance(plain_steps *steps, plain_search *search, uint64_t max_steps) {
    string_set *seen = &search->seen;
    size_t index = search->head++;
    uint64_t distance = seen->members[index].steps;
    steps->run->progress.depth = distance;
    steps->run->progress.states = seen->count;
    if (distance == max_steps && search->cut_short) return true;
    if (!plain_successors(steps, set_string(seen, index), search->backwards, &search->cut_short))
        return false;
    for (const char *next = NULL; plain_next(steps, &next);) {
        if (distance == max_steps)
            search->cut_short |= set_find(seen, next) == NOT_THERE;
        else if (!set_add(steps->run, seen, next, distance + 1))
            return false;
    }
    return true;
}

bool plain_meet(plain_steps *steps, plain_search *forwards, plain_search *backwards,
                uint64_t max_steps, uint64_t *fewest) {
    plain_search *grown = forwards, *other = backwards;
    for (uint64_t levels = 0;; levels++) {
        *fewest = levels;
        for (size_t i = grown->head; i < grown->seen.count; i++)
            if (set_find(&other->seen, set_string(&grown->seen, i)) != NOT_THERE) return true;
        *fewest = BREADTH_NO_LIMIT;
        if (levels == max_steps || plain_done(forwards) || plain_done(backwards)) return true;
        bool back = backwards->seen.count - backwards->head < forwards->seen.count - forwards->head;
        grown = back ? backwards : forwards;
        other = back ? forwards : backwards;
        for (size_t end = grown->seen.count; grown->head < end;)
            if (!plain_advance(steps, grown, BREADTH_NO_LIMIT)) return false;
    }
}
