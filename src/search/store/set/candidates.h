/* One worker's candidates for the next level: collected as records, and then grouped into bins
 * with a counting sort. */
#ifndef BREADTH_SEARCH_STORE_SET_CANDIDATES_H
#define BREADTH_SEARCH_STORE_SET_CANDIDATES_H

#include "search/store/set/record.h"

/* Starts zeroed. */
typedef struct candidates {
    /* Until they are grouped, long records have a place in `long_keys` instead of a pointer. */
    record_lists collected;
    list long_keys;
    size_t words; /* of the keys that were collected */

    /* Other workers read these while they merge. */
    _Alignas(CACHE_LINE) unsigned kinds; /* a bit for each that has records */
    record_lists grouped;
    record_lists starts; /* where each bin begins in `grouped`, and the last one ends */
} candidates;

/* Adds `count` keys, of `words` words in all. The hints may be NULL. */
bool candidates_add_keys(run *run, candidates *to, const record_format *format,
                         const uint64_t *keys, size_t count, size_t words, const uint32_t *hints);

/* For any kind but LONG_KEY. */
bool candidates_add_records(run *run, candidates *to, record_kind kind, const uint64_t *records,
                            size_t words);
/* Adds long records that each have their key in place of its pointer. */
bool candidates_add_spelt_out(run *run, candidates *to, size_t key_bits, const uint64_t *records,
                              size_t words);

/* A record's bin is the top `bits` of its first word, less any hint, times the multiplier. */
typedef struct binning {
    uint64_t multiplier;
    unsigned bits;
} binning;

/* The shards' own order. */
static inline binning by_low_bits(unsigned bits) {
    return (binning){(uint64_t)1 << 63 >> bits << 1, bits};
}

/* Moves all that were collected into bins. These last until more are added. */
bool candidates_group(run *run, candidates *candidates, const record_format *format,
                      binning binning);

/* A view of one bin's records. */
static inline list candidates_bin(const candidates *candidates, record_kind kind, size_t bin) {
    if (!(candidates->kinds >> kind & 1)) return (list){0};
    const uint64_t *starts = candidates->starts.of[kind].items + bin;
    return (list){candidates->grouped.of[kind].items + starts[0], starts[1] - starts[0], 0};
}

/* Leaves it as it started. */
void candidates_free(run *run, candidates *candidates);

#endif
