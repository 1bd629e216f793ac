/* Whole tiles, for the search of trees. */
#ifndef BREADTH_GRID_KERNELS_TILE_H
#define BREADTH_GRID_KERNELS_TILE_H

#include "grid/kernels/window.h"

static const block WALLS;

/* The last row or column of tiles may lack its second blocks. */
INLINE window open_cells_of_tile(const breadth_grid *grid, place at) {
    const block *first = grid->blocks + grid_index(grid, at);
    if (place_row(at) + 1 < grid->block_rows && place_col(at) + 1 < grid->pitch)
        return window_of(blocks_load(first, 1, grid->pitch));
    block blocks[WINDOW_BLOCKS] = {first[0]};
    if (place_col(at) + 1 < grid->pitch) blocks[1] = first[1];
    if (place_row(at) + 1 < grid->block_rows) blocks[2] = first[grid->pitch];
    return window_of(blocks_load(blocks, 1, 2));
}

INLINE uint64_t cells_in_layer(const tile_layer *cells) {
    uint64_t count = 0;
    for (unsigned i = 0; i < TILE_SIDE / 4; i++) count += cells_in(cells->words[i]);
    return count;
}

/* Works on blocks as they are stored, where a word holds every other row and column. A loop shows
 * as four open cells in a square, or as no fewer steps than cells, even in a part of the grid. */
static tile_survey survey_tiles(const breadth_grid *grid, size_t block_row) {
    const uint64_t not_last = 0x7f7f7f7f7f7f7f7f;
    tile_survey survey = {0};
    uint64_t squares = 0, steps_out = 0;
    for (size_t row = block_row; row < block_row + 2 && row < grid->block_rows; row++)
        for (size_t col = 0; col < grid->pitch; col++) {
            const block *here = grid->blocks + row * grid->pitch + col;
            const uint64_t *east = col + 1 < grid->pitch ? here[1].words : WALLS.words;
            const uint64_t *south =
                row + 1 < grid->block_rows ? here[grid->pitch].words : WALLS.words;
            /* A square of cells a b over c d, and the cells to the right of it and below it. */
            const uint64_t a = here->words[0], b = here->words[2], c = here->words[3],
                           d = here->words[1];
            const uint64_t after_b = (a >> 1 & not_last) | (east[0] << 7 & ~not_last);
            const uint64_t after_d = (c >> 1 & not_last) | (east[3] << 7 & ~not_last);
            const uint64_t under_c = c & (a >> 8 | south[0] << 56),
                           under_d = d & (b >> 8 | south[2] << 56);
            survey.cells += cells_in(a) + cells_in(b) + cells_in(c) + cells_in(d);
            survey.steps += cells_in(a & b) + cells_in(c & d) + cells_in(a & c) + cells_in(b & d) +
                            cells_in(b & after_b) + cells_in(d & after_d) + cells_in(under_c) +
                            cells_in(under_d);
            if (row > block_row) steps_out += cells_in(under_c >> 56 | under_d >> 56 << 8);
            squares |= (a & b & c & d) | (b & d & after_b & after_d) | (under_c & under_d);
        }
    survey.has_loop = squares || (survey.cells && survey.steps - steps_out >= survey.cells);
    return survey;
}

/* The block so far from a tile's first. Off the top or left, its number wraps to one too great. */
INLINE const uint64_t *block_beside(const breadth_grid *grid, place at, int down, int across) {
    const size_t row = place_row(at) + (size_t)down, col = place_col(at) + (size_t)across;
    return row < grid->block_rows && col < grid->pitch ? grid->blocks[row * grid->pitch + col].words
                                                       : WALLS.words;
}

/* Words 0 to 3 of a block hold the cells whose row and column are even and even, odd and odd, even
 * and odd, and odd and even. */
INLINE void find_exits(const breadth_grid *grid, place at, window reached, uint64_t exits[2]) {
    const uint64_t first_col = 0x0101010101010101;
    block in[WINDOW_BLOCKS];
    blocks_store(in, blocks_of(reached));
    uint64_t upright = 0, sideways = 0;
    for (int half = 0; half < 2; half++) {
        const uint64_t *bottom = in[2 + half].words, *below = block_beside(grid, at, 2, half);
        const uint64_t *top = in[half].words, *above = block_beside(grid, at, -1, half);
        const uint64_t *right = in[2 * half + 1].words, *after = block_beside(grid, at, half, 2);
        const uint64_t *left = in[2 * half].words, *before = block_beside(grid, at, half, -1);
        upright |= ((bottom[3] >> 56 & below[0]) | (bottom[1] >> 56 & below[2]) << 8 |
                    (top[0] & above[3] >> 56) << 32 | (top[2] & above[1] >> 56) << 40)
                   << 16 * half;
        sideways |=
            ((right[2] >> 7 & after[0] & first_col) | (right[1] >> 7 & after[3] & first_col) << 1 |
             (left[0] & before[2] >> 7 & first_col) << 4 |
             (left[3] & before[1] >> 7 & first_col) << 5)
            << 2 * half;
    }
    exits[0] = upright;
    exits[1] = sideways;
}

