/* The visited set is split into shards, each a pair of Judy arrays with one owner at a time.
 *
 * A state's label is its key if that is short, and its digest if not. The label's second byte,
 * stirred with all above it, picks the shard. The shard stores the label without that byte, which
 * loses nothing, and leaves keys that were close together as close as before. */
#ifndef BREADTH_STRINGS_SHARD_H
#define BREADTH_STRINGS_SHARD_H

#include "strings/states.h"

enum { SHARDS = 256 };

#define SHARD_STORED_BITS (~(uint64_t)0xff00)

static inline unsigned shard_of(uint64_t label) {
    return (unsigned)(label >> 8 ^ (label >> 16) * 0x9e3779b97f4a7c15U >> 56) % SHARDS;
}

/* Ranks divide the shards, and deal them afresh in every range of 2^24 labels, so that any number
 * of ranks get even shares. */
static inline unsigned rank_of(uint64_t label, unsigned ranks) {
    return (shard_of(label) + (uint32_t)scramble(label >> 24)) % ranks;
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
