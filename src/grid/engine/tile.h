/* The tiles of the search of a tree, and its kernel. A tile is a flat window that begins at an even
 * place, so that tiles do not overlap. Its cells are counted with the grid's margin. */
#ifndef BREADTH_GRID_ENGINE_TILE_H
#define BREADTH_GRID_ENGINE_TILE_H

#include "grid/storage/grid.h"

enum { TILE_SIDE = 2 * BLOCK_SIDE, TILE_CELLS = TILE_SIDE * TILE_SIDE };

/* A tile's cells of one colour: sixteen even rows and then sixteen odd ones, with column c in bit
 * c / 2. */
typedef union tile_board {
    _Alignas(CACHE_LINE) uint16_t rows[TILE_SIDE];
    uint64_t words[TILE_SIDE / 4];
} tile_board;

static inline unsigned tile_row_index(uint32_t row) {
    return row % TILE_SIDE / 2 + row % 2 * BLOCK_SIDE;
}

/* Some cells of a tile's sides. A port is two cells side by side, and has a bit in each word:
 * sixteen for the side that each move leaves by. A way through both would be a loop. */
typedef struct tile_ports {
    uint64_t even, odd;
} tile_ports;

enum { PORTS_A_SIDE = BLOCK_SIDE, TILE_PORTS = 4 * PORTS_A_SIDE };

/* Floods go in rounds of so many pairs of steps, with no test between. */
enum { PAIRS_A_ROUND = 5, TILES_AT_ONCE = 20 };

/* A flood of one tile from one cell, until nothing is left. */
typedef struct tile_flood {
    uint32_t row, col; /* of that cell: the caller's to set */
    unsigned pairs, cells;
    tile_ports reached;
    tile_board open[2];
    /* The cells of each colour after each pair of steps, which ends on white. The last is whole. */
    tile_board within[TILE_CELLS / 2 + PAIRS_A_ROUND + 1][2];
} tile_flood;

/* A cell that a flood has reached, and the steps to it. */
typedef struct tile_probe {
    const tile_flood *flood;
    uint32_t row, col, steps;
} tile_probe;

typedef struct tile_cell {
    uint8_t row, col;
    uint16_t steps;
} tile_cell;

/* The open cells of some tiles, and the straight steps between them. */
typedef struct tile_survey {
    uint64_t cells, steps;
    bool has_loop; /* certainly. If not, there is none through a port. */
} tile_survey;

typedef struct tree_kernel {
    tile_survey (*survey_tiles)(const breadth_grid *grid, size_t block_row); /* one row of them */
    tile_ports (*open_ports)(const breadth_grid *grid, size_t tile_row, size_t tile_col);
    /* Up to TILES_AT_ONCE. Each step waits for the last, so several take little longer than one. */
    void (*flood_tiles)(const breadth_grid *grid, tile_flood *floods, size_t count);
    void (*find_steps)(tile_probe *probes, size_t count);
    void (*list_tile_cells)(const tile_flood *flood, tile_cell *cells); /* the nearest first */
} tree_kernel;

extern const tree_kernel tree_kernel_portable, tree_kernel_avx2, tree_kernel_avx512;

#endif
