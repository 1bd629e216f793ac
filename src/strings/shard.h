/* The visited set is split into shards, each a pair of Judy arrays with one owner at a time.
 *
 * A state's label is its key if that is short, and its digest if not. The label's third byte,
 * stirred with all above it, picks the shard. The shard stores the label without that byte, which
 * loses nothing. Labels that differ only below it stay together, so Judy's leaves stay full. */
#ifndef BREADTH_STRINGS_SHARD_H
#define BREADTH_STRINGS_SHARD_H

#include "strings/states.h"

enum { SHARDS = 256, SHARD_BITS = 8, NEIGHBOURLY_BITS = 16 };

static inline uint64_t key_label(const uint64_t *key) {
    return key_is_short(key) ? *key : key_digest(key);
}

static inline unsigned shard_of(uint64_t label) {
    label >>= NEIGHBOURLY_BITS;
    return (unsigned)(label ^ (label >> SHARD_BITS) * 0x9e3779b97f4a7c15U >> 56) % SHARDS;
}

/* Ranks divide the shards, and deal them afresh in every range of 2^32 labels, so that any number
 * of ranks get even shares. */
static inline unsigned rank_of(uint64_t label, unsigned ranks) {
    return (shard_of(label) + (uint32_t)scramble(label >> 32)) % ranks;
}

typedef struct shard {
    void *shorts; /* Judy1 */
    void *longs;  /* JudyL, from a label to its key, or if that is taken, from the next one free */
} shard;

/* Blocks of long keys, which never move. */
typedef struct arena {
    struct arena *older;
    size_t used, capacity;
    uint64_t words[];
} arena;

/* What one worker has put into shards. */
typedef struct stock {
    arena *arena;
    int64_t credit; /* bytes charged to the run that Judy has not yet used */
    uint64_t charged;
} stock;

/* Adds short states in order, and appends those that are new to `fresh`. */
bool shard_add_shorts(run *run, shard *shard, stock *stock, const uint64_t *states, size_t count,
                      state_list *fresh);
bool shard_add_long(run *run, shard *shard, stock *stock, const uint64_t *record,
                    state_list *fresh);

bool shard_has(const shard *shard, const uint64_t *key);

/* The stocks' owners refund the memory. */
void shard_free(shard *shard);

/* Moves all blocks of `from` to `to`. */
void arena_adopt(arena **to, arena **from);
void arena_free(run *run, arena *arena);

#endif
