/* Carries candidates to the ranks that own their shards.
 *
 * Ranks agree that none has failed before each use of the transport, so either all make the call
 * or none does. A message is the count of short candidates, those candidates, then long records. */
#include "strings/engine.h"

enum { MOST_WORDS = INT32_MAX / sizeof(uint64_t) };

static bool lost(run *run) {
    return run_fail(run, BREADTH_IO_FAILED, "lost contact with another rank");
}

bool ranks_sum(engine *engine, uint64_t *values, size_t count) {
    const breadth_cluster *cluster = engine->loop.cluster;
    if (!levels_agree(&engine->loop)) return false;
    if (!cluster) return true;
    if (!cluster->sum(cluster->context, values, count)) lost(engine->run);
    return levels_agree(&engine->loop);
}

bool ranks_prepare(engine *engine) {
    size_t ranks = engine->loop.cluster->ranks;
    post *post = &engine->post;
    post->outgoing_bytes = memory_zeroed(engine->run, 3 * ranks, sizeof(uint64_t));
    if (!post->outgoing_bytes) return false;
    post->incoming_bytes = post->outgoing_bytes + ranks;
    post->word_bytes = post->incoming_bytes + ranks;
    for (size_t rank = 0; rank < ranks; rank++) post->word_bytes[rank] = sizeof(uint64_t);
    /* A transport is never handed a null buffer. */
    return list_reserve(engine->run, &post->outgoing, 1) &&
           list_reserve(engine->run, &post->incoming, 1);
}

static bool fits(run *run, size_t words) {
    return words <= MOST_WORDS ||
           run_fail(run, BREADTH_OUT_OF_MEMORY, "one exchange between ranks would exceed 2 GiB");
}

/* Collective: sends `outgoing`, cut by `outgoing_bytes`, and fills their incoming twins. */
static bool exchange(engine *engine) {
    const breadth_cluster *cluster = engine->loop.cluster;
    run *run = engine->run;
    post *post = &engine->post;
    fits(run, post->outgoing.count);
    if (!levels_agree(&engine->loop)) return false;
    size_t words = 0;
    post->incoming.count = 0;
    if (cluster->exchange(cluster->context, post->outgoing_bytes, post->word_bytes,
                          post->incoming_bytes, post->word_bytes)) {
        for (unsigned rank = 0; rank < cluster->ranks; rank++)
            words += post->incoming_bytes[rank] / sizeof(uint64_t);
        if (fits(run, words)) list_reserve(run, &post->incoming, words);
    } else {
        lost(run);
    }
    if (!levels_agree(&engine->loop)) return false;
    if (!cluster->exchange(cluster->context, post->outgoing.items, post->outgoing_bytes,
                           post->incoming.items, post->incoming_bytes))
        lost(run);
    post->incoming.count = words;
    return levels_agree(&engine->loop);
}

static bool address(run *run, const breadth_cluster *cluster, worker *worker) {
    list *shorts = &worker->outbox.shorts, *longs = &worker->outbox.longs;
    parcel *parcels = worker->parcels;
    for (size_t i = 0; i < shorts->count; i++) {
        unsigned rank = rank_of(shorts->items[i] >> SHORT_HINT_BITS, cluster->ranks);
        if (!list_push(run, &parcels[rank].shorts, shorts->items[i])) return false;
    }
    for (size_t at = 0, words; at < longs->count; at += words) {
        const uint64_t *record = longs->items + at;
        unsigned rank = rank_of(record_digest(record), cluster->ranks);
        words = record_words(record);
        if (!list_append(run, &parcels[rank].longs, record, words)) return false;
    }
    return true;
}

/* Borrows the outbox, which is free once its candidates are addressed. */
static bool drop_repeats(run *run, worker *worker, parcel *parcel) {
    sieve *sieve = &worker->sieve;
    list *kept = &worker->outbox.longs;
    sieve_clear(sieve);
    if (!sieve_add_shorts(run, sieve, &parcel->shorts, 0, parcel->shorts.count) ||
        !sieve_sift_shorts(run, sieve, UINT64_MAX))
        return false;
    parcel->shorts.count = 0;
    if (!list_append(run, &parcel->shorts, sieve->items.items, sieve->items.count)) return false;

    sieve_clear(sieve);
    if (!sieve_add_longs(run, sieve, &parcel->longs, 0, parcel->longs.count) ||
        !sieve_sift_longs(run, sieve))
        return false;
    kept->count = 0;
    for (size_t i = 0; i < sieve->items.count; i++) {
        const uint64_t *record = sieve_record(sieve, i);
        if (!list_append(run, kept, record, record_words(record))) return false;
    }
    parcel->longs.count = 0;
    return list_append(run, &parcel->longs, kept->items, kept->count);
}

