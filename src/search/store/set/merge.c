#include "search/store/set/merge.h"

#include "core/team.h"
#include "search/store/set/expand.h"

enum { SAMPLE_WORDS = 1 << 12, STRESSED_SAMPLE_WORDS = 2 };

typedef struct merging {
    sharded_set *set;
    unsigned kinds; /* a bit for each that some bin has */
} merging;

/* The other side's shards are at rest, so any worker may read them. */
static bool select_meetings(const sharded_set *set, worker *owner, const uint64_t *records,
                            size_t count) {
    owner->selected.count = 0;
    return shard_select(set->run, &owner->other_side, records, count, &owner->selected);
}

/* Tallies new states, adds them to the history, and notes those that end the search. */
static bool note_new_states(const sharded_set *set, worker *owner, record_kind kind,
                            const uint64_t *records, size_t count, bool can_meet) {
    history *histories = set->store.plan.histories;
    if (histories) {
        history_part *part = &histories[set->way].parts[owner - set->workers];
        if (!unpack_keys(set, kind, records, count, &part->keys)) return false;
        part->count += count;
    }
    const graph *graph = set->graph;
    owner->keys.count = 0;
    if ((graph->weigh || graph->is_goal) && !unpack_keys(set, kind, records, count, &owner->keys))
        return false;
    if (!worker_count_keys(set, owner, &owner->keys, count)) return false;
    if (graph->is_goal || !can_meet) return true;
    if (!select_meetings(set, owner, records, count)) return false;
    const size_t met = owner->selected.count / record_words(kind);
    owner->tally.met += met;
    return unpack_keys(set, kind, owner->selected.items, met, &owner->met);
}

INLINE bool merge_records(const sharded_set *set, worker *owner, record_kind kind,
                          const list *records, bool can_meet) {
    const size_t words = record_words(kind);
    if (set->mode == MERGE_MEETINGS) {
        if (!can_meet) return true;
        if (!select_meetings(set, owner, records->items, records->count / words)) return false;
        records = &owner->selected;
    }
    struct worker_side *side = &owner->sides[set->way];
    list *fresh = set->mode == MERGE_OLD ? &owner->keys : &side->next.of[kind];
    if (set->mode == MERGE_OLD) fresh->count = 0;
    const size_t before = fresh->count;
    if (!shard_add(set->run, &owner->own_side, &side->arenas, records->items,
                   records->count / words, fresh))
        return false;
    const size_t count = (fresh->count - before) / words;
    if (count == 0 || set->mode == MERGE_OLD) return true;
    if (set->mode == MERGE_PROBE) {
        owner->tally.classes += count;
        return true;
    }
    if (set->mode == MERGE_SAMPLE &&
        before >= (set->run->options.stress ? STRESSED_SAMPLE_WORDS : SAMPLE_WORDS))
        fresh->count = before;
    return note_new_states(set, owner, kind, fresh->items + before, count, can_meet);
}

/* Puts the members' parts of a bin together, since each may be too short to overlap cache misses.
 */
static list gather(const sharded_set *set, worker *owner, record_kind kind, size_t bin) {
    if (set->members == 1) return candidates_bin(&owner->candidates, kind, bin);
    owner->gathered.count = 0;
    for (unsigned i = 0; i < set->members; i++) {
        const list part = candidates_bin(&set->workers[i].candidates, kind, bin);
        if (!list_append(set->run, &owner->gathered, part.items, part.count)) return (list){0};
    }
    return owner->gathered;
}

INLINE bool merge_kind(const sharded_set *set, worker *owner, record_kind kind, size_t bin) {
    const shard_set *own = &set->sides[set->way].sets[kind],
                    *other = &set->sides[opposite(set->way)].sets[kind];
    const list records = gather(set, owner, kind, bin);
    const size_t count = records.count / record_words(kind);
    return count == 0 || (shard_seek(set->run, &owner->own_side, own, bin, set->bin_bits, count) &&
                          (!other->shards || shard_seek(set->run, &owner->other_side, other, bin,
                                                        set->bin_bits, count)) &&
                          merge_records(set, owner, kind, &records, other->shards));
}

static bool merge_bin(const merging *merging, unsigned member, size_t bin) {
    bool ok = true;
    for (unsigned kinds = merging->kinds; ok && kinds; kinds &= kinds - 1)
        WITH_KIND(__builtin_ctz(kinds),
                  ok = merge_kind(merging->set, &merging->set->workers[member], KIND, bin))
    return ok;
}

/* False if another member has the bin in this batch, or the run has failed. */
static bool take_bin(const merging *merging, unsigned member, size_t bin) {
    sharded_set *set = merging->set;
    /* Relaxed: this only picks the owner. Barriers part one batch's owner from the next's. */
    return atomic_exchange_explicit(&set->last_merged[bin], set->batch_number,
                                    memory_order_relaxed) != set->batch_number &&
           merge_bin(merging, member, bin) && team_poll(set->run, member);
}

/* Each member starts on the same range of bins in every batch, so their shards tend to stay in its
 * cache. When it is done it helps its neighbour, from the far end of that one's range. */
static void merge_range(void *context, unsigned member, unsigned members) {
    const merging *merging = context;
    const size_t bins = (size_t)1 << merging->set->bin_bits;
    const unsigned next = (member + 1) % members;
    size_t bin = team_share(bins, member, members), end = team_share(bins, member + 1, members);
    while (bin < end && take_bin(merging, member, bin)) bin++;
    if (!run_ok(merging->set->run)) return;
    bin = team_share(bins, next + 1, members);
    end = team_share(bins, next, members);
    while (bin > end && take_bin(merging, member, bin - 1)) bin--;
}

bool merge_bins(sharded_set *set) {
    run *run = set->run;
    if (!run_ok(run)) return false;
    merging merging = {set, 0};
    for (unsigned i = 0; i < set->members; i++) merging.kinds |= set->workers[i].candidates.kinds;
    for (unsigned kinds = merging.kinds; kinds; kinds &= kinds - 1)
        if (!shards_open(run, &set->sides[set->way].sets[__builtin_ctz(kinds)])) return false;
    set->batch_number++;
    if (set->members == 1 && set->bin_bits == 0)
        merge_bin(&merging, 0, 0);
    else if (merging.kinds)
        team_run(run, set->members, merge_range, &merging);
    return run_ok(run);
}
