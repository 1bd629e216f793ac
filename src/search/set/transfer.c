/* A message has the words of each kind of record, as RECORD_KINDS counts, and then the records. */
#include "search/set/transfer.h"

#include "core/team.h"
#include "search/set/expand.h"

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

/* Each member bins a share of every message, but long records can only be read from the first. */
static void read_messages(void *context, unsigned member, unsigned members) {
    const sharded_set *set = context;
    const uint64_t *message = set->exchange.incoming.items;
    for (unsigned rank = 0; rank < set->cluster->ranks; rank++) {
        const size_t length = exchange_incoming_words(&set->exchange, rank);
        if (length == 0) continue;
        const uint64_t *records = message + RECORD_KINDS;
        for (record_kind kind = ONE_WORD; kind <= LONG_KEY; records += message[kind++]) {
            const size_t words = record_words(kind);
            size_t begin = team_share(message[kind] / words, member, members) * words;
            size_t end = team_share(message[kind] / words, member + 1, members) * words;
            if (kind == LONG_KEY) begin = 0, end = rank % members == member ? message[kind] : 0;
            if (!bin_records(set, &set->workers[member], kind, records + begin, end - begin))
                return;
        }
        message += length;
    }
}

bool transfer_records(sharded_set *set, uint64_t *values, size_t count) {
    run *run = set->run;
    const size_t words = run_ok(run) ? longest_message(set) : 0;
    if (exchange_prepare(&set->exchange, words) && words)
        team_run(run, set->members, write_messages, set);
    if (!exchange_run(&set->exchange, values, count)) return false;
    if (run_ok(run) && set->exchange.incoming.count)
        team_run(run, set->members, read_messages, set);
    return true;
}
