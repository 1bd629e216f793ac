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

/* Cells are coloured like a chessboard, since a straight move always changes colour: a search from
 * one cell then works on half the bits at each level. A block has a word for the even rows and a
 * word for the odd rows of each colour, and in it a byte for each row. */
typedef union block {
    uint64_t words[BLOCK_WORDS];
    uint8_t bytes[BLOCK_WORDS][BLOCK_SIDE / 2];
} block;

typedef enum colour { BLACK, WHITE, BOTH_COLOURS } colour;

static inline colour colour_of(breadth_cell cell) { return (cell.row + cell.col) % 2; }

static inline unsigned block_word(uint64_t row, uint64_t col) {
    return (unsigned)((row + col) % 2 * 2 + row % 2);
}

/* Where in its block the cell of a bit is. */
static inline breadth_cell cell_of_bit(unsigned word, unsigned bit) {
    return (breadth_cell){word % 2 + bit / 8 * 2, (word / 2 + word) % 2 + bit % 8 * 2};
}

/* A block as a vector, in memory of any type and alignment. */
typedef uint64_t loose_block __attribute__((vector_size(sizeof(block)), aligned(1), may_alias));

static inline uint64_t bits_swapped(uint64_t bits, uint16_t which, unsigned distance) {
    uint64_t differing = (bits ^ bits >> distance) & which * UINT64_C(0x1000100010001);
    return bits ^ differing ^ differing << distance;
}

/* Writes one row of up to four blocks side by side, given a bit a column. */
static inline void blocks_set_row(block *blocks, size_t count, unsigned row, uint64_t bits) {
    bits = bits_swapped(bits_swapped(bits_swapped(bits, 0x2222, 1), 0x0c0c, 2), 0x00f0, 4);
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

/* The bits of any word that lie in the given rows and columns: each of those is a set of halves. */
enum { NO_HALF = 0, FIRST_HALF = 1, SECOND_HALF = 2 };
#define WORD_HALVES(rows, cols)                                                                    \
    (((cols) % 2 * 0x0f0f0f0fU + (cols) / 2 * 0xf0f0f0f0U) *                                       \
     ((rows) % 2 + ((uint64_t)(rows) / 2 << 32)))

/* The cells of a patch that lie in one block of its window. */
static inline block patch_part(block patch, unsigned part) {
    uint64_t quarter = WORD_HALVES(SECOND_HALF - part / 2, SECOND_HALF - part % 2);
    return block_and(patch, (block){{quarter, quarter, quarter, quarter}});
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

static inline unsigned bit_holding(breadth_cell cell) {
    return (unsigned)((cell.row + MARGIN) % BLOCK_SIDE / 2 * 8 +
                      (cell.col + MARGIN) % BLOCK_SIDE / 2);
}

static inline bool block_has(const block *holder, breadth_cell cell) {
    return holder->words[block_word(cell.row, cell.col)] >> bit_holding(cell) & 1;
}

static inline breadth_cell cell_in_block(place at, unsigned word, unsigned bit) {
    const breadth_cell offset = cell_of_bit(word, bit);
    return (breadth_cell){place_row(at) * BLOCK_SIDE + offset.row - MARGIN,
                          place_col(at) * BLOCK_SIDE + offset.col - MARGIN};
}

#endif
