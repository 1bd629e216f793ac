/* The plain search behind breadth_space_verify(): one queue of whole strings and a hash set. It
 * takes the space's plain steps, and uses none of what the real search is built on. */
#ifndef BREADTH_SEARCH_VERIFY_PLAIN_H
#define BREADTH_SEARCH_VERIFY_PLAIN_H

#include "search/space.h"

#define NOT_THERE SIZE_MAX

/* Distinct strings in order of arrival, each with a number. */
typedef struct string_set {
    size_t state_bytes; /* of each, or 0 if they end at a NUL */
    text text;
    struct member {
        size_t start;
        uint64_t steps;
    } * members;
    size_t count, capacity;
    size_t *slots;
    size_t slot_count;
} string_set;

static inline const char *set_string(const string_set *set, size_t index) {
    return set->text.bytes + set->members[index].start;
}

size_t set_find(const string_set *set, const char *string);
/* Does nothing for a string that is there. */
bool set_add(run *run, string_set *set, const char *string, uint64_t steps);
void set_free(run *run, string_set *set);

/* Fills the steps' successors from the space. */
bool plain_successors(plain_steps *steps, const char *string, bool backwards, bool *pruned);

/* Moves on to the next of those, or from NULL to the first. False at the end. */
bool plain_next(const plain_steps *steps, const char **successor);

/* The set is also the queue. */
typedef struct plain_search {
    string_set seen;
    size_t head;
    bool backwards;
    bool cut_short; /* a limit hid a string */
} plain_search;

static inline bool plain_done(const plain_search *search) {
    return search->head == search->seen.count;
}

/* Takes one string from the queue, and adds its successors within the limits. */
bool plain_advance(plain_steps *steps, plain_search *search, uint64_t max_steps);

/* Finds the fewest steps from the states of one fresh search to those of another, which goes
 * backwards, or BREADTH_NO_LIMIT if that is over `max_steps`. Whichever has fewer states waiting
 * grows by a level, until the two share a state. */
bool plain_meet(plain_steps *steps, plain_search *forwards, plain_search *backwards,
                uint64_t max_steps, uint64_t *fewest);

#endif
