#include "search/set/merge.h"

#include "core/team.h"
#include "search/set/expand.h"

enum { SAMPLE_WORDS = 1 << 12, STRESSED_SAMPLE_WORDS = 2 };

typedef struct merging {
    sharded_set *set;
    unsigned kinds; /* a bit for each that some bin has */
} merging;

static bool point_to_keys(const sharded_set *set, const list *bin, list *records) {
    records->count = 0;
    for (size_t at = 0; at < bin->count;
         at += 1 + key_words(set->format.key_bits, bin->items + at + 1))
        if (!list_push(set->run, records, bin->items[at]) ||
            !list_push(set->run, records, (uintptr_t)(bin->items + at + 1)))
            return false;
    return true;
}

/* The other side's shards are at rest, so any worker may read them. */
static bool select_meetings(const sharded_set *set, worker *owner, const uint64_t *records,
                            size_t count) {
    owner->selected.count = 0;
    return shard_select(set->run, &owner->other_side, records, count, &owner->selected);
}

static bool test_goals(const sharded_set *set, worker *owner) {
    const list *keys = &owner->keys;
    for (size_t at = 0, words; at < keys->count; at += words) {
        bool goal;
        words = key_words(set->format.key_bits, keys->items + at);
        if (!set->graph->is_goal(set->graph, set->run, keys->items + at, &goal) ||
            (goal && !list_append(set->run, &owner->met, keys->items + at, words)))
            return false;
        owner->tally.met += goal;
    }
    return true;
}

/* Adds new states to the history, and notes those that end the search. */
static bool note_new_states(const sharded_set *set, worker *owner, record_kind kind,
                            const uint64_t *records, size_t count, bool can_meet) {
    history *histories = set->store.plan.histories;
    if (histories) {
        history_part *part = &histories[set->way].parts[owner - set->workers];
        if (!unpack_keys(set, kind, records, count, &part->keys)) return false;
        part->count += count;
    }
    if (set->graph->is_goal) {
        owner->keys.count = 0;
        return unpack_keys(set, kind, records, count, &owner->keys) && test_goals(set, owner);
    }
    if (!can_meet) return true;
    if (!select_meetings(set, owner, records, count)) return false;
    const size_t met = owner->selected.count / record_words(kind);
    owner->tally.met += met;
    return unpack_keys(set, kind, owner->selected.items, met, &owner->met);
}

INLINE bool merge_bin(const sharded_set *set, worker *owner, record_kind kind, const list *bin,
                      bool can_meet) {
    const size_t words = record_words(kind);
    if (kind == LONG_KEY) {
        if (!point_to_keys(set, bin, &owner->long_records)) return false;
        bin = &owner->long_records;
    }
    if (set->mode == MERGE_MEETINGS) {
        if (!can_meet) return true;
        if (!select_meetings(set, owner, bin->items, bin->count / words)) return false;
        bin = &owner->selected;
    }
    struct worker_side *side = &owner->sides[set->way];
    list *fresh = set->mode == MERGE_OLD ? &owner->keys : &side->next.of[kind];
    if (set->mode == MERGE_OLD) fresh->count = 0;
    const size_t before = fresh->count;
    if (!shard_add(set->run, &owner->own_side, &side->arenas, bin->items, bin->count / words,
                   fresh))
        return false;
    const size_t count = (fresh->count - before) / words;
    if (count == 0 || set->mode == MERGE_OLD) return true;
    owner->tally.states += count;
    if (set->mode == MERGE_SAMPLE &&
        before >= (set->run->options.stress ? STRESSED_SAMPLE_WORDS : SAMPLE_WORDS))
        fresh->count = before;
    return set->mode == MERGE_PROBE ||
           note_new_states(set, owner, kind, fresh->items + before, count, can_meet);
}

INLINE bool merge_kind(const sharded_set *set, worker *owner, record_kind kind, size_t bin) {
    const shard_set *own = &set->sides[set->way].sets[kind],
                    *other = &set->sides[opposite(set->way)].sets[kind];
    const size_t shard = set->bin_count == 1 ? ANY_SHARD : bin;
    size_t words = 0;
    for (unsigned i = 0; i < set->members; i++) words += set->workers[i].bins[bin].of[kind].count;
    if (words == 0) return true;
    const size_t count = words / record_words(kind);
    if (!shard_seek(set->run, &owner->own_side, own, shard, count) ||
        (other->shards && !shard_seek(set->run, &owner->other_side, other, shard, count)))
        return false;
    for (unsigned i = 0; i < set->members; i++) {
        list *records = &set->workers[i].bins[bin].of[kind];
        if (records->count && !merge_bin(set, owner, kind, records, other->shards)) return false;
        records->count = 0;
    }
    return true;
}

static bool merge_shard(const merging *merging, unsigned member, size_t bin) {
    bool ok = true;
    for (unsigned kinds = merging->kinds; ok && kinds; kinds &= kinds - 1)
        WITH_KIND(__builtin_ctz(kinds),
                  ok = merge_kind(merging->set, &merging->set->workers[member], KIND, bin))
    return ok;
}

/* False if another member has the shard in this batch, or the run has failed. */
static bool take_shard(const merging *merging, unsigned member, size_t shard) {
    sharded_set *set = merging->set;
    /* Relaxed: this only picks the owner. Barriers part one batch's owner from the next's. */
    return atomic_exchange_explicit(&set->last_merged[shard], set->batch_number,
                                    memory_order_relaxed) != set->batch_number &&
           merge_shard(merging, member, shard) &&
           (shard % 4 == 3 ? team_poll(set->run, member) : run_ok(set->run));
}

/* Each member starts on the same range of shards in every batch, so they tend to stay in its cache.
 * When it is done it helps its neighbour, from the far end of that one's range. */
static void merge_range(void *context, unsigned member, unsigned members) {
    const merging *merging = context;
    const size_t shards = merging->set->bin_count;
    const unsigned next = (member + 1) % members;
    size_t shard = team_share(shards, member, members),
           end = team_share(shards, member + 1, members);
    while (shard < end && take_shard(merging, member, shard)) shard++;
    if (members == 1 || !run_ok(merging->set->run)) return;
    shard = team_share(shards, next + 1, members);
    end = team_share(shards, next, members);
    while (shard > end && take_shard(merging, member, shard - 1)) shard--;
}

bool merge_bins(sharded_set *set) {
    merging merging = {set, 0};
    for (unsigned i = 0; i < set->members; i++) {
        worker *worker = &set->workers[i];
        merging.kinds |= worker->binned_kinds;
        worker->binned_words = worker->binned_kinds = 0;
    }
    for (unsigned kinds = merging.kinds; kinds; kinds &= kinds - 1)
        shards_open(set->run, &set->sides[set->way].sets[__builtin_ctz(kinds)]);
    if (!run_ok(set->run) || !merging.kinds) return run_ok(set->run);
    set->batch_number++;
    if (set->bin_count == 1)
        merge_shard(&merging, 0, 0);
    else
        team_run(set->run, set->members, merge_range, &merging);
    return run_ok(set->run);
}
