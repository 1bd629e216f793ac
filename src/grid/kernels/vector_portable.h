/* A vector is 32 bytes: two halves, each of two words, or of eight 16-bit elements. Here it is two
 * of the compiler's vectors, which become SSE2 or NEON. */
#ifndef BREADTH_GRID_KERNELS_VECTOR_PORTABLE_H
#define BREADTH_GRID_KERNELS_VECTOR_PORTABLE_H

#include "core/cpu.h"
#include "grid/distances.h"

#include <stdbool.h>
#include <stdint.h>

typedef uint16_t half __attribute__((vector_size(16)));
typedef uint8_t half_bytes __attribute__((vector_size(16)));
typedef uint32_t half_dwords __attribute__((vector_size(16)));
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

INLINE vector vector_load_half_twice(const void *from) {
    return (vector){*(const loose_half *)from, *(const loose_half *)from};
}

INLINE void vector_add_halves_to(void *to, vector s) { *(loose_half *)to |= s.first | s.second; }

INLINE vector vector_or(vector a, vector b) {
    return (vector){a.first | b.first, a.second | b.second};
}
INLINE vector vector_and(vector a, vector b) {
    return (vector){a.first & b.first, a.second & b.second};
}
INLINE vector vector_without(vector a, vector b) {
    return (vector){a.first & ~b.first, a.second & ~b.second};
}

INLINE bool vector_any(vector s) {
    half_words words = (half_words)(s.first | s.second);
    return (words[0] | words[1]) != 0;
}

/* Bit i is set if the i-th 32 bits have any. */
INLINE unsigned vector_occupied_dwords(vector s) {
    half_dwords first = (half_dwords)((half_dwords)s.first != 0) & (half_dwords){1, 2, 4, 8};
    half_dwords second = (half_dwords)((half_dwords)s.second != 0) & (half_dwords){16, 32, 64, 128};
    half_words words = (half_words)(first | second);
    uint64_t word = words[0] | words[1];
    return (unsigned)(word | word >> 32);
}

INLINE vector first_halves(vector a, vector b) { return (vector){a.first, b.first}; }
INLINE vector second_halves(vector a, vector b) { return (vector){a.second, b.second}; }

/* In each half: elements whose low bytes are one word of a, and whose high bytes are that word of
 * b.
 */
INLINE vector first_words_zipped(vector a, vector b) {
    return (vector){ZIPPED(a.first, b.first, 0), ZIPPED(a.second, b.second, 0)};
}
INLINE vector second_words_zipped(vector a, vector b) {
    return (vector){ZIPPED(a.first, b.first, 8), ZIPPED(a.second, b.second, 8)};
}

/* The inverses. In each half: a word of the low or high bytes of a's elements, then one of b's. */
INLINE vector low_bytes(vector a, vector b) {
    return (vector){ALTERNATE(a.first, b.first, 0), ALTERNATE(a.second, b.second, 0)};
}
INLINE vector high_bytes(vector a, vector b) {
    return (vector){ALTERNATE(a.first, b.first, 1), ALTERNATE(a.second, b.second, 1)};
}

/* Shifts by one: the bits of each element, or the sixteen elements. */
INLINE vector bits_up(vector s) { return (vector){s.first + s.first, s.second + s.second}; }
INLINE vector bits_down(vector s) { return (vector){s.first >> 1, s.second >> 1}; }

/* Against zero, each pick is one instruction even in SSE2. */
INLINE vector elements_up(vector s) {
    const half zero = {0};
    return (vector){FROM_BYTE(zero, s.first, 14),
                    FROM_BYTE(s.first, zero, 14) | FROM_BYTE(zero, s.second, 14)};
}
INLINE vector elements_down(vector s) {
    const half zero = {0};
    return (vector){FROM_BYTE(s.first, zero, 2) | FROM_BYTE(zero, s.second, 2),
                    FROM_BYTE(s.second, zero, 2)};
}

/* Of 16 cells, sets those whose level is not 0 to the base plus that. It may read 32 levels. */
INLINE void write_levels(void *to, size_t bytes_each, const uint8_t *levels, uint64_t base) {
    const distance_field field = {to, bytes_each};
    for (size_t i = 0; i < 16; i++) {
        const uint64_t kept = -(uint64_t)(levels[i] == 0);
        distances_set(field, i,
                      ((uint64_t)distances_get(field, i) & kept) | ((base + levels[i]) & ~kept));
    }
}

#endif