INLINE window flood_tile_as(window open, layer seed, colour own, tile_flood *flood) {
    const colour other = !own;
    tile_layer *next = flood->within;
    /* The seed comes back by stepping to and fro, unless it is alone. */
    for (layer even = seed, before;; next += 2) {
        const layer odd = layer_and(neighbours(even, own), open.of[other]);
        layer_store(next, even);
        layer_store(next + 1, odd);
        before = even;
        even = layer_and(neighbours(odd, other), open.of[own]);
        if (layer_any(layer_without(even, before))) continue;
        const layer earlier = next > flood->within ? layer_load(next - 1) : (layer){0};
        flood->depth = (unsigned)(next - flood->within) + layer_any(layer_without(odd, earlier));
        flood->cells = (unsigned)(cells_in_layer(next) + cells_in_layer(next + 1));
        return own == BLACK ? (window){{before, odd}} : (window){{odd, before}};
    }
}

static void flood_tile(const breadth_grid *grid, place at, unsigned row, unsigned col,
                       tile_flood *flood) {
    /* The seed is read from a window that slides over one set row, which spares a wait for a store.
     */
#define ROW_WITH(bit) [bit] = { [TILE_SIDE] = 1 << (bit) }
    static const uint16_t one_bit[BLOCK_SIDE][2 * TILE_SIDE] = {
        ROW_WITH(0),  ROW_WITH(1),  ROW_WITH(2),  ROW_WITH(3), ROW_WITH(4),  ROW_WITH(5),
        ROW_WITH(6),  ROW_WITH(7),  ROW_WITH(8),  ROW_WITH(9), ROW_WITH(10), ROW_WITH(11),
        ROW_WITH(12), ROW_WITH(13), ROW_WITH(14), ROW_WITH(15)};
    const layer seed = layer_load(&one_bit[col / 2][TILE_SIDE - tile_row_index(row)]);
    const window open = open_cells_of_tile(grid, at);
    flood->colour = (row + col) % 2;
    const window reached = flood->colour == BLACK ? flood_tile_as(open, seed, BLACK, flood)
                                                  : flood_tile_as(open, seed, WHITE, flood);
    find_exits(grid, at, reached, flood->exits);
}

static void count_tile_levels(const tile_flood *flood, uint64_t *counts) {
    const unsigned depth = flood->depth;
    if (flood->cells == depth + 1) { /* a corridor */
        for (unsigned steps = 0; steps <= depth; steps++) counts[steps]++;
        return;
    }
    uint64_t two_before = 0, one_before = 0;
    for (unsigned steps = 0; steps <= depth; steps++) {
        const uint64_t within = cells_in_layer(&flood->within[steps]);
        counts[steps] += within - two_before;
        two_before = one_before;
        one_before = within;
    }
}

typedef uint16_t row_values __attribute__((vector_size(2 * BLOCK_SIDE)));

/* Lists the cells of every other layer. The layers are nested, so a cell that first appears in
 * layer n is missing from n of them, and bit b of n is the parity of its absences from every
 * 2^b-th. That turns any number of layers into a few planes of bits. */
INLINE tile_cell *list_one_colour(const tile_flood *flood, unsigned parity, tile_cell *cells) {
    enum { MOST_BITS = 9 };
    const unsigned last = (flood->depth - parity) / 2;
    const tile_layer *layers = flood->within + parity, *all = layers + 2 * (size_t)last;
    tile_layer planes[MOST_BITS];
    unsigned bits = 0;
    for (; last >> bits; bits++) {
        layer plane = {0};
        for (size_t n = (1U << bits) - 1; n < last; n += 1U << bits)
            plane = layer_xor(plane, layer_without(layer_load(all), layer_load(layers + 2 * n)));
        layer_store(&planes[bits], plane);
    }
    const row_values own_bit = {1,   2,   4,    8,    16,   32,   64,    128,
                                256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    for (uint32_t rows = occupied_rows(layer_load(all)); rows; rows &= rows - 1) {
        const unsigned index = (unsigned)__builtin_ctz(rows), odd = index / BLOCK_SIDE;
        row_values numbers = {0};
        for (unsigned bit = bits; bit--;)
            numbers += numbers - (row_values)((own_bit & planes[bit].rows[index]) != 0);
        for (unsigned set = all->rows[index]; set; set &= set - 1) {
            const unsigned pair = (unsigned)__builtin_ctz(set);
            *cells++ = (tile_cell){(uint8_t)(index % BLOCK_SIDE * 2 + odd),
                                   (uint8_t)(2 * pair + (odd + parity + flood->colour) % 2),
                                   (uint16_t)(2 * numbers[pair] + parity)};
        }
    }
    return cells;
}

static void list_tile_cells(const tile_flood *flood, tile_cell *cells) {
    cells = list_one_colour(flood, 0, cells);
    if (flood->depth > 0) list_one_colour(flood, 1, cells);
}

#endif
