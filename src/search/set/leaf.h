/* A leaf holds records, without their hints, whose addresses share their lowest `depth` bits: its
 * prefix. It is a small hash table of buckets, in which the address's top bits pick the first
 * bucket to try.
 *
 *     bucket:  15 tags | control | 15 slots
 *     slot:    head | whole words | tail
 *
 * Of a record's first word, the prefix is left out, the next 8 bits are the tag, and the rest is
 * the head. The tail is the last word, if there are several. Head and tail have only as many bytes
 * as the leaf's widest record needs. One comparison of all the tags finds the slots worth reading,
 * and tag and slot together are the whole record, so a match is exact. */
#ifndef BREADTH_SEARCH_LEAF_H
#define BREADTH_SEARCH_LEAF_H

#include "search/set/record.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "slots keep a word's first bytes");

enum {
    BUCKET_SLOTS = 15,
    /* The byte after the tags counts the slots in use, and has a flag for a bucket that was full
     * when a record came, which went on to the next. */
    CONTROL = BUCKET_SLOTS,
    OVERFLOWED = 0x80,
    TAG_BYTES = 16,
    /* Leaves a whole tag in the address. */
    MOST_DEPTH = 24
};

typedef struct leaf {
    uint32_t count, limit; /* the limit leaves a tenth of the slots free */
    uint32_t buckets, bucket_bytes;
    uint32_t prefix;
    uint8_t depth, head_bytes, tail_bytes, slot_bytes;
    uint64_t head_mask;
    uint64_t widest;    /* the greatest last word that fits, which is all ones */
    uint64_t last_bits; /* every bit that some record has in its last word */
    size_t bytes;
    uint8_t data[];
} leaf;

/* The empty leaf that fits in so many bytes, for last words no wider than `last_bits`. It may have
 * no buckets. */
static inline leaf leaf_layout(record_kind kind, size_t bytes, uint32_t prefix, unsigned depth,
                               uint64_t last_bits) {
    const size_t words = record_words(kind);
    const unsigned first_bits = kind == LONG_KEY ? 32
                                : words > 1      ? 64
                                                 : bit_width(last_bits | UINT32_MAX);
    const unsigned head = (first_bits - depth - 1) / 8;
    const unsigned tail = words > 1 ? (bit_width(last_bits) + 7) / 8 : 0;
    const unsigned slot = head + (words > 2 ? 8 : 0) + tail;
    const unsigned bucket_bytes = TAG_BYTES + BUCKET_SLOTS * slot;
    const unsigned widest_bits = words > 1 ? 8 * tail : depth + 8 + 8 * head;
    const uint64_t widest = widest_bits < 64 ? low_bits(widest_bits) : UINT64_MAX;
    /* The last slot is read as a whole word. */
    const uint32_t buckets = (uint32_t)((bytes - sizeof(leaf) - sizeof(uint64_t)) / bucket_bytes);
    return (leaf){.limit = buckets * BUCKET_SLOTS * 9 / 10,
                  .buckets = buckets,
                  .bucket_bytes = bucket_bytes,
                  .prefix = prefix,
                  .depth = (uint8_t)depth,
                  .head_bytes = (uint8_t)head,
                  .tail_bytes = (uint8_t)tail,
                  .slot_bytes = (uint8_t)slot,
                  .head_mask = low_bits(8 * head),
                  .widest = widest,
                  .bytes = bytes};
}

INLINE uint8_t *leaf_bucket(leaf *leaf, size_t index) {
    return leaf->data + index * leaf->bucket_bytes;
}

INLINE size_t leaf_home(const leaf *leaf, uint32_t address) {
    return (uint64_t)address * leaf->buckets >> 32;
}

INLINE size_t leaf_after(const leaf *leaf, size_t index) {
    return index + 1 < leaf->buckets ? index + 1 : 0;
}

INLINE unsigned bucket_count(const uint8_t *bucket) { return bucket[CONTROL] & BUCKET_SLOTS; }

