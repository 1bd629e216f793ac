#include "search/store/disk/pile.h"

#include "core/team.h"

/* The records follow. A long one has its key in place of its pointer. */
typedef struct piece_header {
    extent previous;
    uint64_t words[RECORD_KINDS];
} piece_header;

enum { HEADER_WORDS = sizeof(piece_header) / sizeof(uint64_t) };

typedef struct piling {
    pile *pile;
    sharded_set *set;
    size_t write_words;
} piling;

static bool append_records(const sharded_set *set, record_kind kind, const list *records,
                           list *out) {
    if (kind != LONG_KEY) return list_append(set->run, out, records->items, records->count);
    for (size_t at = 0; at < records->count; at += record_words(LONG_KEY)) {
        const uint64_t *key = record_long_key(records->items + at);
        if (!list_push(set->run, out, records->items[at]) ||
            !list_append(set->run, out, key, key_words(set->format.key_bits, key)))
            return false;
    }
    return true;
}

/* Appends a bucket's piece to the buffer. Until that is written, the piece's offset is within it.
 * Gives the piece's words, which are 0 if the bin is empty or the run has failed. */
static size_t stage_piece(const sharded_set *set, size_t bin, pile_bucket *bucket, list *out) {
    const size_t start = out->count;
    piece_header header = {.previous = bucket->last};
    if (!list_reserve(set->run, out, HEADER_WORDS)) return 0;
    out->count += HEADER_WORDS;
    for (record_kind kind = ONE_WORD; kind <= LONG_KEY; kind++) {
        const size_t before = out->count;
        for (unsigned i = 0; i < set->members; i++) {
            const list records = candidates_bin(&set->workers[i].candidates, kind, bin);
            if (!append_records(set, kind, &records, out)) return 0;
        }
        header.words[kind] = out->count - before;
    }
    const size_t words = out->count - start;
    if (words == HEADER_WORDS) {
        out->count = start;
        return 0;
    }
    memcpy(out->items + start, &header, sizeof header);
    bucket->last =
        (extent){start * sizeof *out->items, words, checksum_words(out->items + start, words)};
    bucket->words += words - HEADER_WORDS;
    return words;
}

static void write_share(void *context, unsigned member, unsigned members) {
    const piling *piling = context;
    const sharded_set *set = piling->set;
    pile_bucket *buckets = piling->pile->buckets;
    list *out = &set->workers[member].gathered, *staged = &set->workers[member].selected;
    const size_t bins = (size_t)1 << set->bin_bits, end = team_share(bins, member + 1, members);
    for (size_t bin = team_share(bins, member, members); bin < end;) {
        out->count = staged->count = 0;
        for (; bin < end && out->count < piling->write_words; bin++)
            if (stage_piece(set, bin, &buckets[bin], out)) list_push(set->run, staged, bin);
        uint64_t offset;
        if (!team_poll(set->run, member) ||
            !spill_append(set->run, piling->pile->file, out->items, out->count, &offset))
            return;
        for (size_t i = 0; i < staged->count; i++) buckets[staged->items[i]].last.offset += offset;
    }
}

bool pile_add_batch(pile *pile, spill *spill, sharded_set *set, size_t write_words) {
    run *run = set->run;
    if (run_ok(run) && !pile->buckets && (pile->file = spill_file_new(run, spill)))
        pile->buckets = memory_zeroed(run, (size_t)1 << set->bin_bits, sizeof *pile->buckets);
    if (run_ok(run)) team_run(run, set->members, write_share, &(piling){pile, set, write_words});
    return spill_poll(spill, run, 0);
}

bool pile_read_piece(const pile *pile, const sharded_set *set, extent *piece, list *buffer,
                     candidates *to) {
    run *run = set->run;
    buffer->count = 0;
    if (!list_reserve(run, buffer, piece->words) ||
        !spill_read(run, pile->file, *piece, buffer->items))
        return false;
    piece_header header;
    memcpy(&header, buffer->items, sizeof header);
    *piece = header.previous;
    spill_prefetch(pile->file, *piece);
    const uint64_t *records = buffer->items + HEADER_WORDS;
    for (record_kind kind = ONE_WORD; kind < LONG_KEY; records += header.words[kind++])
        if (!candidates_add_records(run, to, kind, records, header.words[kind])) return false;
    return candidates_add_spelt_out(run, to, set->format.key_bits, records, header.words[LONG_KEY]);
}

void pile_free(run *run, pile *pile) {
    spill_file_free(run, pile->file);
    memory_free(run, pile->buckets);
    *pile = (struct pile){0};
}
