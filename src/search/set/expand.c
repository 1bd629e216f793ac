#include "search/set/expand.h"

#include "core/team.h"

enum {
    /* A slice and its successors stay in the fastest cache. */
    SLICE_STATES = 128,
    SLICE_WORDS = 1 << 10,
    SUCCESSOR_WORDS = 1 << 10,
    CLAIMS_A_MEMBER = 32,
    LEAST_CLAIM = 16,
    MOST_CLAIM = 1 << 11
};

/* ---- Into bins ---- */

/* Depends on more than the address, so that each rank's records use all addresses. */
INLINE unsigned rank_of(uint64_t bare_word, unsigned ranks) {
    return (unsigned)((scramble(bare_word) >> 32) * ranks >> 32);
}

/* What the loops below need of a set and a worker, where their stores cannot be taken to change it.
 */
typedef struct binning {
    run *run;
    record_format format;
    record_lists *bins, *outgoing;
    size_t bin_mask;
    unsigned rank, ranks;
} binning;

INLINE binning binning_for(const sharded_set *set, const worker *worker) {
    const breadth_cluster *cluster = set->cluster;
    return (binning){set->run,
                     set->format,
                     worker->bins,
                     worker->outgoing,
                     set->bin_count - 1,
                     cluster ? cluster->rank : 0,
                     cluster ? cluster->ranks : 1};
}

INLINE list *bin_for(const binning *to, record_kind kind, const uint64_t *record) {
    if (to->ranks > 1) {
        uint64_t bare[MOST_RECORD_WORDS];
        record_strip(&to->format, kind, record, bare);
        const unsigned rank = rank_of(bare[0], to->ranks);
        if (rank != to->rank) return &to->outgoing[rank].of[kind];
    }
    return &to->bins[record_address(record) & to->bin_mask].of[kind];
}

INLINE bool append_record(run *run, list *bin, record_kind kind, const uint64_t *record) {
    const size_t words = record_words(kind), count = bin->count;
    if (!list_reserve(run, bin, words)) return false;
    for (size_t i = 0; i < words; i++) bin->items[count + i] = record[i];
    bin->count = count + words;
    return true;
}

INLINE bool bin_key(const binning *to, record_kind kind, const uint64_t *key, size_t words,
                    uint32_t hint) {
    uint64_t record[MOST_RECORD_WORDS] = {0};
    if (kind != LONG_KEY) {
        record_pack(&to->format, kind, key, words, hint, record);
        return append_record(to->run, bin_for(to, kind, record), kind, record);
    }
    record[0] = long_record_head(key, words, hint);
    list *bin = bin_for(to, kind, record);
    return list_reserve(to->run, bin, 1 + words) && list_push(to->run, bin, record[0]) &&
           list_append(to->run, bin, key, words);
}

INLINE bool bin_fixed_keys(const binning *to, record_kind kind, const uint64_t *key,
                           const uint64_t *end, const uint32_t *hints) {
    for (const size_t words = words_for(to->format.key_bits); key < end; key += words)
        if (!bin_key(to, kind, key, words, hints ? *hints++ : 0)) return false;
    return true;
}

bool bin_keys(const sharded_set *set, worker *worker, const uint64_t *keys, size_t words,
              const uint32_t *hints) {
    if (words == 0) return true;
    const binning to = binning_for(set, worker);
    const uint64_t *const end = keys + words;
    unsigned kinds = 0;
    bool ok = true;
    if (to.format.key_bits != KEY_VARIABLE) {
        const record_kind kind = record_kind_for(&to.format, keys, 0);
        kinds = 1U << kind;
        WITH_KIND(kind, ok = bin_fixed_keys(&to, KIND, keys, end, hints))
    } else {
        for (size_t size; ok && keys < end; keys += size) {
            size = key_words(KEY_VARIABLE, keys);
            const record_kind kind = record_kind_for(&to.format, keys, size);
            const uint32_t hint = hints ? *hints++ : 0;
            kinds |= 1U << kind;
            WITH_KIND(kind, ok = bin_key(&to, KIND, keys, size, hint))
        }
    }
    worker->binned_kinds |= kinds;
    worker->binned_words += words;
    return ok;
}

