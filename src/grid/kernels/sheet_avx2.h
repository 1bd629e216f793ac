/* A sheet of 32 bytes in one x86 register. sheet_portable.h says what each operation means. */
#ifndef BREADTH_GRID_KERNELS_SHEET_AVX2_H
#define BREADTH_GRID_KERNELS_SHEET_AVX2_H

#include "grid/kernels/inline.h"

#include <immintrin.h>
#include <stdbool.h>
#include <stdint.h>

typedef __m256i sheet;

INLINE sheet sheet_load(const void *from) { return _mm256_loadu_si256(from); }
INLINE void sheet_store(void *to, sheet s) { _mm256_storeu_si256(to, s); }
INLINE sheet sheet_of_words(uint64_t word) { return _mm256_set1_epi64x((long long)word); }

INLINE sheet sheet_load_half_twice(const void *from) {
    return _mm256_broadcastsi128_si256(_mm_loadu_si128(from));
}

INLINE void sheet_add_halves_to(void *half, sheet s) {
    __m128i folded = _mm256_castsi256_si128(s) | _mm256_extracti128_si256(s, 1);
    _mm_storeu_si128(half, _mm_loadu_si128(half) | folded);
}

INLINE sheet sheet_or(sheet a, sheet b) { return a | b; }
INLINE sheet sheet_and(sheet a, sheet b) { return a & b; }
INLINE sheet sheet_without(sheet a, sheet b) { return a & ~b; }
INLINE bool sheet_any(sheet s) { return !_mm256_testz_si256(s, s); }

INLINE unsigned sheet_occupied_dwords(sheet s) {
    sheet empty = _mm256_cmpeq_epi32(s, _mm256_setzero_si256());
    return (unsigned)_mm256_movemask_ps(_mm256_castsi256_ps(empty)) ^ UINT8_MAX;
}

INLINE sheet first_halves(sheet a, sheet b) { return _mm256_permute2x128_si256(a, b, 0x20); }
INLINE sheet second_halves(sheet a, sheet b) { return _mm256_permute2x128_si256(a, b, 0x31); }

INLINE sheet first_words_zipped(sheet a, sheet b) { return _mm256_unpacklo_epi8(a, b); }
INLINE sheet second_words_zipped(sheet a, sheet b) { return _mm256_unpackhi_epi8(a, b); }

INLINE sheet unzipped(sheet s) {
    const __m128i order = _mm_setr_epi8(0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15);
    return _mm256_shuffle_epi8(s, _mm256_broadcastsi128_si256(order));
}
INLINE sheet low_bytes(sheet a, sheet b) { return _mm256_unpacklo_epi64(unzipped(a), unzipped(b)); }
INLINE sheet high_bytes(sheet a, sheet b) {
    return _mm256_unpackhi_epi64(unzipped(a), unzipped(b));
}

INLINE sheet bits_up(sheet s) { return _mm256_add_epi16(s, s); }
INLINE sheet bits_down(sheet s) { return _mm256_srli_epi16(s, 1); }
INLINE sheet lanes_up(sheet s) {
    return _mm256_alignr_epi8(s, _mm256_permute2x128_si256(s, s, 0x08), 14);
}
INLINE sheet lanes_down(sheet s) {
    return _mm256_alignr_epi8(_mm256_permute2x128_si256(s, s, 0x81), s, 2);
}

#endif
