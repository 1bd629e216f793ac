/* A bitboard in one AVX-512 register. board_256.h says what each operation means. */
#ifndef BREADTH_GRID_KERNELS_BOARDS_BOARD_512_H
#define BREADTH_GRID_KERNELS_BOARDS_BOARD_512_H

#include "core/cpu.h"
#include "grid/storage/bitmap.h"

#include <immintrin.h>

typedef __m512i board;

enum { BOARDS_IN_REGISTERS = 32 };

INLINE board board_load(const void *from) { return _mm512_loadu_si512(from); }
INLINE void board_store(void *to, board b) { _mm512_storeu_si512(to, b); }

INLINE board board_load_halves(const void *first, const void *second) {
    return _mm512_inserti64x4(_mm512_castsi256_si512(_mm256_loadu_si256(first)),
                              _mm256_loadu_si256(second), 1);
}

INLINE void board_store_halves(void *first, void *second, board b) {
    _mm256_storeu_si256(first, _mm512_castsi512_si256(b));
    _mm256_storeu_si256(second, _mm512_extracti64x4_epi64(b, 1));
}

INLINE void board_store_folded(void *to, board b) {
    _mm256_storeu_si256(to, _mm512_castsi512_si256(b) | _mm512_extracti64x4_epi64(b, 1));
}

INLINE board board_of_words(uint64_t word) { return _mm512_set1_epi64((long long)word); }
INLINE board board_or(board a, board b) { return a | b; }
INLINE board board_and(board a, board b) { return a & b; }
INLINE board board_xor(board a, board b) { return a ^ b; }
INLINE board board_without(board a, board b) { return a & ~b; }
INLINE board board_add_words(board a, board b) { return _mm512_add_epi64(a, b); }
INLINE board board_any_of(board a, board b, board c) {
    return _mm512_ternarylogic_epi64(a, b, c, 0xfe);
}

INLINE board board_either_within(board a, board b, board mask) {
    return _mm512_ternarylogic_epi64(a, b, mask, 0xa8);
}

INLINE board board_two_of(board a, board b, board c) {
    return _mm512_ternarylogic_epi64(a, b, c, 0xe8);
}
INLINE board board_blend(board mask, board a, board b) {
    return _mm512_ternarylogic_epi64(a, b, mask, 0xe4);
}

INLINE bool board_any(board b) { return _mm512_test_epi64_mask(b, b) != 0; }

INLINE board bytes_shuffled(board b, __m128i order) {
    return _mm512_shuffle_epi8(b, _mm512_broadcast_i32x4(order));
}

