#include "search/store/set/candidates.h"

bool candidates_add_records(run *run, candidates *to, record_kind kind, const uint64_t *records,
                            size_t words) {
    to->words += words;
    return list_append(run, &to->collected.of[kind], records, words);
}

static bool candidates_add_long(run *run, candidates *to, uint64_t head, const uint64_t *key,
                                size_t words) {
    const uint64_t record[] = {head, to->long_keys.count};
    to->words += words;
    return list_append(run, &to->long_keys, key, words) &&
           list_append(run, &to->collected.of[LONG_KEY], record, 2);
}

bool candidates_add_spelt_out(run *run, candidates *to, size_t key_bits, const uint64_t *records,
                              size_t words) {
    for (size_t at = 0, size; at < words; at += 1 + size) {
        size = key_words(key_bits, records + at + 1);
        if (!candidates_add_long(run, to, records[at], records + at + 1, size)) return false;
    }
    return true;
}

typedef struct key_source {
    const uint64_t *next, *end;
    const uint32_t *hints;
} key_source;

/* Whether a variable key has just the words of a record of this kind, as nearly all do. */
INLINE bool fills_record(const record_format *format, record_kind kind, const uint64_t *key) {
    const size_t last = record_words(kind) - 1;
    for (size_t i = 0; i < last; i++)
        if (!(key[i] & KEY_MORE)) return false;
    return key[last] <= (format->key_mask & ~KEY_MORE);
}

/* Packs a key of this kind and so many words, and as many more like it as follow. The list has
 * room. */
INLINE void pack_run(record_format format, record_kind kind, size_t words, key_source *source,
                     list *records) {
    const size_t size = record_words(kind);
    const uint64_t *key = source->next, *const end = source->end;
    const uint32_t *hints = source->hints;
    uint64_t *out = records->items + records->count;
    do {
        uint64_t record[MOST_RECORD_WORDS];
        record_pack(&format, kind, key, words, hints ? *hints++ : 0, record);
        for (size_t i = 0; i < size; i++) *out++ = record[i];
        key += words;
    } while (key < end && (format.key_bits != KEY_VARIABLE ||
                           (words == size && fills_record(&format, kind, key))));
    records->count = (size_t)(out - records->items);
    source->next = key;
    source->hints = hints;
}

bool candidates_add_keys(run *run, candidates *to, const record_format *format,
                         const uint64_t *keys, size_t count, size_t words, const uint32_t *hints) {
    if (count == 0) return true;
    const size_t words_after = to->words + words;
    for (key_source source = {keys, keys + words, hints}; source.next < source.end;) {
        const uint64_t *key = source.next;
        const size_t size = key_words(format->key_bits, key);
        const record_kind kind = record_kind_for(format, key, size);
        if (kind == LONG_KEY) {
            if (!candidates_add_long(
                    run, to, long_record_head(key, size, hints ? *source.hints++ : 0), key, size))
                return false;
            source.next += size;
        } else {
            list *records = &to->collected.of[kind];
            if (!list_reserve(run, records, count * record_words(kind))) return false;
            if (size == record_words(kind))
                WITH_KIND(kind, pack_run(*format, KIND, record_words(KIND), &source, records))
            else /* the hint has a word to itself */
                WITH_KIND(kind, pack_run(*format, KIND, size, &source, records))
        }
    }
    to->words = words_after;
    return true;
}

/* Each bin is counted one place late, so that filling it moves that place from its start to its
 * end, which is the start of the next. */
INLINE void sort_into_bins(record_kind kind, const list *from, uint64_t *restrict to,
                           uint64_t *restrict starts, uint64_t key_mask, binning binning) {
    const uint64_t mask = kind == ONE_WORD ? key_mask : kind == LONG_KEY ? UINT32_MAX : UINT64_MAX;
    const size_t bins = (size_t)1 << binning.bits, shift = 64 - binning.bits;
    const size_t words = record_words(kind);
    const uint64_t *const first = from->items, *const end = first + from->count;
    uint64_t *places = starts + 1;
    memset(starts, 0, (bins + 1) * sizeof *starts);
    for (const uint64_t *record = first; record < end; record += words)
        places[(*record & mask) * binning.multiplier >> shift] += words;
    for (size_t bin = 0, total = 0; bin < bins; bin++) {
        const size_t count = places[bin];
        places[bin] = total;
        total += count;
    }
    for (const uint64_t *record = first; record < end; record += words) {
        uint64_t *place = &places[(*record & mask) * binning.multiplier >> shift];
        memcpy(to + *place, record, words * sizeof *record);
        *place += words;
    }
}

bool candidates_group(run *run, candidates *candidates, const record_format *format,
                      binning binning) {
    const size_t bins = (size_t)1 << binning.bits;
    const list *longs = &candidates->collected.of[LONG_KEY];
    for (size_t at = 1; at < longs->count; at += 2)
        longs->items[at] = (uintptr_t)(candidates->long_keys.items + longs->items[at]);
    candidates->long_keys.count = candidates->words = candidates->kinds = 0;
    for (record_kind kind = ONE_WORD; kind <= LONG_KEY; kind++) {
        list *from = &candidates->collected.of[kind], *to = &candidates->grouped.of[kind],
             *starts = &candidates->starts.of[kind];
        if (from->count == 0) continue;
        if (!list_reserve(run, starts, bins + 1) || !list_reserve(run, to, from->count))
            return false;
        if (bins > 1) {
            WITH_KIND(kind, sort_into_bins(KIND, from, to->items, starts->items, format->key_mask,
                                           binning))
        } else {
            memcpy(to->items, from->items, from->count * sizeof *to->items);
            starts->items[0] = 0;
            starts->items[1] = from->count;
        }
        from->count = 0;
        candidates->kinds |= 1U << kind;
    }
    return true;
}

void candidates_free(run *run, candidates *candidates) {
    record_lists_free(run, &candidates->collected);
    record_lists_free(run, &candidates->grouped);
    record_lists_free(run, &candidates->starts);
    memory_free(run, candidates->long_keys.items);
    *candidates = (struct candidates){0};
}
