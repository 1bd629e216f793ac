/* The tiles that the search of a tree floods one at a time. */
#ifndef BREADTH_GRID_TILE_H
#define BREADTH_GRID_TILE_H

#include "core/run.h"
#include "grid/block.h"

/* A tile is a window whose place is even, so that tiles do not overlap. Its cells of one colour are
 * a layer: sixteen even rows and then sixteen odd ones, with column c in bit c / 2. */
enum { TILE_SIDE = 2 * BLOCK_SIDE, TILE_CELLS = TILE_SIDE * TILE_SIDE };

typedef union tile_layer {
    _Alignas(CACHE_LINE) uint16_t rows[TILE_SIDE];
    uint64_t words[TILE_SIDE / 4];
} tile_layer;

static inline unsigned tile_row_index(unsigned row) { return row / 2 + row % 2 * BLOCK_SIDE; }

/* A flood of one tile from one cell, until nothing is left. */
typedef struct tile_flood {
    /* For each number of steps: the cells of that colour within so many. */
    tile_layer within[TILE_CELLS + 4];
    colour colour; /* of the first cell */
    unsigned depth, cells;
    /* The moves out of the tile from the cells reached: see tile_exit_of(). */
    uint64_t exits[2];
} tile_flood;

typedef struct tile_cell {
    uint8_t row, col;
    uint16_t steps;
} tile_cell;

typedef struct tile_exit {
    unsigned row, col, move;
} tile_exit;

/* Word 0 is for the top and bottom edges and word 1 for the sides. Each has eight groups of eight
 * cells: by edge, then by block, then even or odd. A group is a byte in word 0, and a bit of every
 * byte in word 1, because blocks are stored that way. */
static inline tile_exit tile_exit_of(unsigned word, unsigned bit) {
    const unsigned group = word ? bit % 8 : bit / 8, pair = word ? bit / 8 : bit % 8;
    const unsigned along = group / 2 % 2 * BLOCK_SIDE + 2 * pair + group % 2;
    const unsigned across = group / 4 ? 0 : TILE_SIDE - 1;
    return (tile_exit){word ? along : across, word ? across : along, 2 * word + group / 4};
}

static inline unsigned tile_exit_bit(tile_exit exit) {
    const unsigned along = exit.move / 2 ? exit.row : exit.col, pair = along % BLOCK_SIDE / 2;
    const unsigned group = exit.move % 2 * 4 + along / BLOCK_SIDE * 2 + along % 2;
    return exit.move / 2 ? 8 * pair + group : 8 * group + pair;
}

/* The open cells of some tiles, and the straight steps between them. */
typedef struct tile_survey {
    uint64_t cells, steps;
    bool has_loop; /* certainly, though false proves nothing */
} tile_survey;

#endif
