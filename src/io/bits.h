/* Bits in the order that grids take them: bit i is bit i % 64 of word i / 64. */
#ifndef BREADTH_IO_BITS_H
#define BREADTH_IO_BITS_H

#include "core/memory.h"

static inline bool bit_at(const uint64_t *words, uint64_t i) { return words[i / 64] >> i % 64 & 1; }

static inline void set_bit_at(uint64_t *words, uint64_t i, bool bit) {
    words[i / 64] = (words[i / 64] & ~(UINT64_C(1) << i % 64)) | (uint64_t)bit << i % 64;
}

/* From 1 to 64 set bits. */
static inline uint64_t low_mask(uint64_t count) { return UINT64_MAX >> (64 - count); }

#define EACH_BYTE (UINT64_MAX / 255)

/* Makes eight bits of eight bytes that are each 0 or 1. The product sums them in its top byte. */
static inline uint64_t gather_low_bits(uint64_t bytes) { return bytes * 0x0102040810204080U >> 56; }

/* Pictures put their first pixel in a byte's top bit. This converts either way. */
static inline uint64_t mirror_each_byte(uint64_t word) {
    word = (word & 0x0f0f0f0f0f0f0f0fU) << 4 | (word >> 4 & 0x0f0f0f0f0f0f0f0fU);
    word = (word & 0x3333333333333333U) << 2 | (word >> 2 & 0x3333333333333333U);
    return (word & 0x5555555555555555U) << 1 | (word >> 1 & 0x5555555555555555U);
}

/* Each of these fills words_for(count) words, and clears the bits past `count`. */
bool pack_digits(const char *text, size_t count, uint64_t *words); /* false unless all 0 or 1 */
void pack_at_least(const uint8_t *bytes, size_t count, uint8_t least, uint64_t *words);
void pack_mirrored(const uint8_t *packed, size_t count, uint64_t *words);

/* Writes a byte for each bit, eight at a time, so up to 7 more than `count`. */
void unpack_bits(const uint64_t *words, size_t count, uint8_t clear, uint8_t set, uint8_t *bytes);

/* A list that grows as its bits arrive. Those past `count` in the last word are clear. */
typedef struct bit_list {
    uint64_t *words;
    uint64_t count;
    size_t capacity; /* in words */
} bit_list;

/* Adds `count` bits to a list of whole words, and returns them to be filled, or NULL. */
static inline uint64_t *bit_list_extend(run *run, bit_list *list, uint64_t count) {
    size_t first = list->count / 64;
    if (!memory_reserve(run, &list->words, &list->capacity, first + count / 64 + 1, 8)) return NULL;
    list->count += count;
    return list->words + first;
}

static inline bool bit_list_push(run *run, bit_list *list, bool bit) {
    if (list->count % 64 == 0) {
        uint64_t *word = bit_list_extend(run, list, 1);
        if (word) *word = bit;
        return word != NULL;
    }
    list->words[list->count / 64] |= (uint64_t)bit << list->count % 64;
    list->count++;
    return true;
}

/* Adds `count` bits of `words`, from bit `first` on. */
bool bit_list_append(run *run, bit_list *list, const uint64_t *words, uint64_t first,
                     uint64_t count);

/* Adds copies of a bit until the list has `length` bits. */
bool bit_list_pad(run *run, bit_list *list, uint64_t length, bool bit);

/* From 1 to 64 bits, starting anywhere. */
static inline uint64_t bits_from(const uint64_t *words, uint64_t first, uint64_t count) {
    uint64_t word = words[first / 64] >> first % 64;
    if (first % 64 + count > 64) word |= words[first / 64 + 1] << (64 - first % 64);
    return word & low_mask(count);
}

#endif
