/* Every level of one side as keys, for paths and distances. Within a level they are in no order.
 *
 * Each worker appends to a part of its own, so a level is one range of words in each of some parts.
 */
#ifndef BREADTH_SEARCH_HISTORY_H
#define BREADTH_SEARCH_HISTORY_H

#include "search/key.h"

typedef struct history_part {
    _Alignas(CACHE_LINE) list keys;
    size_t closed; /* the words that belong to complete levels */
    size_t count;  /* the keys after those */
} history_part;

typedef struct history_range {
    size_t part, begin, end, count;
} history_range;

/* Starts zeroed but for `key_bits`. */
typedef struct history {
    size_t key_bits;
    history_part *parts;
    size_t part_count;
    history_range *ranges;
    size_t range_count, range_capacity;
    list ends; /* where each level's ranges end */
} history;

/* Makes sure of so many parts. No worker may be adding keys. */
bool history_widen(run *run, history *history, size_t parts);

bool history_end_level(run *run, history *history);
void history_free(run *run, history *history);

static inline size_t history_levels(const history *history) { return history->ends.count; }

/* Goes through the keys of one level. A copy goes on by itself. */
typedef struct level_cursor {
    size_t count; /* the keys that are left */
    const history *history;
    size_t next_range;
    const uint64_t *at, *end;
} level_cursor;

level_cursor history_level(const history *history, size_t level);

/* NULL at the end. The key lasts as long as the history is not added to. */
const uint64_t *level_next(level_cursor *cursor);

#endif
