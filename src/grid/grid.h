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

/* Shares of the rows that part between rows of blocks, so that no two members write to one. */
uint64_t grid_first_row_of_share(const breadth_grid *grid, unsigned member, unsigned members);

/* Takes bits as the public API does. Threads may set the rows of different shares at once. */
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
