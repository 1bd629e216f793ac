#include "grid/grid.h"

#include "core/memory.h"

#include <inttypes.h>

static size_t blocks_across(uint64_t cells) { return (cells + BLOCK_SIDE - 1) / BLOCK_SIDE + 1; }

bool grid_check_size(run *run, uint64_t rows, uint64_t cols) {
    if (rows == 0 || cols == 0)
        return run_fail(run, BREADTH_INVALID, "a grid needs at least one row and one column");
    if (rows > BREADTH_MAX_GRID_SIDE || cols > BREADTH_MAX_GRID_SIDE ||
        rows * cols > BREADTH_MAX_GRID_CELLS)
        return run_fail(run, BREADTH_INVALID,
                        "%" PRIu64 " x %" PRIu64 " is past the limit of %" PRIu64
                        " cells a side and 2^44 in all",
                        rows, cols, BREADTH_MAX_GRID_SIDE);
    return true;
}

breadth_grid *grid_new(run *run, uint64_t rows, uint64_t cols) {
    if (!grid_check_size(run, rows, cols)) return NULL;
    breadth_grid *grid = memory_alloc(run, 1, sizeof *grid);
    if (!grid) return NULL;
    *grid = (breadth_grid){rows, cols, blocks_across(rows), blocks_across(cols), NULL};
    grid->blocks = memory_zeroed(run, grid->block_rows * grid->pitch, sizeof(block));
    if (grid->blocks) return grid;
    memory_free(run, grid);
    return NULL;
}

void breadth_grid_free(breadth_grid *grid) {
    if (grid) memory_free(NULL, grid->blocks);
    memory_free(NULL, grid);
}

uint64_t breadth_grid_rows(const breadth_grid *grid) { return grid->rows; }
uint64_t breadth_grid_cols(const breadth_grid *grid) { return grid->cols; }

uint64_t breadth_grid_memory(const breadth_grid *grid) {
    return memory_size(grid) + memory_size(grid->blocks);
}

static block *blocks_holding(const breadth_grid *grid, uint64_t row) {
    return grid->blocks + (row + MARGIN) / BLOCK_SIDE * grid->pitch;
}

static unsigned slot_holding(uint64_t row) { return block_slot((row + MARGIN) % BLOCK_SIDE); }

bool breadth_grid_is_open(const breadth_grid *grid, breadth_cell cell) {
    if (cell.row >= grid->rows || cell.col >= grid->cols) return false;
    const block *holder = blocks_holding(grid, cell.row) + (cell.col + MARGIN) / BLOCK_SIDE;
    return holder->rows[slot_holding(cell.row)] >> (cell.col + MARGIN) % BLOCK_SIDE & 1;
}

void grid_set_row(breadth_grid *grid, uint64_t row, const uint64_t *bits) {
    block *to = blocks_holding(grid, row);
    const block *end = to + grid->pitch;
    const unsigned slot = slot_holding(row);
    const size_t whole_words = grid->cols / 64;
    uint64_t carry = 0;
    for (size_t i = 0; i < whole_words; i++) {
        uint64_t shifted = bits[i] << MARGIN | carry;
        carry = bits[i] >> (64 - MARGIN);
        for (unsigned part = 0; part < 4; part++, to++)
            to->rows[slot] = (uint16_t)(shifted >> part * BLOCK_SIDE);
    }
    uint64_t rest = grid->cols % 64 ? bits[whole_words] & ~(UINT64_MAX << grid->cols % 64) : 0;
    for (; to < end; to++, carry = rest >> MARGIN & UINT8_MAX, rest >>= BLOCK_SIDE)
        to->rows[slot] = (uint16_t)(rest << MARGIN | carry);
}

void breadth_grid_get_row(const breadth_grid *grid, uint64_t row, uint64_t *bits) {
    const block *from = blocks_holding(grid, row);
    const unsigned slot = slot_holding(row);
    for (size_t i = 0; i < grid_row_words(grid->cols); i++) {
        uint64_t word = from[4 * i].rows[slot] >> MARGIN;
        for (size_t part = 1; part <= 4 && 4 * i + part < grid->pitch; part++)
            word |= (uint64_t)from[4 * i + part].rows[slot] << (part * BLOCK_SIDE - MARGIN);
        bits[i] = word;
    }
}
