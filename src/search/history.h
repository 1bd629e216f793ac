/* Every level of one side as keys, for paths and distances. Within a level they are in no order.
 *
 * Each worker appends to a part of its own, so a level is one range of words in each of some parts.
 * Once the history is spilled, a level is some blocks of one file instead. */
#ifndef BREADTH_SEARCH_HISTORY_H
#define BREADTH_SEARCH_HISTORY_H

#include "search/store/spill/blocks.h"

typedef struct history_part {
    _Alignas(CACHE_LINE) list keys;
    size_t closed;     /* the words that belong to complete levels */
    size_t count;      /* the keys after those */
    block_list blocks; /* of the level being made */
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
    list ends;        /* where each level's ranges end, or its blocks */
    spill_file *file; /* NULL until it is spilled */
    block_list blocks;
} history;

/* Makes sure of so many parts. No worker may be adding keys. */
bool history_widen(run *run, history *history, size_t parts);
bool history_end_level(run *run, history *history);
/* Keeps only so many levels, and none of one that was being made. For a history in memory. */
void history_truncate(history *history, size_t levels);
/* Moves its levels to disk, and frees their memory. Workers then add to it with history_write(). */
bool history_spill(run *run, history *history, spill *spill);
bool history_write(run *run, history *history, size_t part, const list *keys, size_t count);
void history_free(run *run, history *history);

static inline bool history_is_spilled(const history *history) { return history->file; }
static inline size_t history_levels(const history *history) { return history->ends.count; }

/* The first of a level's ranges or blocks, or for the level after the last, their number. */
static inline size_t history_level_start(const history *history, size_t level) {
    return level ? history->ends.items[level - 1] : 0;
}

/* Goes through the keys of one level. A copy that is made before the first key goes through them
 * again. */
typedef struct level_cursor {
    size_t count; /* the keys that are left */
    const history *history;
    run *run;
    list *block;
    size_t next; /* range or block */
    const uint64_t *at, *end;
} level_cursor;

/* Keys that are on disk are read into `block`, which the caller frees. It serves one cursor at a
 * time. */
level_cursor history_level(run *run, const history *history, size_t level, list *block);
/* NULL at the end, or if reading has failed the run. The key lasts until the next call. */
const uint64_t *level_next(level_cursor *cursor);

#endif
