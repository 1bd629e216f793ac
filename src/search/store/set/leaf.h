/* A leaf holds records, without their hints, whose addresses share their lowest `depth` bits: its
 * prefix. It is a small hash table of buckets, in which the address's top bits pick the first
 * bucket to try, and a full one passes a record on to the next.
 *
 *     bucket:  16 slots | 16 tags
 *     slot:    head | whole words | tail
 *
 * Of a record's first word, the prefix is left out, the next 7 bits are the tag, and the rest is
 * the head. The tail is the last word, if there are several. Head and tail have only as many bytes
 * as the leaf's widest record needs. One comparison of all the tags finds the slots worth reading,
 * and tag and slot together are the whole record, so a match is exact. */
#ifndef BREADTH_SEARCH_STORE_SET_LEAF_H
#define BREADTH_SEARCH_STORE_SET_LEAF_H

#include "search/store/set/record.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "slots keep a word's first bytes");

enum {
    BUCKET_SLOTS = 16,
    NOT_IN_LEAF = BUCKET_SLOTS,
    TAG_BITS = 7,
    /* Slots fill in order. A tag is 0 until then, and has this bit afterwards. */
    TAG_USED = 1 << TAG_BITS,
    TAG_REMOVED = TAG_USED - 1,
    /* Leaves a whole tag in the address. */
    MOST_DEPTH = 24
};

/* A pointer to these stands for their bucket. */
typedef uint8_t tags __attribute__((vector_size(BUCKET_SLOTS), may_alias));

typedef struct leaf {
    uint32_t count, limit; /* the limit leaves an eighth of the slots free */
    uint32_t buckets, prefix;
    uint8_t depth, head_bytes, slot_bytes;
    uint32_t bytes;
    uint64_t head_mask;
    uint64_t widest;    /* the greatest last word that fits, which is all ones */
    uint64_t last_bits; /* every bit that some record has in its last word */
    tags data[];
} leaf;

/* The empty leaf that fits in so many bytes, for last words no wider than `last_bits`. It may have
 * no buckets. */
static inline leaf leaf_layout(record_kind kind, size_t bytes, uint32_t prefix, unsigned depth,
                               uint64_t last_bits) {
    const size_t words = record_words(kind);
    const unsigned first_bits = kind == LONG_KEY ? 32
                                : words > 1      ? 64
                                                 : bit_width(last_bits | UINT32_MAX);
    const unsigned head = (unsigned)divide_up(first_bits - depth - TAG_BITS, 8);
    const unsigned tail = words > 1 ? (unsigned)divide_up(bit_width(last_bits), 8) : 0;
    const unsigned slot = head + (words > 2 ? 8 : 0) + tail;
    const unsigned widest_bits = words > 1 ? 8 * tail : depth + TAG_BITS + 8 * head;
    const uint32_t buckets = (uint32_t)(bytes - sizeof(leaf)) / (BUCKET_SLOTS * (slot + 1));
    return (leaf){.limit = (uint32_t)((uint64_t)buckets * BUCKET_SLOTS * 7 / 8),
                  .buckets = buckets,
                  .prefix = prefix,
                  .depth = (uint8_t)depth,
                  .head_bytes = (uint8_t)head,
                  .slot_bytes = (uint8_t)slot,
                  .bytes = (uint32_t)bytes,
                  .head_mask = low_bits(8 * head),
                  .widest = widest_bits < 64 ? low_bits(widest_bits) : UINT64_MAX};
}

/* The functions below take a leaf's fields apart from its data, so that a loop can keep a copy of
 * them in registers. */

INLINE tags *leaf_bucket(const leaf *layout, tags *data, size_t index) {
    return data + index * (layout->slot_bytes + 1U) + layout->slot_bytes;
}

INLINE tags *leaf_home(const leaf *layout, tags *data, uint32_t address) {
    return leaf_bucket(layout, data, (uint64_t)address * layout->buckets >> 32);
}

INLINE tags *leaf_after(const leaf *layout, tags *data, tags *bucket) {
    return bucket == leaf_bucket(layout, data, layout->buckets - 1)
               ? leaf_bucket(layout, data, 0)
               : bucket + layout->slot_bytes + 1;
}

