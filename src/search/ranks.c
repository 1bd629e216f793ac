#include "search/ranks.h"

enum { MOST_WORDS = INT32_MAX / sizeof(uint64_t) };

static bool lost(run *run) {
    return run_fail(run, BREADTH_IO_FAILED, "lost contact with another rank");
}

/* The first value counts the ranks that have failed. Only if some have is another sum needed. */
static bool sum_with_status(level_loop *loop, uint64_t *values, size_t count) {
    values[0] = !run_ok(loop->run);
    if (!loop->cluster->sum(loop->cluster->context, values, count)) return lost(loop->run);
    return values[0] == 0 || levels_agree(loop);
}

bool ranks_sum(level_loop *loop, uint64_t *values, size_t count) {
    if (!loop->cluster) return run_ok(loop->run);
    assert(count <= MOST_SUMS);
    uint64_t all[1 + MOST_SUMS];
    memcpy(all + 1, values, count * sizeof *values);
    if (!sum_with_status(loop, all, 1 + count)) return false;
    memcpy(values, all + 1, count * sizeof *values);
    return true;
}

bool ranks_all(level_loop *loop, bool so) {
    uint64_t dissent = !so;
    return ranks_sum(loop, &dissent, 1) && dissent == 0;
}

bool ranks_sum_many(level_loop *loop, uint64_t *values, size_t count) {
    if (!levels_agree(loop)) return false;
    assert(count <= MOST_WORDS);
    return !loop->cluster || loop->cluster->sum(loop->cluster->context, values, count) ||
           lost(loop->run);
}

void ranks_note_sent(level_loop *loop, const uint64_t *outgoing_bytes) {
    for (unsigned rank = 0; rank < loop->cluster->ranks; rank++)
        if (rank != loop->cluster->rank) loop->result->storage.bytes_sent += outgoing_bytes[rank];
}

bool ranks_exchange(level_loop *loop, const void *outgoing, const uint64_t *outgoing_bytes,
                    void *incoming, const uint64_t *incoming_bytes) {
    const breadth_cluster *cluster = loop->cluster;
    return cluster->exchange(cluster->context, outgoing, outgoing_bytes, incoming,
                             incoming_bytes) ||
           lost(loop->run);
}

bool exchange_open(exchange *exchange, level_loop *loop) {
    const size_t ranks = loop->cluster->ranks;
    *exchange = (struct exchange){.loop = loop};
    exchange->outgoing_bytes =
        memory_zeroed(loop->run, 3 * ranks + 1 + MOST_SUMS, sizeof(uint64_t));
    if (!exchange->outgoing_bytes) return false;
    exchange->incoming_bytes = exchange->outgoing_bytes + ranks;
    exchange->sums = exchange->incoming_bytes + ranks;
    /* A transport is never handed a null buffer. */
    return list_reserve(loop->run, &exchange->outgoing, 1);
}

void exchange_free(exchange *exchange) {
    if (!exchange->loop) return;
    memory_free(exchange->loop->run, exchange->outgoing_bytes);
    memory_free(exchange->loop->run, exchange->outgoing.items);
    memory_free(exchange->loop->run, exchange->incoming.items);
}

static bool fits(run *run, uint64_t words) {
    return words <= MOST_WORDS ||
           run_fail(run, BREADTH_OUT_OF_MEMORY, "one exchange between ranks would exceed 2 GiB");
}

bool exchange_prepare(exchange *exchange, size_t message_words) {
    run *run = exchange->loop->run;
    const uint64_t words = message_words * (exchange->loop->cluster->ranks - 1);
    exchange->message_words = message_words;
    return fits(run, words) && list_reserve(run, &exchange->outgoing, words);
}

bool exchange_run(exchange *exchange, uint64_t *values, size_t count) {
    level_loop *loop = exchange->loop;
    const breadth_cluster *cluster = loop->cluster;
    uint64_t *lengths = exchange->sums + 1 + count, total = 0;
    assert(count <= MOST_SUMS);
    for (size_t i = 0; i < count; i++) exchange->sums[1 + i] = values[i];
    memset(lengths, 0, cluster->ranks * sizeof *lengths);
    lengths[cluster->rank] = exchange->message_words;
    if (!sum_with_status(loop, exchange->sums, 1 + count + cluster->ranks)) return false;
    for (size_t i = 0; i < count; i++) values[i] = exchange->sums[1 + i];

    for (unsigned rank = 0; rank < cluster->ranks; rank++) {
        const size_t word_bytes = rank == cluster->rank ? 0 : sizeof(uint64_t);
        exchange->outgoing_bytes[rank] = exchange->message_words * word_bytes;
        exchange->incoming_bytes[rank] = lengths[rank] * word_bytes;
        total += lengths[rank];
    }
    exchange->incoming.count = 0;
    if (total == 0) return true;
    /* Every rank sees the same total, so all know when to ask whether all could make more room. */
    if (total > exchange->agreed_words) {
        exchange->agreed_words = least_of(total + total / 2, MOST_WORDS);
        if (fits(loop->run, total))
            list_reserve(loop->run, &exchange->incoming, exchange->agreed_words);
        if (!levels_agree(loop)) return false;
    }
    if (ranks_exchange(loop, exchange->outgoing.items, exchange->outgoing_bytes,
                       exchange->incoming.items, exchange->incoming_bytes))
        exchange->incoming.count = total - exchange->message_words;
    return true;
}

/* Collective: opens the exchange, and sends the same words to every other rank. */
static bool send_to_all(exchange *exchange, level_loop *loop, const list *words) {
    const breadth_cluster *cluster = loop->cluster;
    const bool ready = exchange_open(exchange, loop) && exchange_prepare(exchange, words->count);
    for (unsigned rank = 0; ready && words->count && rank < cluster->ranks; rank++)
        if (rank != cluster->rank)
            memcpy(exchange_outgoing(exchange, rank), words->items,
                   words->count * sizeof *words->items);
    return levels_agree(loop) && ready && exchange_run(exchange, NULL, 0);
}

bool ranks_gather(level_loop *loop, list *keys) {
    if (!loop->cluster) return run_ok(loop->run);
    exchange exchange;
    const bool sent = send_to_all(&exchange, loop, keys);
    if (sent) list_append(loop->run, keys, exchange.incoming.items, exchange.incoming.count);
    exchange_free(&exchange);
    return sent && levels_agree(loop);
}

bool ranks_least(level_loop *loop, size_t key_bits, list *key) {
    if (!loop->cluster) return run_ok(loop->run);
    exchange exchange;
    const bool sent = send_to_all(&exchange, loop, key);
    for (size_t at = 0, words; sent && at < exchange.incoming.count; at += words) {
        const uint64_t *other = exchange.incoming.items + at;
        words = key_words(key_bits, other);
        if (key->count && key_compare(key_bits, key->items, other) <= 0) continue;
        key->count = 0;
        list_append(loop->run, key, other, words);
    }
    exchange_free(&exchange);
    return sent && levels_agree(loop);
}

bool ranks_least_value(level_loop *loop, uint64_t *value) {
    list key = {value, 1, 1}; /* which never needs more room */
    return ranks_least(loop, 64, &key);
}
