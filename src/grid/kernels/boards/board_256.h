/* A bitboard of 512 bits, as two vectors of 32 bytes. board_512.h does the same in one register.
 *
 * A board is four lanes of 16 bytes, each of two words, or of eight 16-bit rows. */
#ifndef BREADTH_GRID_KERNELS_BOARDS_BOARD_256_H
#define BREADTH_GRID_KERNELS_BOARDS_BOARD_256_H

#include "grid/storage/bitmap.h"

#ifdef KERNEL_AVX2
#include "grid/kernels/boards/vector_avx2.h"
#else
#include "grid/kernels/boards/vector_portable.h"
#endif

typedef struct board {
    vector first, second;
} board;

enum { BOARDS_IN_REGISTERS = 8 };

#define ON_BOTH_VECTORS(name, operation)                                                           \
    INLINE board name(board a, board b) {                                                          \
        return (board){operation(a.first, b.first), operation(a.second, b.second)};                \
    }

INLINE board board_load_halves(const void *first, const void *second) {
    return (board){vector_load(first), vector_load(second)};
}

INLINE void board_store_halves(void *first, void *second, board b) {
    vector_store(first, b.first);
    vector_store(second, b.second);
}

INLINE board board_load(const void *from) {
    return board_load_halves(from, (const char *)from + 32);
}
INLINE void board_store(void *to, board b) { board_store_halves(to, (char *)to + 32, b); }

/* Stores the bits that are in either half. */
INLINE void board_store_folded(void *to, board b) {
    vector_store(to, vector_or(b.first, b.second));
}

INLINE board board_of_words(uint64_t word) {
    return (board){vector_of_words(word), vector_of_words(word)};
}

ON_BOTH_VECTORS(board_or, vector_or)
ON_BOTH_VECTORS(board_and, vector_and)
ON_BOTH_VECTORS(board_xor, vector_xor)
ON_BOTH_VECTORS(board_without, vector_without)
ON_BOTH_VECTORS(board_add_words, vector_add_words)

INLINE board board_any_of(board a, board b, board c) { return board_or(board_or(a, b), c); }
INLINE board board_either_within(board a, board b, board mask) {
    return board_and(board_or(a, b), mask);
}

INLINE board board_two_of(board a, board b, board c) {
    return board_or(board_and(a, b), board_and(board_xor(a, b), c));
}

/* The bits of a where the mask has them, and of b elsewhere. */
INLINE board board_blend(board mask, board a, board b) {
    return board_xor(b, board_and(board_xor(a, b), mask));
}

INLINE bool board_any(board b) { return vector_any(vector_or(b.first, b.second)); }

/* In each word, the number of its bits that are set. */
INLINE board board_word_counts(board b) {
    return (board){vector_word_counts(b.first), vector_word_counts(b.second)};
}

INLINE uint64_t board_sum_of_words(board b) {
    uint64_t words[4];
    vector_store(words, vector_add_words(b.first, b.second));
    return words[0] + words[1] + words[2] + words[3];
}

/* A bit for each word, or each row, that has cells. */
INLINE unsigned occupied_words(board b) {
    return vector_occupied_words(b.first) | vector_occupied_words(b.second) << 4;
}

INLINE uint32_t occupied_rows(board b) {
    return vector_occupied_rows(b.first) | vector_occupied_rows(b.second) << 16;
}

/* The bits of each row, moved up by one or down by some. */
INLINE board board_bits_up(board b) { return (board){bits_up(b.first), bits_up(b.second)}; }

INLINE board board_bits_down(board b, int by) {
    return (board){bits_down(b.first, by), bits_down(b.second, by)};
}

/* These work in each lane, as their namesakes do in each half of a vector. */
ON_BOTH_VECTORS(board_first_words_zipped, first_words_zipped)
ON_BOTH_VECTORS(board_second_words_zipped, second_words_zipped)
ON_BOTH_VECTORS(board_low_bytes, low_bytes)
ON_BOTH_VECTORS(board_high_bytes, high_bytes)

INLINE board board_rows_from(board a, board b, int first) {
    return (board){rows_from(a.first, b.first, first), rows_from(a.second, b.second, first)};
}

/* Lane 0 of a and of b, and lane 2 of each; and the same for lanes 1 and 3. */
ON_BOTH_VECTORS(board_even_lanes, first_halves)
ON_BOTH_VECTORS(board_odd_lanes, second_halves)

/* Four of the lanes of a and then b, from lane 1, 2 or 3. */
INLINE board board_lanes_from(board a, board b, int first) {
    if (first == 2) return (board){a.second, b.first};
    const vector between = inner_halves(a.second, b.first);
    return first == 1 ? (board){inner_halves(a.first, a.second), between}
                      : (board){between, inner_halves(b.first, b.second)};
}

/* The rest are for flat windows. A board then holds either two blocks side by side, or the window's
 * cells of one colour by rows: 16 even rows and then 16 odd ones, with column c in bit c / 2. */
INLINE board rows_from_blocks(board top, board bottom, colour colour) {
    const board b = colour == BLACK ? board_even_lanes(top, bottom) : board_odd_lanes(top, bottom);
    return (board){first_words_zipped(b.first, b.second), second_words_zipped(b.first, b.second)};
}

INLINE void blocks_from_rows(board black, board white, board *top, board *bottom) {
    black = (board){low_bytes(black.first, black.second), high_bytes(black.first, black.second)};
    white = (board){low_bytes(white.first, white.second), high_bytes(white.first, white.second)};
    *top = board_even_lanes(black, white);
    *bottom = board_odd_lanes(black, white);
}

/* Stores the window's middle as one block. */
INLINE void block_from_middle_rows(void *to, board black, board white) {
    const board middle = board_bits_down(
        board_rows_from(board_even_lanes(black, white), board_odd_lanes(black, white), 4), 4);
    vector_store(to, low_bytes(middle.first, middle.second));
}

/* Each row in the place of the one that shares its number when halved, and of its other neighbour.
 */
INLINE board rows_swapped(board b) { return (board){b.second, b.first}; }

INLINE board rows_crossed(board b) {
    const vector none = vector_of_words(0);
    return (board){rows_from(inner_halves(none, b.second), b.second, 7),
                   rows_from(b.first, inner_halves(b.first, none), 1)};
}

/* The bits of the even and of the odd rows moved by -1, 0 or 1. */
INLINE vector bits_moved(vector v, int by) {
    return by > 0 ? bits_up(v) : by ? bits_down(v, 1) : v;
}

INLINE board rows_shifted(board b, int even, int odd) {
    return (board){bits_moved(b.first, even), bits_moved(b.second, odd)};
}

/* The same where no bit leaves its row. */
INLINE board inner_rows_shifted(board b, int even, int odd) { return rows_shifted(b, even, odd); }

#endif
