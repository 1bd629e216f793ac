/* The geometry of the grid search.
 *
 * Cells are stored in blocks of 16 x 16, shifted by half a block: cell (0, 0) is in the middle of
 * block (0, 0). A frontier is held in patches, which are 16 x 16 too but not shifted. So patch
 * (i, j) with all the cells within 8 steps of it is exactly blocks (i, j) to (i + 1, j + 1): its
 * window.
 *
 *     +-------+-------+
 *     |   ....|....   |    A patch overlaps a different quarter of each of its window's blocks.
 *     |   :   |   :   |    It is stored as one block with those quarters where they already
 *     +-------+-------+    are, so a cell has the same bit in its patch as in its block, and
 *     |   :...|...:   |    moving between the two takes masks but no shifts.
 *     |       |       |
 *     +-------+-------+ */
#ifndef BREADTH_GRID_BLOCK_H
#define BREADTH_GRID_BLOCK_H

#include <breadth/grid.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "blocks are read at several widths");

enum {
    BLOCK_SIDE = 16,
    BLOCK_WORDS = 4,
    MARGIN = 8,
    STRIDE_LEVELS = MARGIN,
    WINDOW_BLOCKS = 4 /* in reading order */
};

/* Column c is bit c of a row. Rows are in the order that the kernel wants: see block_slot(). */
typedef union block {
    uint16_t rows[BLOCK_SIDE];
    uint64_t words[BLOCK_WORDS];
} block;

/* A block as a vector: in registers, and in memory of any type and alignment. */
typedef uint32_t square __attribute__((vector_size(sizeof(block))));
typedef square loose_square __attribute__((aligned(1), may_alias));

/* Rows 0 1 4 5 8 9 12 13, then rows 2 3 6 7 10 11 14 15. */
static inline unsigned block_slot(unsigned row) {
    return (row & 2) << 2 | (row & 12) >> 1 | (row & 1);
}

static inline unsigned block_row_in(unsigned slot) {
    return (slot & 8) >> 2 | (slot & 6) << 1 | (slot & 1);
}

static inline bool block_any(block a) {
    return (a.words[0] | a.words[1] | a.words[2] | a.words[3]) != 0;
}

static inline block block_and(block a, block b) {
    for (unsigned i = 0; i < BLOCK_WORDS; i++) a.words[i] &= b.words[i];
    return a;
}

static inline block block_or(block a, block b) {
    for (unsigned i = 0; i < BLOCK_WORDS; i++) a.words[i] |= b.words[i];
    return a;
}

static inline block block_without(block a, block b) {
    for (unsigned i = 0; i < BLOCK_WORDS; i++) a.words[i] &= ~b.words[i];
    return a;
}

/* The cells of a block in the given rows and columns: each of those is a set of halves. */
enum { NO_HALF = 0, FIRST_HALF = 1, SECOND_HALF = 2 };
#define HALF_COLUMNS(cols) (((cols) % 2 * 0xffU + (cols) / 2 * 0xff00U) * UINT64_C(0x1000100010001))
#define HALF_ROWS(rows, cols) (rows) % 2 * HALF_COLUMNS(cols), (rows) / 2 * HALF_COLUMNS(cols)
#define BLOCK_HALVES(rows, cols)                                                                   \
    {                                                                                              \
        .words = { HALF_ROWS(rows, cols), HALF_ROWS(rows, cols) }                                  \
    }

/* The cells of a patch that lie in one block of its window. */
static inline block patch_part(block patch, unsigned part) {
    static const block quarters[WINDOW_BLOCKS] = {
        BLOCK_HALVES(SECOND_HALF, SECOND_HALF), BLOCK_HALVES(SECOND_HALF, FIRST_HALF),
        BLOCK_HALVES(FIRST_HALF, SECOND_HALF), BLOCK_HALVES(FIRST_HALF, FIRST_HALF)};
    return block_and(patch, quarters[part]);
}

/* The row and column of a block, or of a patch and its window. */
typedef uint64_t place;

static inline place place_at(uint64_t row, uint64_t col) { return (row << 32) + col; }
static inline size_t place_row(place at) { return at >> 32; }
static inline size_t place_col(place at) { return at & UINT32_MAX; }

static inline place window_part(place window, unsigned part) {
    return window + place_at(part / 2, part % 2);
}

static inline place patch_holding(breadth_cell cell) {
    return place_at(cell.row / BLOCK_SIDE, cell.col / BLOCK_SIDE);
}

static inline place block_holding(breadth_cell cell) {
    return patch_holding((breadth_cell){cell.row + MARGIN, cell.col + MARGIN});
}

/* A block or patch with only this cell. */
static inline block block_of_cell(breadth_cell cell) {
    block one = {0};
    one.rows[block_slot((cell.row + MARGIN) % BLOCK_SIDE)] =
        (uint16_t)(1U << (cell.col + MARGIN) % BLOCK_SIDE);
    return one;
}

static inline bool block_has(const block *holder, breadth_cell cell) {
    unsigned row = holder->rows[block_slot((cell.row + MARGIN) % BLOCK_SIDE)];
    return row >> (cell.col + MARGIN) % BLOCK_SIDE & 1;
}

/* The first cell in reading order of a block that has some. */
static inline breadth_cell block_first_cell(block cells, place at) {
    unsigned row = 0;
    while (!cells.rows[block_slot(row)]) row++;
    unsigned col = (unsigned)__builtin_ctz(cells.rows[block_slot(row)]);
    return (breadth_cell){place_row(at) * BLOCK_SIDE + row - MARGIN,
                          place_col(at) * BLOCK_SIDE + col - MARGIN};
}

#endif
