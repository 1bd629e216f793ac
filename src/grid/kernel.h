/* The vector code of the grid searches, compiled once for each instruction set. */
#ifndef BREADTH_GRID_KERNEL_H
#define BREADTH_GRID_KERNEL_H

#include "grid/block_map.h"
#include "grid/distances.h"
#include "grid/marks.h"
#include "grid/tile.h"

/* Up to eight levels of a flood. The frontier holds the first of them, perhaps with cells of
 * earlier levels, which the marks weed out. */
typedef struct stride {
    run *run;
    const breadth_grid *grid;
    const marks *marks;
    breadth_moves moves;
    colour colour; /* the frontier's, if each level has one and the stride has all eight */
    unsigned levels, read_plane, write_plane;
    unsigned older_plane; /* also read; usually the same as read_plane */
    uint64_t first_level;
} stride;

/* The level sets of a block are its cells within 0, 1, ... 7 levels of a stride's frontier. Where
 * each level has one colour, those of the odd levels tell it all, and only they are kept. */
static inline unsigned level_set_count(colour colour) {
    return colour == BOTH_COLOURS ? STRIDE_LEVELS : STRIDE_LEVELS / 2;
}

/* The level planes of a block are the bits of each cell's level, counted from a base that lies some
 * whole strides before the first. A cell that has not been reached has 0. */
enum { LEVEL_PLANES = 8 };

/* Frontier patches with their level, as strides found them. */
typedef struct patch_log {
    struct logged_patch {
        block cells;
        place at;
        uint64_t level;
    } * patches;
    size_t count, capacity;
} patch_log;

typedef struct stride_output {
    block_map *next;       /* gains the patches of the level after the stride */
    block_map *level_sets; /* optional: gains those of each block reached */
    patch_log *log; /* optional, with room: gains the patches that held true frontier cells */
} stride_output;

/* A window's cells within 0 to 7 steps of some seeds. */
typedef struct window_levels {
    block within[STRIDE_LEVELS][WINDOW_BLOCKS];
} window_levels;

typedef struct kernel {
    /* Marks the stride's levels, and returns how many patches held true frontier cells. If memory
     * runs out the marks are still complete. */
    size_t (*advance)(const stride *stride, const block_list *frontier,
                      const stride_output *output);
    /* Floods the open cells of one window from seeds in its four blocks, heedless of marks. */
    void (*spread)(const breadth_grid *grid, breadth_moves moves, place at, const block *seeds,
                   window_levels *levels);
    uint64_t (*count)(const block *blocks, size_t count);

    /* These two take a stride's complete level sets. The first adds up the cells within each. */
    void (*tally)(const block_list *level_sets, colour colour, uint64_t within[STRIDE_LEVELS]);
    void (*collect_levels)(const stride *stride, const block_list *level_sets, uint64_t base_level,
                           block_map *level_planes);
    void (*write_distances)(const breadth_grid *grid, const block_map *level_planes,
                            uint64_t base_level, distance_field field);

    /* For tree.c. The survey is of one row of tiles. */
    tile_survey (*survey_tiles)(const breadth_grid *grid, size_t block_row);
    void (*flood_tile)(const breadth_grid *grid, place at, unsigned row, unsigned col,
                       tile_flood *flood);
    /* Adds the flood's cells at each number of steps to that count. */
    void (*count_tile_levels)(const tile_flood *flood, uint64_t *counts);
    /* Lists all of the flood's cells. */
    void (*list_tile_cells)(const tile_flood *flood, tile_cell *cells);

    /* For fields.c: one row of the directions. */
    void (*point_row)(distance_field field, uint64_t rows, uint64_t cols, uint64_t row,
                      breadth_moves moves, int8_t *directions);

    const struct table_kernel *tables;
} kernel;

extern const kernel kernel_portable, kernel_avx2, kernel_avx512;

#endif
