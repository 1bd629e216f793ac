/* How a grid is stored: one bit a cell, in blocks of 16 x 16.
 *
 * The blocks are shifted by half a block, so cell (0, 0) is in the middle of block (0, 0) and a
 * margin of walls surrounds the grid. The square of cells whose corner is (16 i, 16 j), with 8
 * more on every side, is then exactly blocks (i, j) to (i + 1, j + 1): a window. */
#ifndef BREADTH_GRID_GRID_H
#define BREADTH_GRID_GRID_H

#include "core/run.h"

#include <breadth/grid.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "blocks are read at several widths");

enum { BLOCK_SIDE = 16, MARGIN = 8 };

/* Column c is bit c of a row. Rows are in the order that the kernel wants: see block_slot(). */
typedef union block {
    _Alignas(32) uint16_t rows[BLOCK_SIDE];
    uint64_t words[4];
} block;

/* Rows 0 1 4 5 8 9 12 13, then rows 2 3 6 7 10 11 14 15. */
static inline unsigned block_slot(unsigned row) {
    return (row & 2) << 2 | (row & 12) >> 1 | (row & 1);
}

static inline unsigned block_row_in(unsigned slot) {
    return (slot & 8) >> 2 | (slot & 6) << 1 | (slot & 1);
}

struct breadth_grid {
    uint64_t rows, cols;
    size_t block_rows, pitch; /* pitch is the blocks in a row of them */
    block *blocks;
};

/* Fails unless the size is at least 1 x 1 and within the limits. */
bool grid_check_size(run *run, uint64_t rows, uint64_t cols);

/* All walls. */
breadth_grid *grid_new(run *run, uint64_t rows, uint64_t cols);

/* Takes bits as the public API does. Threads may set different rows at once; they share no cache
 * line if their ranges part at rows that are 8 modulo 16. */
void grid_set_row(breadth_grid *grid, uint64_t row, const uint64_t *bits);

static inline size_t grid_row_words(uint64_t cols) { return (cols + 63) / 64; }

#endif
