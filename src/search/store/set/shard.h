/* The records of one kind that one side has seen. The lowest bits of an address pick a shard, and
 * a shard is a Judy array from longer prefixes to leaves. A full leaf splits in two by the next bit
 * of the address, so nothing large is ever copied, and each split saves a bit in every record.
 *
 * A shard has one owner at a time, and nothing is locked. */
#ifndef BREADTH_SEARCH_STORE_SET_SHARD_H
#define BREADTH_SEARCH_STORE_SET_SHARD_H

#include "search/store/set/arena.h"
#include "search/store/set/record.h"

/* Starts zeroed but for what precedes `shards`. */
typedef struct shard_set {
    record_format format;
    record_kind kind;
    unsigned shard_bits;
    size_t leaf_bytes;    /* of the smallest leaves that split */
    struct shard *shards; /* NULL until it is opened */
} shard_set;

/* One thread's way into some shards. It remembers the leaves that it has looked up, so that a batch
 * asks Judy for each only once. Starts zeroed, and its owner frees `leaves`. */
typedef struct shard_cursor {
    const shard_set *set;
    unsigned shared_bits; /* the low bits in which their addresses agree */
    unsigned depth;       /* of the deepest leaves that it can remember; 0 for none */
    struct leaf **leaves;
    size_t capacity;
} shard_cursor;

/* Where one thread takes memory for the shards that it owns. */
typedef struct arenas {
    arena leaves, keys;
} arenas;

static inline void arenas_free(run *run, arenas *arenas) {
    arena_free(run, &arenas->leaves);
    arena_free(run, &arenas->keys);
}

/* Does nothing if it is open. */
bool shards_open(run *run, shard_set *set);

/* Empties a range of shards, if the set is open. Only then may the arenas that gave them leaves be
 * freed, and `shards` itself. */
void shards_empty(run *run, const shard_set *set, size_t begin, size_t end);

/* Drops the records of a range of shards, if the set is open, but keeps their leaves. */
void shards_clear(const shard_set *set, size_t begin, size_t end);

/* Prepares for about `count` records in an open set, whose addresses end in these bits. */
bool shard_seek(run *run, shard_cursor *cursor, const shard_set *set, size_t ending, unsigned bits,
                size_t count);

/* Makes room for so many times the records that a shard has, which takes less copying now than
 * later. The set may be closed. */
bool shard_reserve(run *run, arena *arena, const shard_set *set, size_t number, double growth);

/* Adds records, and appends those that are new to `fresh`, even if it then fails. Long keys are
 * copied. */
bool shard_add(run *run, shard_cursor *cursor, arenas *arenas, const uint64_t *records,
               size_t count, list *fresh);

/* Appends the records that the set has to `found`. Threads may do this in one shard at once. */
bool shard_select(run *run, shard_cursor *cursor, const uint64_t *records, size_t count,
                  list *found);

/* After this the set can only be read, or have more removed. */
void shards_remove(const shard_set *set, const uint64_t *records, size_t count);

typedef bool record_visitor(void *context, record_kind kind, const uint64_t *records, size_t count);

/* Visits a shard's records, with no hints, until the visitor returns false. Allocates nothing. */
bool shard_read(const shard_set *set, size_t number, record_visitor *visit, void *context);

#endif
