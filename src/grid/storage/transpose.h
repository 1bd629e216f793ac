/* Turns 16 rows of 64 cells into four blocks, or back, several times as fast as a row at a time.
 *
 * The eight rows of one parity hold the same cells as two words of each block. Only the binary
 * digits of a cell's address differ, and six exchanges of digits reorder those:
 *
 *              which word    which bit
 *     rows     r2 r1 r0      b1 b0 c3 c2 c1 c0      (row, block, and column within the block)
 *     blocks   b1 b0 c0      r2 r1 r0 c3 c2 c1 */
#ifndef BREADTH_GRID_STORAGE_TRANSPOSE_H
#define BREADTH_GRID_STORAGE_TRANSPOSE_H

#include "core/cpu.h"
#include "grid/storage/flat.h"

/* A word for the even rows, and one for the odd. */
typedef uint64_t row_pair __attribute__((vector_size(16)));

enum { ROW_PAIRS = BLOCK_SIDE / 2, BLOCKS_A_WORD = 64 / BLOCK_SIDE };

INLINE void exchange_digits(row_pair pairs[ROW_PAIRS], unsigned bit_digit) {
    const unsigned word_digit = bit_digit > 8 ? bit_digit / 8 : 1;
    const uint64_t low_bits = UINT64_MAX / ((UINT64_C(1) << bit_digit) + 1);
#pragma GCC unroll 8
    for (unsigned i = 0; i < ROW_PAIRS; i++) {
        if (i & word_digit) continue;
        const row_pair differing = (pairs[i] >> bit_digit ^ pairs[i + word_digit]) & low_bits;
        pairs[i + word_digit] ^= differing;
        pairs[i] ^= differing << bit_digit;
    }
}

/* Writes up to four blocks side by side, and spoils the pairs. */
INLINE void blocks_set_rows(block *blocks, size_t count, row_pair pairs[ROW_PAIRS]) {
#pragma GCC unroll 6
    for (unsigned digit = 6; digit > 0; digit--) exchange_digits(pairs, 1U << (digit - 1));
#pragma GCC unroll 8
    for (unsigned i = 0; i < ROW_PAIRS; i++) {
        if (i / 2 >= count) break;
        blocks[i / 2].words[block_word(0, i)] = pairs[i][0];
        blocks[i / 2].words[block_word(1, i)] = pairs[i][1];
    }
}

/* The inverse. Blocks past the count are walls. */
INLINE void blocks_rows(const block *blocks, size_t count, uint64_t rows[BLOCK_SIDE]) {
    row_pair pairs[ROW_PAIRS] = {0};
#pragma GCC unroll 8
    for (unsigned i = 0; i < ROW_PAIRS; i++)
        if (i / 2 < count)
            pairs[i] = (row_pair){blocks[i / 2].words[block_word(0, i)],
                                  blocks[i / 2].words[block_word(1, i)]};
#pragma GCC unroll 6
    for (unsigned digit = 0; digit < 6; digit++) exchange_digits(pairs, 1U << digit);
    memcpy(rows, pairs, sizeof pairs);
}

/* The same for one layer of up to eight blocks of a volume, given its word in the first: a byte of
 * each makes a row. */
INLINE void volume_blocks_rows(const uint64_t *layer, size_t count, uint64_t rows[8]) {
    row_pair words[ROW_PAIRS] = {0};
#pragma GCC unroll 8
    for (unsigned i = 0; i < 8; i++)
        if (i < count) words[i][0] = layer[(size_t)i * block_words(3)];
#pragma GCC unroll 3
    for (unsigned digit = 3; digit < 6; digit++) exchange_digits(words, 1U << digit);
#pragma GCC unroll 8
    for (unsigned i = 0; i < 8; i++) rows[i] = words[i][0];
}

#endif