INLINE board board_word_counts(board b) {
    const board nibble = _mm512_set1_epi8(15);
    const board counts =
        _mm512_broadcast_i32x4(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    return _mm512_sad_epu8(
        _mm512_add_epi8(_mm512_shuffle_epi8(counts, b & nibble),
                        _mm512_shuffle_epi8(counts, _mm512_srli_epi16(b, 4) & nibble)),
        _mm512_setzero_si512());
}

INLINE uint64_t board_sum_of_words(board b) { return (uint64_t)_mm512_reduce_add_epi64(b); }

INLINE unsigned occupied_words(board b) { return _cvtmask8_u32(_mm512_test_epi64_mask(b, b)); }
INLINE uint32_t occupied_rows(board b) { return _cvtmask32_u32(_mm512_test_epi16_mask(b, b)); }

INLINE board board_bits_up(board b) { return _mm512_add_epi16(b, b); }

INLINE board board_bits_down(board b, int by) {
    return by == 1 ? _mm512_srli_epi16(b, 1) : _mm512_srli_epi16(b, 4);
}

/* In each lane: the two words' bytes in turn, and the inverse. */
INLINE board zipped(board b) {
    return bytes_shuffled(b, _mm_setr_epi8(0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15));
}

INLINE board unzipped(board b) {
    return bytes_shuffled(b, _mm_setr_epi8(0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15));
}

INLINE board board_first_words_zipped(board a, board b) { return _mm512_unpacklo_epi8(a, b); }
INLINE board board_second_words_zipped(board a, board b) { return _mm512_unpackhi_epi8(a, b); }
INLINE board board_low_bytes(board a, board b) {
    return _mm512_unpacklo_epi64(unzipped(a), unzipped(b));
}
INLINE board board_high_bytes(board a, board b) {
    return _mm512_unpackhi_epi64(unzipped(a), unzipped(b));
}

INLINE board board_rows_from(board a, board b, int first) {
    return first == 1   ? _mm512_alignr_epi8(b, a, 2)
           : first == 4 ? _mm512_alignr_epi8(b, a, 8)
                        : _mm512_alignr_epi8(b, a, 14);
}

/* The words of a, then of b, are numbered 0 to 15. */
#define PICK_WORDS(a, b, ...) _mm512_permutex2var_epi64(a, (board){__VA_ARGS__}, b)

INLINE board board_even_lanes(board a, board b) {
    return PICK_WORDS(a, b, 0, 1, 8, 9, 4, 5, 12, 13);
}
INLINE board board_odd_lanes(board a, board b) {
    return PICK_WORDS(a, b, 2, 3, 10, 11, 6, 7, 14, 15);
}

INLINE board board_lanes_from(board a, board b, int first) {
    return first == 1   ? _mm512_alignr_epi64(b, a, 2)
           : first == 2 ? _mm512_alignr_epi64(b, a, 4)
                        : _mm512_alignr_epi64(b, a, 6);
}

INLINE board rows_from_blocks(board top, board bottom, colour colour) {
    return zipped(colour == BLACK ? PICK_WORDS(top, bottom, 0, 4, 8, 12, 1, 5, 9, 13)
                                  : PICK_WORDS(top, bottom, 2, 6, 10, 14, 3, 7, 11, 15));
}

INLINE void blocks_from_rows(board black, board white, board *top, board *bottom) {
    black = unzipped(black);
    white = unzipped(white);
    *top = PICK_WORDS(black, white, 0, 4, 8, 12, 1, 5, 9, 13);
    *bottom = PICK_WORDS(black, white, 2, 6, 10, 14, 3, 7, 11, 15);
}

INLINE void block_from_middle_rows(void *to, board black, board white) {
    const board middle = PICK_WORDS(black, white, 1, 2, 5, 6, 9, 10, 13, 14);
    _mm256_storeu_si256(to, _mm512_cvtepi16_epi8(_mm512_srli_epi16(middle, 4)));
}

INLINE board rows_swapped(board b) { return _mm512_shuffle_i64x2(b, b, _MM_SHUFFLE(1, 0, 3, 2)); }

INLINE board rows_crossed(board b) {
    /* The first even row and the last odd one have no such neighbour. They repeat the other. */
    const board from =
        _mm512_set_epi16(15, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, //
                         30, 29, 28, 27, 26, 25, 24, 23, 22, 21, 20, 19, 18, 17, 16, 16);
    return _mm512_permutexvar_epi16(from, b);
}

INLINE board rows_shifted(board b, int even, int odd) {
    const __mmask32 up = (even > 0 ? 0xffffU : 0) | (odd > 0 ? 0xffff0000U : 0);
    const __mmask32 down = (even < 0 ? 0xffffU : 0) | (odd < 0 ? 0xffff0000U : 0);
    if (up && down) return _mm512_mask_add_epi16(_mm512_srli_epi16(b, 1), up, b, b);
    return up ? _mm512_mask_add_epi16(b, up, b, b) : _mm512_mask_srli_epi16(b, down, b, 1);
}

INLINE board inner_rows_shifted(board b, int even, int odd) {
    return _mm512_rolv_epi64(b, (board){even, even, even, even, odd, odd, odd, odd});
}

#endif
