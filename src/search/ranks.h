/* What the ranks of a cluster say to each other. Most calls are collective: every rank makes the
 * call, whatever has failed, and a failure on one becomes a failure on all. Without a cluster they
 * only report on the run. */
#ifndef BREADTH_SEARCH_RANKS_H
#define BREADTH_SEARCH_RANKS_H

#include "core/levels.h"
#include "search/key.h"

enum { MOST_SUMS = 8 };

/* Replaces each of at most MOST_SUMS values by its sum over all ranks. */
bool ranks_sum(level_loop *loop, uint64_t *values, size_t count);

/* Appends the keys that the other ranks have. */
bool ranks_gather(level_loop *loop, list *keys);

/* Replaces a key, which may be absent, by the least that any rank has. */
bool ranks_least(level_loop *loop, size_t key_bits, list *key);

/* Replaces a value by the least that any rank has. */
bool ranks_least_value(level_loop *loop, uint64_t *value);
/* Whether it is so on every rank, and none has failed. */
bool ranks_all(level_loop *loop, bool so);
/* Like ranks_sum(), for any number of values. */
bool ranks_sum_many(level_loop *loop, uint64_t *values, size_t count);
/* The cluster's exchange, once all ranks are known to be ready for it. If it fails here alone, that
 * fails the run, and the next collective call tells the others. */
bool ranks_exchange(level_loop *loop, const void *outgoing, const uint64_t *outgoing_bytes,
                    void *incoming, const uint64_t *incoming_bytes);

/* Adds what a store has sent to this rank's result. */
void ranks_note_sent(level_loop *loop, const uint64_t *outgoing_bytes);

static inline unsigned ranks_of(const level_loop *loop) {
    return loop->cluster ? loop->cluster->ranks : 1;
}
static inline unsigned own_rank(const level_loop *loop) {
    return loop->cluster ? loop->cluster->rank : 0;
}

/* Carries a message from each rank to every other, with one sum and one exchange. All of a rank's
 * messages have the same length, so the sum needs only a value a rank to tell every length. */
typedef struct exchange {
    level_loop *loop;
    size_t message_words; /* of this rank's */
    list outgoing;
    list incoming;       /* the other ranks' messages, in order */
    size_t agreed_words; /* every rank is known to have room for so many */
    uint64_t *sums, *outgoing_bytes, *incoming_bytes;
} exchange;

/* For a loop that has a cluster. These three are not collective. */
bool exchange_open(exchange *exchange, level_loop *loop);
void exchange_free(exchange *exchange);
/* Makes room for the next messages, which the caller then writes. */
bool exchange_prepare(exchange *exchange, size_t message_words);

/* Sends the messages, and sums at most MOST_SUMS values. Returns the same on all ranks. If the
 * transport fails here alone, that fails the run, and the next collective call tells the others. */
bool exchange_run(exchange *exchange, uint64_t *values, size_t count);

static inline uint64_t *exchange_outgoing(const exchange *exchange, unsigned rank) {
    return exchange->outgoing.items +
           (rank - (rank > exchange->loop->cluster->rank)) * exchange->message_words;
}

static inline size_t exchange_incoming_words(const exchange *exchange, unsigned rank) {
    return exchange->incoming_bytes[rank] / sizeof(uint64_t);
}

#endif