bool bin_records(const sharded_set *set, worker *worker, record_kind kind, const uint64_t *records,
                 size_t words) {
    if (words == 0) return true;
    const binning to = binning_for(set, worker);
    bool ok = true;
    for (size_t at = 0, size; ok && at < words; at += size) {
        const uint64_t *record = records + at;
        list *bin = &to.bins[record_address(record) & to.bin_mask].of[kind];
        size =
            kind == LONG_KEY ? 1 + key_words(to.format.key_bits, record + 1) : record_words(kind);
        WITH_KIND(kind, ok = KIND == LONG_KEY ? list_append(to.run, bin, record, size)
                                              : append_record(to.run, bin, KIND, record))
    }
    worker->binned_kinds |= 1U << kind;
    worker->binned_words += words;
    return ok;
}

/* ---- Out of the frontier ---- */

/* The list has room. The hints may be NULL. */
INLINE void unpack_records(record_format format, record_kind kind, const uint64_t *records,
                           size_t count, list *keys, uint32_t *hints) {
    const size_t words = record_words(kind);
    uint64_t *out = keys->items + keys->count;
    for (size_t i = 0; i < count; i++, records += words) {
        uint64_t key[MOST_RECORD_WORDS];
        const uint32_t hint = record_unpack(&format, kind, records, key);
        for (size_t word = 0; word < words; word++) out[word] = key[word];
        if (hints) hints[i] = hint;
        /* The last word may have been there only for the hint. */
        out += words - (words > 1 && (format.key_bits == KEY_VARIABLE
                                          ? !(key[words > 1 ? words - 2 : 0] & KEY_MORE)
                                          : words_for(format.key_bits) < words));
    }
    keys->count = (size_t)(out - keys->items);
}

static bool unpack(const sharded_set *set, record_kind kind, const uint64_t *records, size_t count,
                   list *keys, uint32_t *hints) {
    if (count == 0) return true;
    if (kind != LONG_KEY) {
        if (!list_reserve(set->run, keys, count * record_words(kind))) return false;
        WITH_KIND(kind, unpack_records(set->format, KIND, records, count, keys, hints))
        return true;
    }
    for (size_t i = 0; i < count; i++, records += record_words(LONG_KEY)) {
        const uint64_t *key = record_long_key(records);
        if (!list_append(set->run, keys, key, key_words(set->format.key_bits, key))) return false;
        if (hints) hints[i] = (uint32_t)(records[0] >> 32);
    }
    return true;
}

bool unpack_keys(const sharded_set *set, record_kind kind, const uint64_t *records, size_t count,
                 list *keys) {
    return unpack(set, kind, records, count, keys, NULL);
}

static bool add_parts(sharded_set *set, const record_lists *lists) {
    for (record_kind kind = ONE_WORD; kind <= LONG_KEY; kind++) {
        const list *records = &lists->of[kind];
        if (records->count == 0) continue;
        if (!memory_reserve(set->run, &set->parts, &set->part_capacity, set->part_count + 1,
                            sizeof *set->parts))
            return false;
        size_t count;
        WITH_KIND(kind, count = records->count / record_words(KIND))
        set->parts[set->part_count++] =
            (frontier_part){kind, records->items, count, set->state_count};
        set->state_count += count;
    }
    return true;
}

bool expand_begin(sharded_set *set, bool with_previous) {
    set->part_count = set->state_count = 0;
    for (unsigned i = 0; i < set->worker_count; i++) {
        worker *worker = &set->workers[i];
        struct worker_side *side = &worker->sides[set->way];
        worker->claimed = worker->claimed_end = worker->taken.count = 0;
        worker->drained = false;
        worker->successors.memo = &side->memo;
        if (!add_parts(set, &side->frontier) || (with_previous && !add_parts(set, &side->next)))
            return false;
    }
    uint64_t share =
        set->members == 1 ? MOST_CLAIM : set->state_count / CLAIMS_A_MEMBER / set->members;
    set->claim_size =
        set->run->options.stress ? 2 : least_of(most_of(share, LEAST_CLAIM), MOST_CLAIM);
    /* Relaxed: starting a task publishes it. */
    atomic_store_explicit(&set->next_claim, 0, memory_order_relaxed);
    return true;
}

