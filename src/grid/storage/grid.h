/* How a grid is stored: one bit a cell, in blocks, with a margin of walls all round.
 *
 * An axis of one cell would be nearly all margin, so it is dropped. That keeps the reading order. A
 * volume that is one cell deep is then a flat grid, and a single row or column is plain bits. */
#ifndef BREADTH_GRID_STORAGE_GRID_H
#define BREADTH_GRID_STORAGE_GRID_H

#include "grid/costs/values.h"
#include "grid/storage/flat.h"

struct breadth_grid {
    breadth_shape shape; /* the caller's */
    unsigned axes;       /* as stored: 2, or 3. A line counts as flat. */
    point size;
    point blocks; /* along each axis */
    block_view open;
    uint64_t *line; /* in the place of blocks */
    cost_values costs;
    atomic_uchar has_open_square; /* noted by the first query that asks: see costs/equal_steps.h */
};

/* Fails unless each side is at least 1, and the shape is within the limits. */
bool grid_check_shape(run *run, breadth_shape shape);

static inline breadth_shape flat_shape(uint64_t rows, uint64_t cols) {
    return (breadth_shape){2, 1, rows, cols};
}

/* All walls. */
breadth_grid *grid_new(run *run, breadth_shape shape);

/* Whether the layers are stored as rows, and their rows of one cell as columns. */
static inline bool shape_is_turned(breadth_shape shape) {
    return shape.cols == 1 && shape.layers > 1 && shape.rows > 1;
}

/* Between the caller's cells and the stored ones. */
point grid_point(const breadth_grid *grid, breadth_cell cell);
static inline breadth_cell grid_cell(breadth_shape shape, point at) {
    if (shape_is_turned(shape)) return (breadth_cell){at.row * shape.rows + at.col, 0};
    return (breadth_cell){at.layer * shape.rows + at.row, at.col};
}

/* For each stored axis, the caller's: 0 for layers, 1 for rows and 2 for columns. */
point grid_axes_given(breadth_shape shape);

/* Shares of the stored rows, counted through all layers, so that no two members write to a block.
 */
uint64_t grid_first_row_of_share(const breadth_grid *grid, unsigned member, unsigned members);

/* The first cell of such a row. */
static inline point grid_row_start(const breadth_grid *grid, uint64_t row) {
    return grid->axes == 3 ? (point){row / grid->size.row, row % grid->size.row, 0}
                           : (point){0, row, 0};
}

/* These take and give bits as the public API does, for a stored row. Threads may set the rows of
 * different shares at once. */
void grid_set_row(breadth_grid *grid, point first, const uint64_t *bits);
void grid_get_row(const breadth_grid *grid, point first, uint64_t *bits);

/* One word of those, from a column that is a multiple of 64. */
uint64_t grid_word(const breadth_grid *grid, point first);

static inline bool line_has(const uint64_t *line, uint64_t cell) {
    return line[cell / 64] >> cell % 64 & 1;
}

/* False outside the grid. */
static inline bool grid_has(const breadth_grid *grid, point cell) {
    if (!point_within(cell, grid->size)) return false;
    if (grid->line) return line_has(grid->line, cell.row + cell.col);
    return view_has(grid->axes, grid->open, with_margin(grid->axes, cell));
}

/* Whether a move from an open cell ends on one, and passes no corner that it may not. */
bool grid_allows(const breadth_grid *grid, breadth_moves moves, point from, unsigned move);

/* Of a flat grid. */
static inline block *grid_block(const breadth_grid *grid, size_t row, size_t col) {
    return (block *)grid->open.words + row * grid->blocks.col + col;
}

#endif
