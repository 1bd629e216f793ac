/* The second half of a batch: from the workers' outboxes into the shards. */
#include "core/team.h"
#include "strings/engine.h"

static unsigned short_shard(uint64_t state) { return shard_of(state >> SHORT_HINT_BITS); }

/* Turns counts, each one place early, into the places where each shard's words will go. Filling
 * moves every place to its shard's end, which is the start of the next. */
static bool make_places(run *run, grouped *out, size_t words) {
    for (size_t shard = 0, total = 0; shard < SHARDS; shard++) {
        size_t count = out->starts[shard + 1];
        out->starts[shard + 1] = total;
        total += count;
    }
    out->words.count = 0;
    if (!list_reserve(run, &out->words, words)) return false;
    out->words.count = words;
    return true;
}

static bool group_shorts(run *run, const list *in, grouped *out) {
    const uint64_t *states = in->items;
    size_t count = in->count, *places = out->starts + 1;
    for (size_t i = 0; i < count; i++) places[short_shard(states[i])]++;
    if (!make_places(run, out, count)) return false;
    uint64_t *to = out->words.items;
    for (size_t i = 0; i < count; i++) to[places[short_shard(states[i])]++] = states[i];
    return true;
}

static bool group_longs(run *run, const list *in, grouped *out) {
    size_t *places = out->starts + 1;
    for (size_t at = 0, words; at < in->count; at += words) {
        words = record_words(in->items + at);
        places[shard_of(record_digest(in->items + at))] += words;
    }
    if (!make_places(run, out, in->count)) return false;
    uint64_t *to = out->words.items;
    for (const uint64_t *from = in->items, *end = from + in->count; from < end;) {
        size_t *place = &places[shard_of(record_digest(from))], at = *place;
        to[at++] = *from++;
        do to[at++] = *from;
        while (*from++ & KEY_MORE);
        *place = at;
    }
    return true;
}

static void clear(grouped *grouped) {
    if (grouped->words.count) memset(grouped->starts, 0, sizeof grouped->starts);
    grouped->words.count = 0;
}

/* The other side's shards are at rest, so any worker may read them. */
static void keep_only_meetings(const engine *engine, outbox *outbox) {
    const shard *others = engine->sides[opposite(engine->way)].shards;
    uint64_t *shorts = outbox->shorts.items, *longs = outbox->longs.items;
    size_t kept = 0;
    for (size_t i = 0; i < outbox->shorts.count; i++) {
        uint64_t key = shorts[i] >> SHORT_HINT_BITS;
        if (shard_has(&others[shard_of(key)], &key)) shorts[kept++] = shorts[i];
    }
    outbox->shorts.count = kept;
    kept = 0;
    for (size_t at = 0, words; at < outbox->longs.count; at += words) {
        words = record_words(longs + at);
        if (!shard_has(&others[shard_of(record_digest(longs + at))], longs + at + 1)) continue;
        memmove(longs + kept, longs + at, words * sizeof *longs);
        kept += words;
    }
    outbox->longs.count = kept;
}

bool merge_prepare(engine *engine, worker *worker) {
    const outbox *outbox = &worker->outbox;
    if (engine->meetings_only) keep_only_meetings(engine, &worker->outbox);
    clear(&worker->shorts);
    clear(&worker->longs);
    return (!outbox->shorts.count || group_shorts(engine->run, &outbox->shorts, &worker->shorts)) &&
           (!outbox->longs.count || group_longs(engine->run, &outbox->longs, &worker->longs));
}

/* Notes which of the states from `first` on the other side has reached. */
static bool meet_shorts(engine *engine, worker *owner, unsigned shard, size_t first) {
    const struct shard *other = &engine->sides[opposite(engine->way)].shards[shard];
    if (!other->shorts) return true;
    for (size_t i = first; i < owner->next.shorts.count; i++) {
        uint64_t state = owner->next.shorts.items[i], key = state >> SHORT_HINT_BITS;
        if (shard_has(other, &key) && !list_push(engine->run, &owner->met.shorts, state))
            return false;
    }
    return true;
}

static bool add_shorts(engine *engine, worker *owner, const uint64_t *states, size_t count) {
    unsigned shard = short_shard(states[0]);
    size_t first = owner->next.shorts.count;
    return shard_add_shorts(engine->run, &engine->sides[engine->way].shards[shard], &owner->stock,
                            states, count, &owner->next) &&
           meet_shorts(engine, owner, shard, first);
}