/* The worker's next few states. None once the frontier is used up. */
static frontier_part take_states(sharded_set *set, worker *worker) {
    if (worker->claimed >= worker->claimed_end) {
        /* Relaxed: this only deals out states that a barrier has already published. */
        worker->claimed =
            atomic_fetch_add_explicit(&set->next_claim, set->claim_size, memory_order_relaxed);
        worker->claimed_end = least_of(worker->claimed + set->claim_size, set->state_count);
        worker->drained = worker->claimed >= set->state_count;
        if (worker->drained) return (frontier_part){0};
    }
    size_t low = 0;
    for (size_t high = set->part_count; high - low > 1;) {
        const size_t middle = (low + high) / 2;
        *(set->parts[middle].first <= worker->claimed ? &low : &high) = middle;
    }
    frontier_part part = set->parts[low];
    const size_t skipped = worker->claimed - part.first;
    part.records += skipped * record_words(part.kind);
    part.count = least_of(least_of(part.count - skipped, worker->claimed_end - worker->claimed),
                          SLICE_STATES);
    if (part.kind == LONG_KEY) {
        size_t count = 0;
        for (size_t i = 0; i < part.count; i++)
            __builtin_prefetch(record_long_key(part.records + 2 * i));
        for (size_t words = 0; count < part.count && words < SLICE_WORDS; count++)
            words += key_words(set->format.key_bits, record_long_key(part.records + 2 * count));
        part.count = count;
    }
    worker->claimed += part.count;
    return part;
}

/* False when there is none, or the run has failed. */
static bool take_slice(sharded_set *set, worker *worker) {
    const frontier_part part = take_states(set, worker);
    successors *states = &worker->unpacked;
    successors_clear(states);
    if (part.count == 0 || !successors_reserve(states, part.count, 0)) return false;
    if (part.kind == LONG_KEY && part.count == 1) { /* it may be megabytes */
        states->hints[0] = (uint32_t)(part.records[0] >> 32);
        worker->taken = (slice){record_long_key(part.records), states->hints, 1, 0};
        return true;
    }
    if (!unpack(set, part.kind, part.records, part.count, &states->keys, states->hints))
        return false;
    worker->taken = (slice){states->keys.items, states->hints, part.count, 0};
    return true;
}

void expand_states(void *context, unsigned member, unsigned members) {
    (void)members;
    sharded_set *set = context;
    const graph *graph = set->graph;
    worker *self = &set->workers[member];
    successors *out = &self->successors;
    out->room = least_of(SUCCESSOR_WORDS, set->batch_words);
    while (self->binned_words < set->batch_words && (self->taken.count || take_slice(set, self))) {
        successors_clear(out);
        if (!graph->expand(graph, set->way, &self->taken, out) ||
            !bin_keys(set, self, out->keys.items, out->keys.count,
                      graph->hint_bits ? out->hints : NULL))
            break;
        self->candidate_words += out->keys.count;
        /* The level loop polls after every level, which is enough for one of a single slice. */
        if ((self->taken.count || self->claimed < set->state_count) && !team_poll(set->run, member))
            break;
    }
    self->tally.pruned |= out->pruned;
    out->pruned = false;
}

void rebin_states(void *context, unsigned member, unsigned members) {
    (void)members;
    sharded_set *set = context;
    worker *self = &set->workers[member];
    while (self->binned_words < set->batch_words && !self->drained) {
        const frontier_part part = take_states(set, self);
        assert(part.kind != LONG_KEY);
        if (!bin_records(set, self, part.kind, part.records, part.count * record_words(part.kind)))
            break;
    }
}
