#include "search/store/set/expand.h"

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

bool unpack_states(const sharded_set *set, record_kind kind, const uint64_t *records, size_t count,
                   successors *states) {
    if (!successors_reserve(states, count, 0) ||
        !unpack(set, kind, records, count, &states->keys, states->hints + states->count))
        return false;
    states->count += count;
    return true;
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
    if (set->source) return set->source(set->source_context, worker);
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
    while (self->candidates.words < set->batch_words &&
           (self->taken.count || take_slice(set, self))) {
        successors_clear(out);
        if (!graph->expand(graph, set->way, &self->taken, out) ||
            !candidates_add_keys(set->run, &self->candidates, &set->format, out->keys.items,
                                 out->count, out->keys.count, graph->hint_bits ? out->hints : NULL))
            return;
        self->candidate_words += out->keys.count;
        /* The level loop polls after every level, which is enough for one of a single slice. */
        if ((self->taken.count || set->source || self->claimed < set->state_count) &&
            !team_poll(set->run, member))
            break;
    }
    self->tally.pruned |= out->pruned;
    out->pruned = false;
    if (!set->cluster) worker_group(set, self);
}

void recollect_states(void *context, unsigned member, unsigned members) {
    (void)members;
    sharded_set *set = context;
    worker *self = &set->workers[member];
    while (self->candidates.words < set->batch_words && !self->drained) {
        const frontier_part part = take_states(set, self);
        assert(part.kind != LONG_KEY);
        if (!candidates_add_records(set->run, &self->candidates, part.kind, part.records,
                                    part.count * record_words(part.kind)))
            return;
    }
    worker_group(set, self);
}
