/* The blocks of flat grids, for the code that serves no other kind. bitmap.h has their format. */
#ifndef BREADTH_GRID_STORAGE_FLAT_H
#define BREADTH_GRID_STORAGE_FLAT_H

#include "grid/storage/bitmap.h"

enum { FLAT = 2, BLOCK_SIDE = 16, BLOCK_WORDS = 4, MARGIN = BLOCK_SIDE / 2 };

typedef union block {
    uint64_t words[BLOCK_WORDS];
    uint8_t bytes[BLOCK_WORDS][BLOCK_SIDE / 2];
} block;

static inline unsigned block_word(uint64_t row, uint64_t col) {
    return word_holding(FLAT, (point){0, row, col});
}

static inline uint64_t bits_swapped(uint64_t bits, uint16_t which, unsigned distance) {
    uint64_t differing = (bits ^ bits >> distance) & which * UINT64_C(0x1000100010001);
    return bits ^ differing ^ differing << distance;
}

/* Of each 16 columns, puts the even ones in the first byte and the odd ones in the second. */
static inline uint64_t bits_by_colour(uint64_t bits) {
    return bits_swapped(bits_swapped(bits_swapped(bits, 0x2222, 1), 0x0c0c, 2), 0x00f0, 4);
}

/* Writes one row of up to four blocks side by side, given a bit a column. */
static inline void blocks_set_row(block *blocks, size_t count, unsigned row, uint64_t bits) {
    bits = bits_by_colour(bits);
    for (size_t i = 0; i < count; i++, bits >>= BLOCK_SIDE) {
        blocks[i].bytes[block_word(row, 0)][row / 2] = (uint8_t)bits;
        blocks[i].bytes[block_word(row, 1)][row / 2] = (uint8_t)(bits >> 8);
    }
}

/* The inverse. A count above four is taken as four. */
static inline uint64_t blocks_row(const block *blocks, size_t count, unsigned row) {
    uint64_t bits = 0;
    for (size_t i = 0; i < 4 && i < count; i++) {
        uint64_t even = blocks[i].bytes[block_word(row, 0)][row / 2];
        uint64_t odd = blocks[i].bytes[block_word(row, 1)][row / 2];
        bits |= (even | odd << 8) << i * BLOCK_SIDE;
    }
    return bits_swapped(bits_swapped(bits_swapped(bits, 0x00f0, 4), 0x0c0c, 2), 0x2222, 1);
}

#endif
