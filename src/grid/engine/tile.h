/* The tiles of the search of a tree, and its kernel. A tile is a flat window that begins at an even
 * place, so that tiles do not overlap. Its cells are counted with the grid's margin. */
#ifndef BREADTH_GRID_ENGINE_TILE_H
#define BREADTH_GRID_ENGINE_TILE_H

#include "grid/storage/grid.h"

enum { TILE_SIDE = 2 * BLOCK_SIDE, TILE_CELLS = TILE_SIDE * TILE_SIDE, TILE_SIDES = 4 };

/* A tile's cells of one colour: sixteen even rows and then sixteen odd ones, with column c in bit
 * c / 2. */
typedef union tile_board {
    _Alignas(CACHE_LINE) uint16_t rows[TILE_SIDE];
    uint64_t words[TILE_SIDE / 4];
} tile_board;

/* Of a row in that order. The cells of a side are bits in the same order. */
static inline unsigned tile_index(uint32_t along) {
    return along % TILE_SIDE / 2 + along % 2 * BLOCK_SIDE;
}
static inline unsigned tile_along(unsigned index) {
    return index % BLOCK_SIDE * 2 + index / BLOCK_SIDE;
}

/* A flood of one tile from one cell, until nothing is left. */
typedef struct tile_flood {
    /* A spare, and then for each number of steps the cells of that colour within so many. */
    tile_board boards[TILE_CELLS + 6];
    colour colour; /* of the first cell */
    unsigned depth, cells;
    uint32_t sides[TILE_SIDES]; /* the cells reached on the side that each move leaves by */
} tile_flood;

static inline const tile_board *tile_within(const tile_flood *flood, size_t steps) {
    return &flood->boards[steps + 1];
}

/* Each step of a flood waits for the last, so several floods take little longer than one. */
enum { TILES_AT_ONCE = 3 };

typedef struct tile_seed {
    uint32_t row, col;
} tile_seed;

/* The steps to one of its cells: the first of the boards of that colour which has it. */
static inline unsigned tile_steps_to(const tile_flood *flood, uint32_t row, uint32_t col) {
    const unsigned parity = (row + col + flood->colour) % 2, index = tile_index(row),
                   bit = col % TILE_SIDE / 2;
    const size_t last = flood->depth - (flood->depth + parity) % 2;
    size_t first = parity;
    /* A search of fixed length is never mispredicted, and most floods are shallow. */
    for (size_t leap = flood->depth < 128 ? 64 : TILE_CELLS / 2; leap > 1; leap /= 2)
        first +=
            ((tile_within(flood, least_of(first + leap - 2, last))->rows[index] >> bit & 1U) - 1) &
            leap;
    return (unsigned)first;
}

typedef struct tile_cell {
    uint8_t row, col;
    uint16_t steps;
} tile_cell;

/* The open cells of some tiles, and the straight steps between them. */
typedef struct tile_survey {
    uint64_t cells, steps;
    bool has_loop; /* certainly, though false proves nothing */
} tile_survey;

typedef struct tree_kernel {
    tile_survey (*survey_tiles)(const breadth_grid *grid, size_t block_row); /* one row of them */
    void (*open_sides)(const breadth_grid *grid, size_t tile_row, size_t tile_col,
                       uint32_t sides[TILE_SIDES]);
    void (*flood_tile)(const breadth_grid *grid, uint32_t row, uint32_t col, tile_flood *flood);
    void (*flood_tiles)(const breadth_grid *grid, const tile_seed seeds[TILES_AT_ONCE],
                        tile_flood floods[TILES_AT_ONCE]);
    void (*list_tile_cells)(const tile_flood *flood, tile_cell *cells);
} tree_kernel;

extern const tree_kernel tree_kernel_portable, tree_kernel_avx2, tree_kernel_avx512;

#endif
