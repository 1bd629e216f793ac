/* A vector of 32 bytes in one x86 register. vector_portable.h says what each operation means. */
#ifndef BREADTH_GRID_KERNELS_BOARDS_VECTOR_AVX2_H
#define BREADTH_GRID_KERNELS_BOARDS_VECTOR_AVX2_H

#include "core/cpu.h"

#include <immintrin.h>
#include <stdbool.h>
#include <stdint.h>

typedef __m256i vector;

INLINE vector vector_load(const void *from) { return _mm256_loadu_si256(from); }
INLINE void vector_store(void *to, vector s) { _mm256_storeu_si256(to, s); }
INLINE vector vector_of_words(uint64_t word) { return _mm256_set1_epi64x((long long)word); }

INLINE vector vector_or(vector a, vector b) { return a | b; }
INLINE vector vector_and(vector a, vector b) { return a & b; }
INLINE vector vector_xor(vector a, vector b) { return a ^ b; }
INLINE vector vector_without(vector a, vector b) { return a & ~b; }
INLINE vector vector_add_words(vector a, vector b) { return _mm256_add_epi64(a, b); }
INLINE bool vector_any(vector s) { return !_mm256_testz_si256(s, s); }

INLINE unsigned vector_occupied_words(vector s) {
    const vector empty = _mm256_cmpeq_epi64(s, _mm256_setzero_si256());
    return (unsigned)_mm256_movemask_pd(_mm256_castsi256_pd(empty)) ^ 15;
}

INLINE uint32_t vector_occupied_rows(vector s) {
    const vector empty = _mm256_cmpeq_epi16(s, _mm256_setzero_si256());
    return (uint32_t)_mm_movemask_epi8(
               _mm_packs_epi16(_mm256_castsi256_si128(empty), _mm256_extracti128_si256(empty, 1))) ^
           UINT16_MAX;
}

INLINE vector vector_word_counts(vector s) {
    const vector nibble = _mm256_set1_epi8(15);
    const vector counts =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    return _mm256_sad_epu8(
        _mm256_add_epi8(_mm256_shuffle_epi8(counts, s & nibble),
                        _mm256_shuffle_epi8(counts, _mm256_srli_epi16(s, 4) & nibble)),
        _mm256_setzero_si256());
}

INLINE vector inner_halves(vector a, vector b) { return _mm256_permute2x128_si256(a, b, 0x21); }
INLINE vector first_halves(vector a, vector b) { return _mm256_permute2x128_si256(a, b, 0x20); }
INLINE vector second_halves(vector a, vector b) { return _mm256_permute2x128_si256(a, b, 0x31); }

INLINE vector first_words_zipped(vector a, vector b) { return _mm256_unpacklo_epi8(a, b); }
INLINE vector second_words_zipped(vector a, vector b) { return _mm256_unpackhi_epi8(a, b); }

INLINE vector even_then_odd_bytes(vector s) {
    const __m128i order = _mm_setr_epi8(0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15);
    return _mm256_shuffle_epi8(s, _mm256_broadcastsi128_si256(order));
}
INLINE vector low_bytes(vector a, vector b) {
    return _mm256_unpacklo_epi64(even_then_odd_bytes(a), even_then_odd_bytes(b));
}
INLINE vector high_bytes(vector a, vector b) {
    return _mm256_unpackhi_epi64(even_then_odd_bytes(a), even_then_odd_bytes(b));
}

INLINE vector bits_up(vector s) { return _mm256_add_epi16(s, s); }
INLINE vector bits_down(vector s, int by) { return _mm256_srli_epi16(s, by); }

INLINE vector rows_from(vector a, vector b, int first) {
    return first == 1   ? _mm256_alignr_epi8(b, a, 2)
           : first == 4 ? _mm256_alignr_epi8(b, a, 8)
                        : _mm256_alignr_epi8(b, a, 14);
}

/* Masked stores are slow on AMD, so the other cells are written back as they were. */
#define WRITE_LEVELS(bits, to, levels, base)                                                       \
    for (size_t i = 0; i < count; i += 256 / (bits)) {                                             \
        uint##bits##_t *cells = (uint##bits##_t *)(to) + i;                                        \
        const vector wide =                                                                        \
            _mm256_cvtepu8_epi##bits(_mm_loadu_si128((const void *)((levels) + i)));               \
        vector_store(cells,                                                                        \
                     _mm256_blendv_epi8(_mm256_add_epi##bits(wide, base), vector_load(cells),      \
                                        _mm256_cmpeq_epi##bits(wide, _mm256_setzero_si256())));    \
    }

INLINE void write_levels(void *to, size_t bytes_each, size_t count, const uint8_t *levels,
                         uint64_t base) {
    for (size_t i = 0; bytes_each * count < sizeof(vector) && i < count; i++)
        if (levels[i]) ((uint16_t *)to)[i] = (uint16_t)(base + levels[i]);
    if (bytes_each * count < sizeof(vector)) return;
    if (bytes_each == sizeof(uint16_t)) WRITE_LEVELS(16, to, levels, _mm256_set1_epi16((short)base))
    if (bytes_each == sizeof(uint32_t)) WRITE_LEVELS(32, to, levels, _mm256_set1_epi32((int)base))
    if (bytes_each == sizeof(uint64_t)) WRITE_LEVELS(64, to, levels, vector_of_words(base))
}

#endif
