/* How a grid is stored: one bit a cell, in rows of blocks, with a margin of walls all round. */
#ifndef BREADTH_GRID_GRID_H
#define BREADTH_GRID_GRID_H

#include "core/run.h"
#include "grid/block.h"

#include <breadth/grid.h>

struct breadth_grid {
    uint64_t rows, cols;
    size_t block_rows, pitch; /* pitch is the blocks in a row of them */
    block *blocks;
    /* In blocks, a single row or column would be nearly all margin. It has plain bits instead. */
    uint64_t *line;
};

/* Fails unless the size is at least 1 x 1 and within the limits. */
bool grid_check_size(run *run, uint64_t rows, uint64_t cols);

/* All walls. */
breadth_grid *grid_new(run *run, uint64_t rows, uint64_t cols);

/* Takes bits as the public API does. Threads may set different rows at once; their ranges must
 * part at rows that are 8 modulo 16. */
void grid_set_row(breadth_grid *grid, uint64_t row, const uint64_t *bits);

/* Columns 64 * word on of a row, as the public API gives them. */
uint64_t grid_word(const breadth_grid *grid, uint64_t row, size_t word);

static inline bool line_has(const uint64_t *line, uint64_t cell) {
    return line[cell / 64] >> cell % 64 & 1;
}

static inline size_t grid_index(const breadth_grid *grid, place at) {
    return place_row(at) * grid->pitch + place_col(at);
}

#endif
