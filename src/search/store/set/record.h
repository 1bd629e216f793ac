/* A record is a state as the set handles it: its key, changed so that the low 32 bits are a hash
 * of the whole, with its hint in the top bits of the last word.
 *
 * Those 32 bits are the record's address. They are the key's own low bits, mixed one to one under a
 * hash of the others, so the key can be recovered, and equal records mean equal keys. Whatever
 * part of an address is implied by the place where it is stored need not be stored.
 *
 * A key that would need more than three words has a long record, of two: an address that is only
 * a hash, under the hint; and a pointer to the key. */
#ifndef BREADTH_SEARCH_STORE_SET_RECORD_H
#define BREADTH_SEARCH_STORE_SET_RECORD_H

#include "core/cpu.h"
#include "search/graph.h"

typedef enum record_kind { ONE_WORD, TWO_WORDS, THREE_WORDS, LONG_KEY } record_kind;

enum { RECORD_KINDS = LONG_KEY + 1, MOST_RECORD_WORDS = 3, VARIABLE_HINT_BITS = 8 };

typedef struct record_lists {
    list of[RECORD_KINDS];
} record_lists;

static inline void record_lists_clear(record_lists *lists) {
    for (size_t kind = 0; kind < RECORD_KINDS; kind++) lists->of[kind].count = 0;
}

static inline void record_lists_free(run *run, record_lists *lists) {
    for (size_t kind = 0; kind < RECORD_KINDS; kind++) list_free(run, &lists->of[kind]);
}

/* Runs a statement in which KIND is the kind as a constant, so that its loops are unrolled. */
#define WITH_KIND(kind, statement)                                                                 \
    switch (kind) {                                                                                \
    case ONE_WORD: {                                                                               \
        const record_kind KIND = ONE_WORD;                                                         \
        statement;                                                                                 \
    } break;                                                                                       \
    case TWO_WORDS: {                                                                              \
        const record_kind KIND = TWO_WORDS;                                                        \
        statement;                                                                                 \
    } break;                                                                                       \
    case THREE_WORDS: {                                                                            \
        const record_kind KIND = THREE_WORDS;                                                      \
        statement;                                                                                 \
    } break;                                                                                       \
    default: {                                                                                     \
        const record_kind KIND = LONG_KEY;                                                         \
        statement;                                                                                 \
    }                                                                                              \
    }

typedef struct record_format {
    size_t key_bits;
    unsigned hint_bits;
    uint64_t key_mask; /* the bits of a last word that are not the hint's */
} record_format;

static inline record_format record_format_of(const graph *graph) {
    unsigned bits = graph->hint_bits;
    if (graph->key_bits == KEY_VARIABLE && bits > VARIABLE_HINT_BITS) bits = VARIABLE_HINT_BITS;
    return (record_format){graph->key_bits, bits, UINT64_MAX >> bits};
}

INLINE size_t record_words(record_kind kind) { return kind == LONG_KEY ? 2 : (size_t)kind + 1; }

INLINE record_kind record_kind_for(const record_format *format, const uint64_t *key, size_t words) {
    size_t needed = format->key_bits == KEY_VARIABLE
                        ? words + (key[words - 1] > format->key_mask)
                        : words_for(format->key_bits + format->hint_bits);
    if (needed <= 2) return needed == 2 ? TWO_WORDS : ONE_WORD;
    return needed == 3 ? THREE_WORDS : LONG_KEY;
}

INLINE uint32_t record_address(const uint64_t *record) { return (uint32_t)record[0]; }

INLINE const uint64_t *record_long_key(const uint64_t *record) {
    return (const uint64_t *)(uintptr_t)record[1]; // NOLINT(performance-no-int-to-ptr)
}

INLINE size_t long_key_bytes(const record_format *format, const uint64_t *record) {
    return key_words(format->key_bits, record_long_key(record)) * sizeof *record;
}

/* Copies a record without its hint. */
INLINE void record_strip(const record_format *format, record_kind kind, const uint64_t *record,
                         uint64_t *bare) {
    for (size_t i = 0; i < record_words(kind); i++) bare[i] = record[i];
    if (kind == LONG_KEY)
        bare[0] = record_address(record);
    else
        bare[record_words(kind) - 1] &= format->key_mask;
}

/* A hash of all but the low 32 bits. */
INLINE uint32_t hash_high_bits(const uint64_t *words, size_t count) {
    uint64_t hash = (words[0] >> 32) * 0x9e3779b97f4a7c15U;
    for (size_t i = 1; i < count; i++)
        hash = ((hash ^ hash >> 32) + words[i]) * 0xd1342543de82ef95U;
    return (uint32_t)(hash >> 32);
}

/* Each step of the mixing can be undone: a multiplier is odd, and has the inverse given here. */
#define MIX_FIRST 0x85ebca6bU
#define MIX_SECOND 0xc2b2ae35U
#define UNMIX_FIRST 0xa5cb9243U
#define UNMIX_SECOND 0x7ed1b41dU
_Static_assert(MIX_FIRST *UNMIX_FIRST == 1 && MIX_SECOND * UNMIX_SECOND == 1, "inverses");

/* For any kind but LONG_KEY. A hint that does not fit becomes 0. */
INLINE void record_pack(const record_format *format, record_kind kind, const uint64_t *key,
                        size_t words, uint32_t hint, uint64_t *record) {
    const size_t last = record_words(kind) - 1;
    for (size_t i = 0; i <= last; i++) record[i] = i < last || i < words ? key[i] : 0;
    uint32_t address = record_address(record) ^ hash_high_bits(record, last + 1);
    address = (address ^ address >> 16) * MIX_FIRST;
    address = (address ^ address >> 16) * MIX_SECOND;
    record[0] = record[0] >> 32 << 32 | (address ^ address >> 16);
    if ((uint64_t)hint >> format->hint_bits == 0)
        record[last] |= (uint64_t)hint << 32 << (32 - format->hint_bits);
}

/* Writes as many words as the record has, of which the key may use one fewer. Returns the hint. */
INLINE uint32_t record_unpack(const record_format *format, record_kind kind, const uint64_t *record,
                              uint64_t *key) {
    const size_t last = record_words(kind) - 1;
    const uint32_t hint = (uint32_t)(record[last] >> 32 >> (32 - format->hint_bits));
    uint32_t low = record_address(record);
    record_strip(format, kind, record, key);
    low = (low ^ low >> 16) * UNMIX_SECOND;
    low = (low ^ low >> 16) * UNMIX_FIRST;
    key[0] = key[0] >> 32 << 32 | (low ^ low >> 16 ^ hash_high_bits(key, last + 1));
    return hint;
}

/* The first word of a long record. */
INLINE uint64_t long_record_head(const uint64_t *key, size_t words, uint32_t hint) {
    return (uint64_t)hint << 32 | (uint32_t)key_hash(key, words);
}

#endif
