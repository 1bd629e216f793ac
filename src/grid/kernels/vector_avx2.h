/* A vector of 32 bytes in one x86 register. vector_portable.h says what each operation means. */
#ifndef BREADTH_GRID_KERNELS_VECTOR_AVX2_H
#define BREADTH_GRID_KERNELS_VECTOR_AVX2_H

#include "core/cpu.h"

#include <immintrin.h>
#include <stdbool.h>
#include <stdint.h>

typedef __m256i vector;

INLINE vector vector_load(const void *from) { return _mm256_loadu_si256(from); }
INLINE void vector_store(void *to, vector s) { _mm256_storeu_si256(to, s); }
INLINE vector vector_of_words(uint64_t word) { return _mm256_set1_epi64x((long long)word); }

INLINE vector vector_load_half_twice(const void *from) {
    return _mm256_broadcastsi128_si256(_mm_loadu_si128(from));
}

INLINE void vector_add_halves_to(void *half, vector s) {
    __m128i folded = _mm256_castsi256_si128(s) | _mm256_extracti128_si256(s, 1);
    _mm_storeu_si128(half, _mm_loadu_si128(half) | folded);
}

INLINE vector vector_or(vector a, vector b) { return a | b; }
INLINE vector vector_and(vector a, vector b) { return a & b; }
INLINE vector vector_without(vector a, vector b) { return _mm256_andnot_si256(b, a); }
INLINE bool vector_any(vector s) { return !_mm256_testz_si256(s, s); }

INLINE unsigned vector_occupied_dwords(vector s) {
    vector empty = _mm256_cmpeq_epi32(s, _mm256_setzero_si256());
    return (unsigned)_mm256_movemask_ps(_mm256_castsi256_ps(empty)) ^ UINT8_MAX;
}

INLINE vector first_halves(vector a, vector b) { return _mm256_permute2x128_si256(a, b, 0x20); }
INLINE vector second_halves(vector a, vector b) { return _mm256_permute2x128_si256(a, b, 0x31); }

INLINE vector first_words_zipped(vector a, vector b) { return _mm256_unpacklo_epi8(a, b); }
INLINE vector second_words_zipped(vector a, vector b) { return _mm256_unpackhi_epi8(a, b); }

INLINE vector unzipped(vector s) {
    const __m128i order = _mm_setr_epi8(0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15);
    return _mm256_shuffle_epi8(s, _mm256_broadcastsi128_si256(order));
}
INLINE vector low_bytes(vector a, vector b) {
    return _mm256_unpacklo_epi64(unzipped(a), unzipped(b));
}
INLINE vector high_bytes(vector a, vector b) {
    return _mm256_unpackhi_epi64(unzipped(a), unzipped(b));
}

INLINE vector bits_up(vector s) { return _mm256_add_epi16(s, s); }
INLINE vector bits_down(vector s) { return _mm256_srli_epi16(s, 1); }
INLINE vector elements_up(vector s) {
    return _mm256_alignr_epi8(s, _mm256_permute2x128_si256(s, s, 0x08), 14);
}
INLINE vector elements_down(vector s) {
    return _mm256_alignr_epi8(_mm256_permute2x128_si256(s, s, 0x81), s, 2);
}

typedef int16_t eight_int16 __attribute__((vector_size(16), aligned(2), may_alias));
typedef int32_t eight_int32 __attribute__((vector_size(32), aligned(4), may_alias));
typedef int64_t eight_int64 __attribute__((vector_size(64), aligned(8), may_alias));

/* Masked stores are slow on AMD, so the other cells are written back as they were. */
#define WRITE_WHERE(type, to, mask, offsets, first)                                                \
    (*(type *)(to) ^= (*(type *)(to) ^ (__builtin_convertvector(offsets, type) + (first))) &       \
                      __builtin_convertvector(mask, type))

/* Writes the distances of those of 16 cells in a row that a stride has reached. Each half of
 * `planes` has four bytes, for the even columns and then for the odd: bits 0, 1 and 2 of the cells'
 * levels in the stride, and which were reached. */
INLINE void write_row(void *to, size_t bytes_each, uint64_t planes, uint64_t first_level) {
    for (int half = 0; half < 2; half++, to = (char *)to + 8 * bytes_each) {
        const vector bits =
            _mm256_srlv_epi32(vector_of_words(planes),
                              (vector)((eight_int32){0, 0, 1, 1, 2, 2, 3, 3} + 4 * half)) &
            _mm256_set1_epi8(1);
        const eight_int32 reached = (eight_int32)bits > 0xffffff;
        const eight_int32 offsets = (eight_int32)_mm256_madd_epi16(
            _mm256_maddubs_epi16(bits, _mm256_set1_epi32(0x040201)), _mm256_set1_epi16(1));
        if (bytes_each == sizeof(int16_t))
            WRITE_WHERE(eight_int16, to, reached, offsets, (int16_t)first_level);
        else if (bytes_each == sizeof(int32_t))
            WRITE_WHERE(eight_int32, to, reached, offsets, (int32_t)first_level);
        else
            WRITE_WHERE(eight_int64, to, reached, offsets, (int64_t)first_level);
    }
}

#endif
