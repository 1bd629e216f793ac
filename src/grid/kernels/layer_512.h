/* A layer in one AVX-512 register. layer_256.h says what each operation means. */
#ifndef BREADTH_GRID_KERNELS_LAYER_512_H
#define BREADTH_GRID_KERNELS_LAYER_512_H

#include "core/cpu.h"
#include "grid/block.h"

#include <immintrin.h>

enum { VISITS_AT_ONCE = 2 };

typedef __m512i layer;

INLINE layer layer_load(const void *from) { return _mm512_loadu_si512(from); }
INLINE void layer_store(void *to, layer l) { _mm512_storeu_si512(to, l); }

INLINE layer layer_load_halves(const void *first, const void *second) {
    return _mm512_inserti64x4(_mm512_castsi256_si512(_mm256_loadu_si256(first)),
                              _mm256_loadu_si256(second), 1);
}

INLINE void layer_store_halves(void *first, void *second, layer l) {
    _mm256_storeu_si256(first, _mm512_castsi512_si256(l));
    _mm256_storeu_si256(second, _mm512_extracti64x4_epi64(l, 1));
}

INLINE layer layer_or(layer a, layer b) { return a | b; }
INLINE layer layer_and(layer a, layer b) { return a & b; }
INLINE layer layer_xor(layer a, layer b) { return a ^ b; }
INLINE layer layer_without(layer a, layer b) { return a & ~b; }
INLINE layer layer_any_of(layer a, layer b, layer c) {
    return _mm512_ternarylogic_epi64(a, b, c, 0xfe);
}
INLINE layer layer_either_within(layer a, layer b, layer mask) {
    return _mm512_ternarylogic_epi64(a, b, mask, 0xa8);
}
INLINE bool layer_any(layer l) { return _mm512_test_epi64_mask(l, l) != 0; }

INLINE layer bytes_shuffled(layer l, __m128i order) {
    return _mm512_shuffle_epi8(l, _mm512_broadcast_i32x4(order));
}

/* In each 16 bytes: the two words' bytes in turn, and the inverse. */
INLINE layer zipped(layer l) {
    return bytes_shuffled(l, _mm_setr_epi8(0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15));
}
INLINE layer unzipped(layer l) {
    return bytes_shuffled(l, _mm_setr_epi8(0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15));
}

/* The words of a, then of b, are numbered 0 to 15. */
#define PICK_WORDS(a, b, ...) _mm512_permutex2var_epi64(a, (layer){__VA_ARGS__}, b)

INLINE layer columns_from_blocks(layer top, layer bottom, colour colour) {
    return colour == BLACK ? PICK_WORDS(top, bottom, 0, 1, 8, 9, 4, 5, 12, 13)
                           : PICK_WORDS(top, bottom, 2, 3, 10, 11, 6, 7, 14, 15);
}

INLINE layer rows_from_blocks(layer top, layer bottom, colour colour) {
    return zipped(colour == BLACK ? PICK_WORDS(top, bottom, 0, 4, 8, 12, 1, 5, 9, 13)
                                  : PICK_WORDS(top, bottom, 2, 6, 10, 14, 3, 7, 11, 15));
}

INLINE layer columns_from_rows(layer l) {
    return _mm512_permutexvar_epi64((layer){0, 4, 2, 6, 1, 5, 3, 7}, unzipped(l));
}

INLINE void blocks_from_rows(layer black, layer white, layer *top, layer *bottom) {
    black = unzipped(black);
    white = unzipped(white);
    *top = PICK_WORDS(black, white, 0, 4, 8, 12, 1, 5, 9, 13);
    *bottom = PICK_WORDS(black, white, 2, 6, 10, 14, 3, 7, 11, 15);
}

INLINE layer rows_from_patch(const uint64_t *words) {
    const long long low = 0x0303020201010000, step = 0x0404040404040404;
    return _mm512_shuffle_epi8(_mm512_broadcast_i32x4(_mm_loadu_si128((const void *)words)),
                               low + step * (layer){0, 1, 0, 1, 2, 3, 2, 3});
}

INLINE layer rows_swapped(layer l) { return _mm512_shuffle_i64x2(l, l, _MM_SHUFFLE(1, 0, 3, 2)); }

INLINE layer rows_crossed(layer l) {
    /* The first even row and the last odd one have no such neighbour. They repeat the other. */
    const layer from =
        _mm512_set_epi16(15, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, //
                         30, 29, 28, 27, 26, 25, 24, 23, 22, 21, 20, 19, 18, 17, 16, 16);
    return _mm512_permutexvar_epi16(from, l);
}

INLINE layer rows_shifted(layer l, int even, int odd) {
    const __mmask32 up = (even > 0 ? 0xffffU : 0) | (odd > 0 ? 0xffff0000U : 0);
    const __mmask32 down = (even < 0 ? 0xffffU : 0) | (odd < 0 ? 0xffff0000U : 0);
    if (up && down) return _mm512_mask_add_epi16(_mm512_srli_epi16(l, 1), up, l, l);
    return up ? _mm512_mask_add_epi16(l, up, l, l) : _mm512_mask_srli_epi16(l, down, l, 1);
}

INLINE layer inner_rows_shifted(layer l, int even, int odd) {
    return _mm512_rolv_epi64(l, (layer){even, even, even, even, odd, odd, odd, odd});
}

INLINE unsigned occupied_thirds(layer l) {
    const layer first = _mm512_set1_epi64(WORD_HALVES(FIRST_HALF | SECOND_HALF, FIRST_HALF));
    return _cvtmask16_u32(_mm512_test_epi32_mask(l, first)) |
           _cvtmask16_u32(_mm512_test_epi32_mask(l, ~first)) << 8;
}

INLINE uint32_t occupied_rows(layer l) { return _cvtmask32_u32(_mm512_test_epi16_mask(l, l)); }

INLINE unsigned occupied_blocks(layer l) {
    const unsigned words = _cvtmask8_u32(_mm512_test_epi64_mask(l, l));
    return (unsigned)(words % 16 != 0) | (unsigned)(words >= 16) << 1;
}

INLINE void add_to_patch(uint64_t *words, layer l) {
    const __m256i half = _mm512_castsi512_si256(l) | _mm512_extracti64x4_epi64(l, 1);
    const __m128i cells = _mm256_castsi256_si128(half) | _mm256_extracti128_si256(half, 1);
    _mm_storeu_si128((void *)words, _mm_loadu_si128((const void *)words) | cells);
}

#endif
