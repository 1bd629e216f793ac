/* A message has the words of each kind of record, as RECORD_KINDS counts, and then the records.
 * A long one has its key in place of its pointer. */
#include "search/store/set/transfer.h"

#include "core/team.h"

/* Depends on more than the address, so that each rank's records use all addresses. */
INLINE unsigned rank_of(const sharded_set *set, record_kind kind, const uint64_t *record) {
    uint64_t bare[MOST_RECORD_WORDS];
    record_strip(&set->format, kind, record, bare);
    return (unsigned)((scramble(bare[0]) >> 32) * set->cluster->ranks >> 32);
}

INLINE bool route_kind(const sharded_set *set, worker *worker, record_kind kind) {
    const size_t words = record_words(kind);
    list *records = &worker->candidates.collected.of[kind];
    size_t kept = 0;
    for (size_t at = 0; at < records->count; at += words) {
        const uint64_t *record = records->items + at;
        const unsigned rank = rank_of(set, kind, record);
        list *out = &worker->outgoing[rank].of[kind];
        if (rank == set->cluster->rank) {
            for (size_t i = 0; i < words; i++) records->items[kept++] = record[i];
        } else if (kind == LONG_KEY) {
            const uint64_t *key = worker->candidates.long_keys.items + record[1];
            if (!list_push(set->run, out, record[0]) ||
                !list_append(set->run, out, key, key_words(set->format.key_bits, key)))
                return false;
        } else if (!list_append(set->run, out, record, words)) {
            return false;
        }
    }
    records->count = kept;
    return true;
}

/* Moves the candidates that other ranks own to the member's outgoing lists. */
static void route_candidates(void *context, unsigned member, unsigned members) {
    (void)members;
    const sharded_set *set = context;
    bool ok = true;
    for (record_kind kind = ONE_WORD; ok && kind <= LONG_KEY; kind++)
        WITH_KIND(kind, ok = route_kind(set, &set->workers[member], KIND))
}

void keep_own_candidates(sharded_set *set) {
    route_candidates(set, 0, 1);
    for (unsigned rank = 0; rank < set->cluster->ranks; rank++)
        record_lists_clear(&set->workers->outgoing[rank]);
}

static size_t longest_message(const sharded_set *set) {
    size_t longest = 0;
    for (unsigned rank = 0; rank < set->cluster->ranks; rank++) {
        size_t words = 0;
        for (unsigned i = 0; i < set->members; i++)
            for (size_t kind = 0; kind < RECORD_KINDS; kind++)
                words += set->workers[i].outgoing[rank].of[kind].count;
        longest = most_of(longest, words);
    }
    return longest ? RECORD_KINDS + longest : 0;
}

static void write_messages(void *context, unsigned member, unsigned members) {
    const sharded_set *set = context;
    for (unsigned rank = member; rank < set->cluster->ranks; rank += members) {
        if (rank == set->cluster->rank) continue;
        uint64_t *counts = exchange_outgoing(&set->exchange, rank), *out = counts + RECORD_KINDS;
        for (size_t kind = 0; kind < RECORD_KINDS; kind++) {
            counts[kind] = 0;
            for (unsigned i = 0; i < set->members; i++) {
                list *bin = &set->workers[i].outgoing[rank].of[kind];
                if (bin->count) out = mempcpy(out, bin->items, bin->count * sizeof *out);
                counts[kind] += bin->count;
                bin->count = 0;
            }
        }
        memset(out, 0, (size_t)(counts + set->exchange.message_words - out) * sizeof *out);
    }
}

/* A member takes a share of the short records. Long ones can only be read from the first. */
static bool read_message(const sharded_set *set, const uint64_t *message, unsigned member,
                         unsigned members, bool long_too) {
    candidates *to = &set->workers[member].candidates;
    const uint64_t *records = message + RECORD_KINDS;
    for (record_kind kind = ONE_WORD; kind < LONG_KEY; records += message[kind++]) {
        const size_t words = record_words(kind), count = message[kind] / words;
        const size_t begin = team_share(count, member, members),
                     end = team_share(count, member + 1, members);
        if (!candidates_add_records(set->run, to, kind, records + begin * words,
                                    (end - begin) * words))
            return false;
    }
    return !long_too ||
           candidates_add_spelt_out(set->run, to, set->format.key_bits, records, message[LONG_KEY]);
}

static void read_messages(void *context, unsigned member, unsigned members) {
    const sharded_set *set = context;
    const uint64_t *message = set->exchange.incoming.items;
    for (unsigned rank = 0; set->exchange.incoming.count && rank < set->cluster->ranks; rank++) {
        const size_t length = exchange_incoming_words(&set->exchange, rank);
        if (length && !read_message(set, message, member, members, rank % members == member))
            return;
        message += length;
    }
    worker_group(set, &set->workers[member]);
}

bool transfer_candidates(sharded_set *set, uint64_t *values, size_t count) {
    run *run = set->run;
    if (run_ok(run)) team_run(run, set->members, route_candidates, set);
    const size_t words = run_ok(run) ? longest_message(set) : 0;
    if (exchange_prepare(&set->exchange, words) && words)
        team_run(run, set->members, write_messages, set);
    if (!exchange_run(&set->exchange, values, count)) return false;
    ranks_note_sent(set->store.plan.loop, set->exchange.outgoing_bytes);
    if (run_ok(run)) team_run(run, set->members, read_messages, set);
    return true;
}