/* Leaves the parcel's list empty for the next batch. */
static bool unpack(run *run, list *packed, list *out) {
    size_t count = packed->count;
    packed->count = 0;
    return list_append(run, out, packed->items, count);
}

bool ranks_pack(engine *engine, worker *worker) {
    const breadth_cluster *cluster = engine->loop.cluster;
    run *run = engine->run;
    if (!worker->parcels) worker->parcels = memory_zeroed(run, cluster->ranks, sizeof(parcel));
    if (!worker->parcels) return false;
    if (!address(run, cluster, worker)) return false;
    for (unsigned rank = 0; rank < cluster->ranks; rank++)
        if (rank != cluster->rank && !drop_repeats(run, worker, &worker->parcels[rank]))
            return false;
    outbox_clear(&worker->outbox);
    return unpack(run, &worker->parcels[cluster->rank].shorts, &worker->outbox.shorts) &&
           unpack(run, &worker->parcels[cluster->rank].longs, &worker->outbox.longs);
}

static bool write_message(engine *engine, unsigned rank) {
    list *out = &engine->post.outgoing;
    size_t begin = out->count;
    if (!list_push(engine->run, out, 0)) return false;
    for (unsigned i = 0; i < engine->members; i++)
        if (!unpack(engine->run, &engine->workers[i].parcels[rank].shorts, out)) return false;
    out->items[begin] = out->count - begin - 1;
    for (unsigned i = 0; i < engine->members; i++)
        if (!unpack(engine->run, &engine->workers[i].parcels[rank].longs, out)) return false;
    if (out->count == begin + 1) out->count = begin;
    engine->post.outgoing_bytes[rank] = (out->count - begin) * sizeof(uint64_t);
    return true;
}

static bool read_message(engine *engine, const uint64_t *message, size_t words, outbox *outbox) {
    if (words == 0) return true;
    size_t shorts = message[0];
    return list_append(engine->run, &outbox->shorts, message + 1, shorts) &&
           list_append(engine->run, &outbox->longs, message + 1 + shorts, words - 1 - shorts);
}

bool ranks_deliver(engine *engine) {
    const breadth_cluster *cluster = engine->loop.cluster;
    post *post = &engine->post;
    post->outgoing.count = 0;
    post->outgoing_bytes[cluster->rank] = 0;
    for (unsigned rank = 0; rank < cluster->ranks && run_ok(engine->run); rank++)
        if (rank != cluster->rank) write_message(engine, rank);
    if (!exchange(engine)) return false;
    const uint64_t *message = post->incoming.items;
    for (unsigned rank = 0; rank < cluster->ranks; rank++) {
        size_t words = post->incoming_bytes[rank] / sizeof(uint64_t);
        if (!read_message(engine, message, words, &engine->workers[rank % engine->members].outbox))
            return false;
        message += words;
    }
    return true;
}

bool ranks_least(engine *engine, list *key) {
    const breadth_cluster *cluster = engine->loop.cluster;
    if (!cluster) return run_ok(engine->run);
    post *post = &engine->post;
    post->outgoing.count = 0;
    for (unsigned rank = 0; rank < cluster->ranks; rank++) {
        list_append(engine->run, &post->outgoing, key->items, key->count);
        post->outgoing_bytes[rank] = key->count * sizeof(uint64_t);
    }
    if (!exchange(engine)) return false;
    const uint64_t *least = post->incoming.items, *end = least + post->incoming.count;
    for (const uint64_t *other = least; other < end; other += key_words(other))
        if (key_compare(other, least) < 0) least = other;
    key->count = 0;
    if (least < end) list_append(engine->run, key, least, key_words(least));
    return levels_agree(&engine->loop);
}
