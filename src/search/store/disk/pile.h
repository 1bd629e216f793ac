/* The candidates for a level, on disk until their bucket's turn comes. Each batch appends a piece
 * to every bucket. A piece begins with the extent of the one before, so however large a pile grows,
 * it takes no more memory. */
#ifndef BREADTH_SEARCH_STORE_DISK_PILE_H
#define BREADTH_SEARCH_STORE_DISK_PILE_H

#include "search/store/set/workers.h"

typedef struct pile_bucket {
    extent last; /* of no words, if there is none */
    uint64_t words;
} pile_bucket;

/* Starts zeroed. */
typedef struct pile {
    spill_file *file;
    pile_bucket *buckets; /* NULL while it is empty */
} pile;

/* Appends the bins that the set's members have grouped, as the buckets of the same numbers, in
 * writes of about `write_words`. Does nothing in a failed run. */
bool pile_add_batch(pile *pile, spill *spill, sharded_set *set, size_t write_words);
/* Collects the records of a piece, and replaces its extent by that of the one before. */
bool pile_read_piece(const pile *pile, const sharded_set *set, extent *piece, list *buffer,
                     candidates *to);
/* Leaves it as it started. */
void pile_free(run *run, pile *pile);

static inline uint64_t pile_bucket_words(const pile *pile, size_t bucket) {
    return pile->buckets ? pile->buckets[bucket].words : 0;
}

#endif