INLINE uint8_t *leaf_slot(const leaf *layout, tags *bucket, size_t place) {
    return (uint8_t *)bucket - (BUCKET_SLOTS - place) * layout->slot_bytes;
}

INLINE uint8_t leaf_tag(const leaf *layout, uint32_t address) {
    return (uint8_t)(address >> layout->depth | TAG_USED);
}

/* The top bit of each byte. */
INLINE unsigned top_bits(tags bytes) {
#ifdef __SSE2__
    return (unsigned)_mm_movemask_epi8((__m128i)bytes);
#else
    const uint64_t tops = 0x8080808080808080U, gather = 0x0002040810204081U;
    uint64_t halves[2];
    memcpy(halves, &bytes, sizeof halves);
    return (unsigned)((halves[0] & tops) * gather >> 56 | (halves[1] & tops) * gather >> 56 << 8);
#endif
}

INLINE unsigned tag_matches(const tags *bucket, uint8_t tag) {
    return top_bits((tags)(*bucket == tag));
}

/* BUCKET_SLOTS if it is full. */
INLINE size_t first_free(const tags *bucket) { return (unsigned)__builtin_ctz(~top_bits(*bucket)); }

INLINE uint64_t load_word(const uint8_t *from) {
    uint64_t word;
    memcpy(&word, from, sizeof word);
    return word;
}

INLINE void leaf_read(const leaf *layout, record_kind kind, tags *bucket, size_t place,
                      uint64_t *bare) {
    const uint8_t *slot = leaf_slot(layout, bucket, place);
    const uint64_t tag = ((const uint8_t *)bucket)[place] - TAG_USED;
    bare[0] =
        ((load_word(slot) & layout->head_mask) << TAG_BITS | tag) << layout->depth | layout->prefix;
    slot += layout->head_bytes;
    if (kind == THREE_WORDS) bare[1] = load_word(slot), slot += sizeof *bare;
    if (kind != ONE_WORD) bare[record_words(kind) - 1] = load_word(slot) & layout->widest;
}

/* Fills a bucket's first free slot with a record that fits. Writing whole words spills into free
 * slots, or into the tags, which are therefore written last. */
INLINE void leaf_write(const leaf *layout, record_kind kind, tags *bucket, uint8_t tag,
                       const uint64_t *bare) {
    static const uint8_t MIDDLE_BYTE[2 * BUCKET_SLOTS] = {[BUCKET_SLOTS] = UINT8_MAX};
    const size_t place = first_free(bucket);
    const uint64_t head = bare[0] >> layout->depth >> TAG_BITS;
    uint8_t *slot = leaf_slot(layout, bucket, place), *rest = slot + layout->head_bytes;
    tags at_place;
    memcpy(&at_place, MIDDLE_BYTE + BUCKET_SLOTS - place, sizeof at_place);
    const tags after = *bucket | (at_place & tag);
    memcpy(slot, &head, sizeof head);
    for (size_t i = 1; i < record_words(kind); i++)
        memcpy(rest + (i - 1) * sizeof *bare, &bare[i], sizeof *bare);
    *bucket = after;
}

/* Looks for a record from its home bucket on. Returns its place, or NOT_IN_LEAF; and leaves
 * `*bucket` where it is, or where it would go. */
INLINE size_t leaf_find(leaf *leaf, record_kind kind, size_t key_bits, uint8_t tag,
                        const uint64_t *bare, tags **bucket) {
    for (;; *bucket = leaf_after(leaf, leaf->data, *bucket)) {
        for (unsigned matches = tag_matches(*bucket, tag); matches; matches &= matches - 1) {
            const size_t place = (unsigned)__builtin_ctz(matches);
            uint64_t held[MOST_RECORD_WORDS], difference = 0;
            leaf_read(leaf, kind, *bucket, place, held);
            for (size_t i = 0; i < (kind == LONG_KEY ? 1 : record_words(kind)); i++)
                difference |= held[i] ^ bare[i];
            if (!difference && (kind != LONG_KEY || key_compare(key_bits, record_long_key(held),
                                                                record_long_key(bare)) == 0))
                return place;
        }
        if (__builtin_expect(((const uint8_t *)*bucket)[BUCKET_SLOTS - 1] == 0, true))
            return NOT_IN_LEAF;
    }
}

#endif