static bool add_sifted_longs(engine *engine, worker *owner) {
    for (size_t i = 0; i < owner->sieve.items.count; i++) {
        const uint64_t *record = sieve_record(&owner->sieve, i);
        unsigned shard = shard_of(record_digest(record));
        size_t place = owner->next.long_count;
        if (!shard_add_long(engine->run, &engine->sides[engine->way].shards[shard], &owner->stock,
                            record, &owner->next))
            return false;
        const struct shard *other = &engine->sides[opposite(engine->way)].shards[shard];
        bool met = other->longs && owner->next.long_count > place && shard_has(other, record + 1);
        if (met && !states_push_long(engine->run, &owner->met, owner->next.longs[place]))
            return false;
    }
    return true;
}

static bool merge_shorts(engine *engine, worker *owner, size_t shard) {
    sieve *sieve = &owner->sieve;
    sieve_clear(sieve);
    for (unsigned i = 0; i < engine->members; i++) {
        const grouped *from = &engine->workers[i].shorts;
        if (!sieve_add_shorts(engine->run, sieve, &from->words, from->starts[shard],
                              from->starts[shard + 1]))
            return false;
    }
    return sieve->items.count == 0 ||
           (sieve_sift_shorts(engine->run, sieve, ~(low_bits(SHARD_BITS) << NEIGHBOURLY_BITS)) &&
            add_shorts(engine, owner, sieve->items.items, sieve->items.count));
}

static bool merge_longs(engine *engine, worker *owner, size_t shard) {
    sieve *sieve = &owner->sieve;
    sieve_clear(sieve);
    for (unsigned i = 0; i < engine->members; i++) {
        const grouped *from = &engine->workers[i].longs;
        if (!sieve_add_longs(engine->run, sieve, &from->words, from->starts[shard],
                             from->starts[shard + 1]))
            return false;
    }
    return sieve_sift_longs(engine->run, sieve) && add_sifted_longs(engine, owner);
}

static size_t words_before(const engine *engine, size_t shard) {
    size_t words = 0;
    for (unsigned i = 0; i < engine->members; i++)
        words += engine->workers[i].shorts.starts[shard] + engine->workers[i].longs.starts[shard];
    return words;
}

/* Each member starts on a range of shards with an even share of the batch. The ranges shift little
 * from batch to batch, so most shards stay in one cache and one malloc arena. */
static size_t first_owned(const engine *engine, unsigned member, unsigned members) {
    if (member == 0 || member == members) return member ? SHARDS : 0;
    size_t share = team_share(words_before(engine, SHARDS), member, members), shard = 0;
    for (size_t step = SHARDS / 2; step; step /= 2)
        if (words_before(engine, shard + step) <= share) shard += step;
    return shard + (words_before(engine, shard + 1) - share < share - words_before(engine, shard));
}

/* False if another member has the shard in this batch, or the run has failed. */
static bool take_shard(engine *engine, unsigned member, size_t shard) {
    worker *owner = &engine->workers[member];
    /* Relaxed: this only picks the owner. Barriers part one batch's owner from the next's. */
    return atomic_exchange_explicit(&engine->last_merged[shard], engine->merges,
                                    memory_order_relaxed) != engine->merges &&
           merge_shorts(engine, owner, shard) && merge_longs(engine, owner, shard) &&
           (shard % 4 == 3 ? team_poll(engine->run, member) : run_ok(engine->run));
}

/* Equal shares do not take equal time, so a member that is done helps its neighbour from the far
 * end of that one's range. */
static void merge_range(void *context, unsigned member, unsigned members) {
    engine *engine = context;
    const unsigned next = (member + 1) % members;
    size_t shard = first_owned(engine, member, members),
           end = first_owned(engine, member + 1, members);
    while (shard < end && take_shard(engine, member, shard)) shard++;
    if (members == 1 || !run_ok(engine->run)) return;
    shard = first_owned(engine, next + 1, members);
    end = first_owned(engine, next, members);
    while (shard > end && take_shard(engine, member, shard - 1)) shard--;
}

void merge_shards(engine *engine) {
    engine->merges++;
    if (run_ok(engine->run)) team_run(engine->run, engine->members, merge_range, engine);
}

bool merge_directly(engine *engine, worker *worker) {
    run *run = engine->run;
    sieve *sieve = &worker->sieve;
    const list *shorts = &worker->outbox.shorts, *longs = &worker->outbox.longs;
    if (engine->meetings_only) keep_only_meetings(engine, &worker->outbox);
    sieve_clear(sieve);
    if (!sieve_add_shorts(run, sieve, shorts, 0, shorts->count) ||
        !sieve_sift_shorts(run, sieve, UINT64_MAX))
        return false;
    for (size_t i = 0; i < sieve->items.count; i++)
        if (!add_shorts(engine, worker, &sieve->items.items[i], 1)) return false;
    sieve_clear(sieve);
    return sieve_add_longs(run, sieve, longs, 0, longs->count) && sieve_sift_longs(run, sieve) &&
           add_sifted_longs(engine, worker);
}
