/* The state of a set on disk. disk.h has the outline. */
#ifndef BREADTH_SEARCH_STORE_DISK_STATE_H
#define BREADTH_SEARCH_STORE_DISK_STATE_H

#include "search/store/disk/layer.h"
#include "search/store/disk/pile.h"

/* Bounds the open files, and the reads that a bucket takes. */
enum { MOST_LAYERS = 16 };

/* Odd, and unrelated to the hashes that pick a shard or a rank. */
#define BUCKET_MULTIPLIER UINT64_C(0xd6e8feb86659fd93)

typedef struct disk_side {
    layer layers[MOST_LAYERS]; /* the frontier first, and then ever older states */
    unsigned layer_count;
} disk_side;

/* A merge can make two layers. */
enum { NEW_LEVEL, OLD_LEVELS, LAYERS_MADE };

/* What a worker needs besides its part of the set. */
typedef struct disk_worker {
    _Alignas(CACHE_LINE) successors block;
    slice rest; /* of that block, to be expanded */
    shard_set shards[RECORD_KINDS];
    arenas arenas;
    layer_writer writers[LAYERS_MADE];
} disk_worker;

typedef struct disk_set {
    store store;
    run *run;
    spill *spill;
    sharded_set *set; /* holds no states, but expands them and carries them between ranks */
    unsigned bucket_bits;
    disk_side sides[2];
    pile
        piles[2]; /* by state_kind: candidates for the frontier, and states that were put as seen */
    disk_worker *workers;
    size_t worker_count;
    size_t block_words;
    /* Relaxed: it only deals out blocks or buckets, which the start of the task has published. */
    _Atomic uint64_t next_claim;
} disk_set;

/* Readies at most so many members, as memory allows, for a pass on the set's `members`. */
bool disk_prepare(disk_set *disk, unsigned width);
/* Turns the piles into the new level and tallies it, as the set's `way` and `mode` say. The side's
 * own layers stay as they are. Does nothing in a failed run. */
bool disk_merge(disk_set *disk, layer made[LAYERS_MADE]);

static inline uint64_t disk_claim(disk_set *disk) {
    return atomic_fetch_add_explicit(&disk->next_claim, 1, memory_order_relaxed);
}

/* Whether the next merge puts all but the side's frontier into one layer. */
static inline bool side_is_full(const disk_side *side) { return side->layer_count == MOST_LAYERS; }

#endif
