/* One search through a graph of keys, from one end or both.
 *
 * A level is made in batches of bounded size. First the workers expand slices of the frontier into
 * their own outboxes, and group the candidates by shard. Then each shard gets one owner for the
 * batch, who gathers its candidates, sorts them, drops repeats and inserts the rest; those that are
 * new join the owner's part of the next level. Work is claimed by atomics, so nothing is locked. */
#ifndef BREADTH_STRINGS_ENGINE_H
#define BREADTH_STRINGS_ENGINE_H

#include "core/levels.h"
#include "strings/graph.h"
#include "strings/shard.h"
#include "strings/sieve.h"

/* Candidates in order of shard. */
typedef struct grouped {
    list words;
    size_t starts[SHARDS + 1];
} grouped;

/* Candidates bound for one other rank. */
typedef struct parcel {
    list shorts, longs;
} parcel;

typedef struct worker {
    /* How much of this worker's frontier has been taken, by any worker, for expansion. */
    _Alignas(CACHE_LINE) atomic_size_t claimed;
    state_list frontier[2];

    _Alignas(CACHE_LINE) slice taken; /* claimed, and not yet expanded */
    unsigned parts_drained;
    outbox outbox;
    memo memos[2];
    sieve sieve;
    stock stock;
    state_list next;
    state_list met; /* new states that the other side has too */
    uint64_t candidate_words;
    parcel *parcels; /* one a rank */

    _Alignas(CACHE_LINE) grouped shorts, longs;
} worker;

typedef struct side {
    shard shards[SHARDS];
    history history;
    uint64_t depth;
    uint64_t width; /* the states in the frontier, over all ranks */
    uint64_t work;  /* a guess at this rank's candidate words in the next level */
    uint64_t spent; /* the cost of every level up to and including the next */
    bool pruned;
} side;

/* What passes between ranks. */
typedef struct post {
    list outgoing, incoming;
    uint64_t *outgoing_bytes, *incoming_bytes, *word_bytes; /* one a rank, in one block */
} post;

typedef struct engine {
    run *run;
    level_loop loop;
    graph *graph;
    bool keep_history;
    worker *workers;
    unsigned worker_count;
    /* Of the batch in hand. */
    direction way;
    unsigned members;
    bool meetings_only; /* drop every candidate that the other side lacks */
    uint64_t merges;
    _Atomic uint64_t last_merged[SHARDS]; /* the latest merge in which each had an owner */
    post post;
    side sides[2];
} engine;

/* A new level, over all ranks. */
typedef struct tally {
    uint64_t states, met;
} tally;

/* From here on, a function that takes the loop's cluster is collective: it makes the same calls on
 * every rank, whatever has failed, and if it returns true then it does so on all. */

/* workers.c */
bool engine_hire(engine *engine, unsigned count);
void engine_free_shards(engine *engine);
void engine_free(engine *engine);

/* level.c. Each is collective. */
bool level_seed(engine *engine, direction way, tally *tally);
bool level_advance(engine *engine, direction way, unsigned width, tally *tally);
bool level_has_successor(engine *engine, unsigned width);

/* merge.c */
bool merge_prepare(engine *engine, worker *worker);
void merge_shards(engine *engine);
/* For few candidates: merges the outbox alone, and never visits the shards that it leaves alone. */
bool merge_directly(engine *engine, worker *worker);

/* ranks.c. Without a cluster, the last two have nothing to do but report on the run. */
bool ranks_prepare(engine *engine);
bool ranks_pack(engine *engine, worker *worker);
/* Collective: sends the parcels, and deals what arrives among the outboxes. */
bool ranks_deliver(engine *engine);
/* Collective. */
bool ranks_sum(engine *engine, uint64_t *values, size_t count);
/* Collective: replaces a key, which may be absent, by the least that any rank has. */
bool ranks_least(engine *engine, list *key);

#endif
