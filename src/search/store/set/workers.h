/* The state of a sharded set, and of the workers that make its levels.
 *
 * A level is made in batches of bounded size, each in two steps with a barrier between. First the
 * workers expand slices of the frontier, and group their own candidates into bins (expand.c). Then
 * each bin, and the shards whose addresses it covers, gets one owner, who adds every worker's
 * candidates for it. Those that are new join the owner's part of the next level (merge.c). */
#ifndef BREADTH_SEARCH_STORE_SET_WORKERS_H
#define BREADTH_SEARCH_STORE_SET_WORKERS_H

#include "search/ranks.h"
#include "search/store/set/candidates.h"
#include "search/store/set/shard.h"
#include "search/store/store.h"

/* Some records of one kind in the frontier. */
typedef struct frontier_part {
    record_kind kind;
    const uint64_t *records;
    size_t count;
    uint64_t first; /* the states in the parts before it */
} frontier_part;

typedef struct worker {
    candidates candidates;
    record_lists *outgoing; /* for each rank: records as a message has them */

    uint64_t claimed, claimed_end; /* states of the frontier, not yet taken */
    slice taken;                   /* not yet expanded; its keys and hints are in `unpacked` */
    bool drained;                  /* the frontier has no more for it */
    successors unpacked, successors;

    shard_cursor own_side, other_side;
    list gathered, selected, keys;
    list met; /* keys */
    tally tally;
    uint64_t candidate_words, cost;

    struct worker_side {
        /* Between levels, `next` still has the level before the frontier. */
        record_lists frontier, next;
        arenas arenas;
        memo memo;
    } sides[2];
} worker;

/* The counts are this rank's. */
typedef struct set_side {
    shard_set sets[RECORD_KINDS];
    uint64_t held, frontier, previous; /* states in the sets, and in the last two levels */
    uint64_t most_held;
    uint64_t work;      /* a guess at the words of candidates in the next level */
    bool making;        /* `next` has part of a level, which is in the sets too */
    bool has_previous;  /* `next` has the whole level before the frontier */
    bool forgetting;    /* the sets are being refilled from the last two levels */
    bool has_forgotten; /* the sets lack some old levels */
} set_side;

/* What becomes of the records that a batch finds to be new. */
typedef enum merge_mode {
    MERGE_LEVEL,    /* they join the next level */
    MERGE_SAMPLE,   /* they are counted, and a few join */
    MERGE_MEETINGS, /* only those that the other side has are added at all */
    MERGE_PROBE,    /* they join, but are neither history nor meetings */
    MERGE_OLD       /* they are only added */
} merge_mode;

/* Sets the worker's `taken` to some states that are to be expanded, or else sets `drained`. False
 * if there are none, or the run has failed. */
typedef bool slice_source(void *context, worker *worker);

typedef struct sharded_set {
    store store;
    run *run;
    const graph *graph;
    const breadth_cluster *cluster;
    record_format format;
    unsigned shard_bits;
    set_side sides[2];
    worker *workers;
    unsigned worker_count;
    exchange exchange;

    /* Set by a store that keeps the levels elsewhere, and uses only the first step. */
    slice_source *source;
    void *source_context;
    uint64_t bin_multiplier;

    /* Of the level being made. */
    direction way;
    merge_mode mode;
    unsigned members;
    frontier_part *parts;
    size_t part_count, part_capacity;
    uint64_t state_count, claim_size;
    uint64_t forecast; /* of its states on this rank, or 0 */
    double growth;     /* of the set, from the forecast to the level's end */

    /* Of the batch being made. */
    size_t batch_words; /* for each member */
    unsigned bin_bits;  /* at most shard_bits */
    uint64_t batch_number;
    _Atomic uint64_t *last_merged; /* for each bin, the latest batch in which it had an owner */

    /* Every member writes this, so it has the last cache line to itself. */
    char apart[CACHE_LINE];
    _Atomic uint64_t next_claim;
} sharded_set;

/* Makes sure of so many workers. */
bool workers_prepare(sharded_set *set, unsigned count);
/* Groups a worker's candidates into the batch's bins. */
bool worker_group(const sharded_set *set, worker *worker);
/* Tallies new keys, and notes those that is_goal() accepts. */
bool worker_count_keys(const sharded_set *set, worker *worker, const list *keys, size_t count);
/* Whether the members have claimed and used every state. */
bool workers_drained(const sharded_set *set);
/* This rank's tally of the level so far. */
tally workers_tally(const sharded_set *set);
/* Collective: the same over all ranks. Gives the plan the keys that have met. */
bool workers_report(sharded_set *set, tally *tally);
/* For a level that is to be made again: forgets tallies, candidates, and which successors were
 * given. */
void workers_start_over(sharded_set *set);
/* Frees all that is needed only within a batch. */
void workers_release_buffers(sharded_set *set);
void set_worker_free(const sharded_set *set, worker *worker);

#endif
