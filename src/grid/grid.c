#include "grid/grid.h"

#include "core/memory.h"
#include "core/team.h"

#include <inttypes.h>

static size_t blocks_across(uint64_t cells) { return divide_up(cells, BLOCK_SIDE) + 1; }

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
    *grid = (breadth_grid){rows, cols, blocks_across(rows), blocks_across(cols), NULL, NULL};
    if (rows == 1 || cols == 1)
        grid->line = memory_zeroed(run, words_for(rows * cols), sizeof *grid->line);
    else
        grid->blocks = memory_zeroed(run, grid->block_rows * grid->pitch, sizeof(block));
    if (grid->blocks || grid->line) return grid;
    memory_free(run, grid);
    return NULL;
}

void breadth_grid_free(breadth_grid *grid) {
    if (!grid) return;
    memory_free(NULL, grid->blocks);
    memory_free(NULL, grid->line);
    memory_free(NULL, grid);
}

uint64_t breadth_grid_rows(const breadth_grid *grid) { return grid->rows; }
uint64_t breadth_grid_cols(const breadth_grid *grid) { return grid->cols; }

uint64_t breadth_grid_memory(const breadth_grid *grid) {
    return memory_size(grid) + memory_size(grid->blocks) + memory_size(grid->line);
}

static block *blocks_holding(const breadth_grid *grid, uint64_t row) {
    return grid->blocks + (row + MARGIN) / BLOCK_SIDE * grid->pitch;
}

bool breadth_grid_is_open(const breadth_grid *grid, breadth_cell cell) {
    if (cell.row >= grid->rows || cell.col >= grid->cols) return false;
    if (grid->line) return line_has(grid->line, cell.row + cell.col);
    return block_has(grid->blocks + grid_index(grid, block_holding(cell)), cell);
}

static void set_row_of_line(breadth_grid *grid, uint64_t row, const uint64_t *bits) {
    if (grid->cols == 1) {
        uint8_t *byte = (uint8_t *)grid->line + row / 8;
        *byte = (uint8_t)((*byte & ~(1U << row % 8)) | (bits[0] & 1) << row % 8);
        return;
    }
    memcpy(grid->line, bits, words_for(grid->cols) * sizeof *bits);
    grid->line[(grid->cols - 1) / 64] &= UINT64_MAX >> -grid->cols % 64;
}

uint64_t grid_first_row_of_share(const breadth_grid *grid, unsigned member, unsigned members) {
    const uint64_t edge = team_share(grid->block_rows, member, members) * BLOCK_SIDE;
    return edge ? least_of(edge - MARGIN, grid->rows) : 0;
}

void grid_set_row(breadth_grid *grid, uint64_t row, const uint64_t *bits) {
    if (grid->line) {
        set_row_of_line(grid, row, bits);
        return;
    }
    block *to = blocks_holding(grid, row);
    const unsigned inner_row = (row + MARGIN) % BLOCK_SIDE;
    const size_t whole_words = grid->cols / 64, blocks_left = grid->pitch - 4 * whole_words;
    uint64_t carry = 0;
    for (size_t i = 0; i < whole_words; i++, to += 4) {
        const uint64_t word = bits[i];
        blocks_set_row(to, 4, inner_row, word << MARGIN | carry);
        carry = word >> (64 - MARGIN);
    }
    uint64_t rest = grid->cols % 64 ? bits[whole_words] & ~(UINT64_MAX << grid->cols % 64) : 0;
    blocks_set_row(to, blocks_left < 4 ? blocks_left : 4, inner_row, rest << MARGIN | carry);
    if (blocks_left > 4) blocks_set_row(to + 4, 1, inner_row, rest >> (64 - MARGIN));
}

uint64_t grid_word(const breadth_grid *grid, uint64_t row, size_t word) {
    if (grid->line) return grid->cols == 1 ? line_has(grid->line, row) : grid->line[word];
    const block *from = blocks_holding(grid, row) + 4 * word;
    const unsigned inner_row = (row + MARGIN) % BLOCK_SIDE;
    const size_t blocks_left = grid->pitch - 4 * word;
    const uint64_t next = blocks_left > 4 ? blocks_row(from + 4, 1, inner_row) : 0;
    return blocks_row(from, blocks_left, inner_row) >> MARGIN | next << (64 - MARGIN);
}

void breadth_grid_get_row(const breadth_grid *grid, uint64_t row, uint64_t *bits) {
    if (grid->line) {
        for (size_t i = 0; i < words_for(grid->cols); i++) bits[i] = grid_word(grid, row, i);
        return;
    }
    const block *from = blocks_holding(grid, row);
    const unsigned inner_row = (row + MARGIN) % BLOCK_SIDE;
    size_t blocks_left = grid->pitch;
    uint64_t word = blocks_row(from, blocks_left, inner_row);
    for (size_t i = 0; i < words_for(grid->cols); i++, blocks_left -= 4) {
        uint64_t next =
            blocks_left > 4 ? blocks_row(from + 4 * i + 4, blocks_left - 4, inner_row) : 0;
        bits[i] = word >> MARGIN | next << (64 - MARGIN);
        word = next;
    }
}
