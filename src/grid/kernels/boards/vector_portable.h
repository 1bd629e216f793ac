/* A vector is 32 bytes: two halves, each of two words, or of eight 16-bit rows. Here it is two
 * of the compiler's vectors, which become SSE2 or NEON. */
#ifndef BREADTH_GRID_KERNELS_BOARDS_VECTOR_PORTABLE_H
#define BREADTH_GRID_KERNELS_BOARDS_VECTOR_PORTABLE_H

#include "core/cpu.h"
#include "grid/fields/distances.h"

#include <stdbool.h>
#include <stdint.h>

typedef uint16_t half __attribute__((vector_size(16)));
typedef uint8_t half_bytes __attribute__((vector_size(16)));
typedef uint64_t half_words __attribute__((vector_size(16)));
typedef half loose_half __attribute__((aligned(1), may_alias));

#ifdef __clang__
#define PICK_BYTES(a, b, ...)                                                                      \
    (half) __builtin_shufflevector((half_bytes)(a), (half_bytes)(b), __VA_ARGS__)
#else
#define PICK_BYTES(a, b, ...)                                                                      \
    (half) __builtin_shuffle((half_bytes)(a), (half_bytes)(b), (half_bytes){__VA_ARGS__})
#endif
#define EIGHT(first, step)                                                                         \
    (first), (first) + (step), (first) + 2 * (step), (first) + 3 * (step), (first) + 4 * (step),   \
        (first) + 5 * (step), (first) + 6 * (step), (first) + 7 * (step)
#define PAIRS(first)                                                                               \
    (first), (first) + 16, (first) + 1, (first) + 17, (first) + 2, (first) + 18, (first) + 3,      \
        (first) + 19

/* Sixteen bytes from the 32 of a and b. */
#define FROM_BYTE(a, b, first) PICK_BYTES(a, b, EIGHT(first, 1), EIGHT((first) + 8, 1))
#define ZIPPED(a, b, first) PICK_BYTES(a, b, PAIRS(first), PAIRS((first) + 4))
#define ALTERNATE(a, b, first) PICK_BYTES(a, b, EIGHT(first, 2), EIGHT((first) + 16, 2))

typedef struct vector {
    half first, second;
} vector;

INLINE vector vector_load(const void *from) {
    const loose_half *halves = from;
    return (vector){halves[0], halves[1]};
}

INLINE void vector_store(void *to, vector s) {
    loose_half *halves = to;
    halves[0] = s.first;
    halves[1] = s.second;
}

INLINE vector vector_of_words(uint64_t word) {
    half words = (half)(half_words){word, word};
    return (vector){words, words};
}

INLINE vector vector_or(vector a, vector b) {
    return (vector){a.first | b.first, a.second | b.second};
}
INLINE vector vector_and(vector a, vector b) {
    return (vector){a.first & b.first, a.second & b.second};
}
INLINE vector vector_xor(vector a, vector b) {
    return (vector){a.first ^ b.first, a.second ^ b.second};
}

INLINE vector vector_add_words(vector a, vector b) {
    return (vector){(half)((half_words)a.first + (half_words)b.first),
                    (half)((half_words)a.second + (half_words)b.second)};
}

INLINE vector vector_without(vector a, vector b) {
    return (vector){a.first & ~b.first, a.second & ~b.second};
}

INLINE bool vector_any(vector s) {
    half_words words = (half_words)(s.first | s.second);
    return (words[0] | words[1]) != 0;
}

/* Bit i is set if word i has any. */
INLINE unsigned vector_occupied_words(vector s) {
    const half_words first = (half_words)s.first, second = (half_words)s.second;
    return (first[0] != 0) + 2U * (first[1] != 0) + 4U * (second[0] != 0) + 8U * (second[1] != 0);
}

/* The same for rows. */
INLINE uint32_t vector_occupied_rows(vector s) {
    const half own_bit = {1, 2, 4, 8, 16, 32, 64, 128};
    const half_words bits =
        (half_words)(((half)(s.first != 0) & own_bit) | ((half)(s.second != 0) & own_bit) << 8);
    return (uint32_t)((bits[0] | bits[1]) * 0x0001000100010001 >> 48);
}

INLINE half half_word_counts(half bits) {
    bits -= bits >> 1 & 0x5555;
    bits = (bits & 0x3333) + (bits >> 2 & 0x3333);
    half_words sums = (half_words)((bits + (bits >> 4)) & 0x0f0f);
    sums += sums >> 32;
    sums += sums >> 16;
    return (half)((sums + (sums >> 8)) & 0x7f);
}

INLINE vector vector_word_counts(vector s) {
    return (vector){half_word_counts(s.first), half_word_counts(s.second)};
}

INLINE vector inner_halves(vector a, vector b) { return (vector){a.second, b.first}; }
INLINE vector first_halves(vector a, vector b) { return (vector){a.first, b.first}; }
INLINE vector second_halves(vector a, vector b) { return (vector){a.second, b.second}; }

/* In each half: rows whose low bytes are one word of a, and whose high bytes that word of b. */
INLINE vector first_words_zipped(vector a, vector b) {
    return (vector){ZIPPED(a.first, b.first, 0), ZIPPED(a.second, b.second, 0)};
}
INLINE vector second_words_zipped(vector a, vector b) {
    return (vector){ZIPPED(a.first, b.first, 8), ZIPPED(a.second, b.second, 8)};
}

/* The inverses. In each half: a word of the low or high bytes of a's rows, then one of b's. */
INLINE vector low_bytes(vector a, vector b) {
    return (vector){ALTERNATE(a.first, b.first, 0), ALTERNATE(a.second, b.second, 0)};
}
INLINE vector high_bytes(vector a, vector b) {
    return (vector){ALTERNATE(a.first, b.first, 1), ALTERNATE(a.second, b.second, 1)};
}

/* The bits of each row, moved up by one, or down by one or four. */
INLINE vector bits_up(vector s) { return (vector){s.first + s.first, s.second + s.second}; }
INLINE vector bits_down(vector s, int by) { return (vector){s.first >> by, s.second >> by}; }

/* Against zero, each pick is one instruction even in SSE2. */
INLINE half half_rows_from(half a, half b, int first) {
    const half none = {0};
    return first == 1   ? FROM_BYTE(a, none, 2) | FROM_BYTE(none, b, 2)
           : first == 4 ? FROM_BYTE(a, none, 8) | FROM_BYTE(none, b, 8)
                        : FROM_BYTE(a, none, 14) | FROM_BYTE(none, b, 14);
}

/* In each half: eight of the rows of a and then b, from row 1, 4 or 7. */
INLINE vector rows_from(vector a, vector b, int first) {
    return (vector){half_rows_from(a.first, b.first, first),
                    half_rows_from(a.second, b.second, first)};
}

/* Of 8 or 16 cells, sets those whose level is not 0 to the base plus that. It may read 32 levels.
 */
INLINE void write_levels(void *to, size_t bytes_each, size_t count, const uint8_t *levels,
                         uint64_t base) {
    const distance_field field = {to, bytes_each};
    for (size_t i = 0; i < count; i++) {
        const uint64_t kept = -(uint64_t)(levels[i] == 0);
        distances_set(field, i,
                      ((uint64_t)distances_get(field, i) & kept) | ((base + levels[i]) & ~kept));
    }
}

#endif