/* A bit for each slot in use that has the tag. */
INLINE unsigned bucket_matches(const uint8_t *bucket, uint8_t tag) {
#ifdef __SSE2__
    const __m128i tags = _mm_loadu_si128((const __m128i *)bucket);
    const unsigned matches =
        (unsigned)_mm_movemask_epi8(_mm_cmpeq_epi8(tags, _mm_set1_epi8((char)tag)));
#else
    unsigned matches = 0;
    for (unsigned i = 0; i < BUCKET_SLOTS; i++) matches |= (unsigned)(bucket[i] == tag) << i;
#endif
    return matches & ((1U << bucket_count(bucket)) - 1);
}

INLINE uint64_t load_word(const uint8_t *from) {
    uint64_t word;
    memcpy(&word, from, sizeof word);
    return word;
}

/* Writes a word's first bytes and no others, in two stores that may overlap. */
INLINE void store_bytes(uint8_t *to, uint64_t word, size_t count) {
    if (count >= 4) {
        const uint32_t end = (uint32_t)(word >> 8 * (count - 4));
        memcpy(to, &word, 4);
        memcpy(to + count - 4, &end, 4);
    } else if (count >= 2) {
        memcpy(to, &word, 2);
        to[count - 1] = (uint8_t)(word >> 8 * (count - 1));
    } else if (count) {
        *to = (uint8_t)word;
    }
}

INLINE void leaf_read(const leaf *leaf, record_kind kind, const uint8_t *bucket, size_t place,
                      uint64_t *bare) {
    const uint8_t *slot = bucket + TAG_BYTES + place * leaf->slot_bytes;
    bare[0] =
        ((load_word(slot) & leaf->head_mask) << 8 | bucket[place]) << leaf->depth | leaf->prefix;
    slot += leaf->head_bytes;
    if (kind == THREE_WORDS) bare[1] = load_word(slot), slot += 8;
    if (kind != ONE_WORD) bare[record_words(kind) - 1] = load_word(slot) & leaf->widest;
}

/* Where a record is, or if `found` is false, the bucket where the search for it ended. */
typedef struct leaf_place {
    bool found;
    size_t bucket, slot;
} leaf_place;

INLINE leaf_place leaf_find(leaf *leaf, record_kind kind, size_t key_bits, const uint64_t *bare) {
    const uint8_t tag = (uint8_t)(bare[0] >> leaf->depth);
    for (size_t index = leaf_home(leaf, record_address(bare));; index = leaf_after(leaf, index)) {
        const uint8_t *bucket = leaf_bucket(leaf, index);
        for (unsigned matches = bucket_matches(bucket, tag); matches; matches &= matches - 1) {
            const size_t slot = (size_t)__builtin_ctz(matches);
            uint64_t held[MOST_RECORD_WORDS], difference = 0;
            leaf_read(leaf, kind, bucket, slot, held);
            for (size_t i = 0; i < (kind == LONG_KEY ? 1 : record_words(kind)); i++)
                difference |= held[i] ^ bare[i];
            if (!difference && (kind != LONG_KEY || key_compare(key_bits, record_long_key(held),
                                                                record_long_key(bare)) == 0))
                return (leaf_place){true, index, slot};
        }
        if (!(bucket[CONTROL] & OVERFLOWED)) return (leaf_place){false, index, 0};
    }
}

/* Stores a record that fits, in the first bucket with room from `index` on. The caller counts it.
 */
INLINE void leaf_store(const leaf *layout, uint8_t *data, record_kind kind, size_t index,
                       const uint64_t *bare) {
    const size_t head_bytes = layout->head_bytes, tail_bytes = layout->tail_bytes;
    const uint64_t rest = bare[0] >> layout->depth;
    uint8_t *bucket = data + index * layout->bucket_bytes;
    while (bucket[CONTROL] >= BUCKET_SLOTS) {
        bucket[CONTROL] |= OVERFLOWED;
        index = leaf_after(layout, index);
        bucket = data + index * layout->bucket_bytes;
    }
    const size_t place = bucket[CONTROL];
    uint8_t *slot = bucket + TAG_BYTES + place * layout->slot_bytes;
    bucket[CONTROL] = (uint8_t)(place + 1);
    bucket[place] = (uint8_t)rest;
    store_bytes(slot, rest >> 8, head_bytes);
    slot += head_bytes;
    if (kind == THREE_WORDS) memcpy(slot, &bare[1], 8), slot += 8;
    if (kind != ONE_WORD) store_bytes(slot, bare[record_words(kind) - 1], tail_bytes);
}

#endif
