/* States at rest: a level, a part of one, or several levels in a row. */
#ifndef BREADTH_STRINGS_STATES_H
#define BREADTH_STRINGS_STATES_H

#include "strings/key.h"

/* The key lives in an arena. */
typedef struct long_state {
    const uint64_t *key;
    size_t hint;
} long_state;

typedef struct state_list {
    list shorts; /* each with its hint */
    long_state *longs;
    size_t long_count, long_capacity;
} state_list;

/* A view of some states. */
typedef struct slice {
    const uint64_t *shorts;
    const long_state *longs;
    size_t short_count, long_count;
    size_t resume; /* for a graph that has expanded the first long state in part: a new hint */
} slice;

/* Every level of one side, for paths and distances. */
typedef struct history {
    state_list states;
    list ends; /* for each level, where its short states end and then where its long ones do */
} history;

static inline size_t states_count(const state_list *states) {
    return states->shorts.count + states->long_count;
}

static inline void states_clear(state_list *states) {
    states->shorts.count = states->long_count = 0;
}

static inline bool states_push_long(run *run, state_list *states, long_state state) {
    if (!memory_reserve(run, &states->longs, &states->long_capacity, states->long_count + 1,
                        sizeof state))
        return false;
    states->longs[states->long_count++] = state;
    return true;
}

/* The states numbered from `begin` up to `end`, where the short ones come first. */
slice states_slice(const state_list *states, size_t begin, size_t end);
bool states_append(run *run, state_list *states, slice more);
void states_free(run *run, state_list *states);

static inline size_t slice_count(const slice *slice) {
    return slice->short_count + slice->long_count;
}

/* A short key is put in `room`. */
static inline const uint64_t *slice_key(const slice *slice, size_t index, uint64_t *room) {
    if (index >= slice->short_count) return slice->longs[index - slice->short_count].key;
    *room = slice->shorts[index] >> SHORT_HINT_BITS;
    return room;
}

static inline size_t history_levels(const history *history) { return history->ends.count / 2; }

/* Makes a level of the states appended since the last. */
bool history_end_level(run *run, history *history);
slice history_level(const history *history, size_t level);
void history_free(run *run, history *history);

#endif
