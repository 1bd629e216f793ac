/* Whole tiles, for the search of trees. */
#ifndef BREADTH_GRID_KERNELS_FLAT_TILE_H
#define BREADTH_GRID_KERNELS_FLAT_TILE_H

#include "grid/engine/tile.h"
#include "grid/kernels/flat/window.h"

static const block WALLS;

/* The last row or column of tiles may lack its second blocks. */
INLINE window open_cells_of_tile(const breadth_grid *grid, size_t tile_row, size_t tile_col) {
    const block *first = grid_block(grid, 2 * tile_row, 2 * tile_col);
    const size_t pitch = grid->blocks.col;
    const bool below = 2 * tile_row + 1 < grid->blocks.row, beside = 2 * tile_col + 1 < pitch;
    if (below && beside) return by_rows((window){{board_load(first), board_load(first + pitch)}});
    return by_rows((window){{board_load_halves(first, beside ? first + 1 : &WALLS),
                             board_load_halves(below ? first + pitch : &WALLS, &WALLS)}});
}

INLINE uint64_t cells_in_board(const tile_board *cells) {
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
    for (size_t row = block_row; row < block_row + 2 && row < grid->blocks.row; row++)
        for (size_t col = 0; col < grid->blocks.col; col++) {
            const block *here = grid_block(grid, row, col);
            const uint64_t *east = col + 1 < grid->blocks.col ? here[1].words : WALLS.words;
            const uint64_t *south =
                row + 1 < grid->blocks.row ? here[grid->blocks.col].words : WALLS.words;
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

INLINE void find_sides(const tile_board *black, const tile_board *white,
                       uint32_t sides[TILE_SIDES]) {
    static const tile_board even = {.words = {UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX}};
    const board a = board_load(black), b = board_load(white);
    const board differing = board_and(board_xor(a, b), board_load(&even));
    sides[MOVE_DOWN] = white->rows[TILE_SIDE - 1] | (uint32_t)black->rows[TILE_SIDE - 1] << 16;
    sides[MOVE_UP] = black->rows[0] | (uint32_t)white->rows[0] << 16;
    sides[MOVE_RIGHT] =
        occupied_rows(board_and(board_xor(a, differing), board_of_words(0x8000800080008000)));
    sides[MOVE_LEFT] =
        occupied_rows(board_and(board_xor(b, differing), board_of_words(0x0001000100010001)));
}

static void open_sides(const breadth_grid *grid, size_t tile_row, size_t tile_col,
                       uint32_t sides[TILE_SIDES]) {
    tile_board open[2];
    window_store_packed(open->words, open_cells_of_tile(grid, tile_row, tile_col));
    find_sides(&open[BLACK], &open[WHITE], sides);
}

/* The seed is read through a frame that slides over one set row, which spares a wait for a store.
 */
INLINE board seed_if(colour colour, tile_seed seed) {
#define ROW_WITH(bit) [bit] = { [TILE_SIDE] = 1 << (bit) }
    static const uint16_t one_bit[BLOCK_SIDE + 1][2 * TILE_SIDE] = {
        ROW_WITH(0),  ROW_WITH(1),  ROW_WITH(2),  ROW_WITH(3), ROW_WITH(4),  ROW_WITH(5),
        ROW_WITH(6),  ROW_WITH(7),  ROW_WITH(8),  ROW_WITH(9), ROW_WITH(10), ROW_WITH(11),
        ROW_WITH(12), ROW_WITH(13), ROW_WITH(14), ROW_WITH(15)};
    const uint64_t is_other = (seed.row + seed.col + colour) % 2;
    const size_t frame = least_of(seed.col % TILE_SIDE / 2 + is_other * BLOCK_SIDE, BLOCK_SIDE);
    return board_load(&one_bit[frame][TILE_SIDE - tile_index(seed.row)]);
}

/* Once it has so many pairs of boards, the last of which has all its cells. */
INLINE void finish_flood(tile_flood *flood, size_t pairs) {
    const size_t last_black = 2 * pairs - 1 - flood->colour;
    const tile_board *black = &flood->boards[last_black], *white = black + 1;
    const board earlier = pairs > 1 ? board_load(white - 2) : board_of_words(0);
    flood->depth = (unsigned)last_black - 1 + board_any(board_without(board_load(white), earlier));
    flood->cells = (unsigned)(cells_in_board(black) + cells_in_board(white));
    find_sides(black, white, flood->sides);
}

/* A white seed starts a board early, with no black cells, so nothing branches on its colour. A seed
 * comes back by stepping to and fro, unless it is alone. */
INLINE void flood_side_by_side(const breadth_grid *grid, const tile_seed *seeds, unsigned count,
                               tile_flood *floods) {
    window open[TILES_AT_ONCE];
    board black[TILES_AT_ONCE], white[TILES_AT_ONCE];
    tile_board *boards[TILES_AT_ONCE];
    size_t pairs[TILES_AT_ONCE];
#pragma GCC unroll 4
    for (unsigned i = 0; i < count; i++) {
        open[i] = open_cells_of_tile(grid, seeds[i].row / TILE_SIDE, seeds[i].col / TILE_SIDE);
        floods[i].colour = (seeds[i].row + seeds[i].col) % 2;
        boards[i] = floods[i].boards + 1 - floods[i].colour;
        black[i] = seed_if(BLACK, seeds[i]);
        white[i] = board_or(open_neighbours(black[i], BLACK, open[i].of[WHITE], false),
                            seed_if(WHITE, seeds[i]));
        pairs[i] = 1;
    }
    for (size_t next = 0, growing = 1; growing; next += 2) {
        growing = 0;
#pragma GCC unroll 4
        for (unsigned i = 0; i < count; i++) {
            board_store(boards[i] + next, black[i]);
            board_store(boards[i] + next + 1, white[i]);
            const board before = black[i];
            black[i] = open_neighbours(white[i], WHITE, open[i].of[BLACK], false);
            white[i] = open_neighbours(black[i], BLACK, open[i].of[WHITE], false);
            const size_t grew = board_any(board_without(black[i], before));
            pairs[i] += grew;
            growing |= grew;
        }
    }
#pragma GCC unroll 4
    for (unsigned i = 0; i < count; i++) finish_flood(&floods[i], pairs[i]);
}

static void flood_tile(const breadth_grid *grid, uint32_t row, uint32_t col, tile_flood *flood) {
    flood_side_by_side(grid, &(tile_seed){row, col}, 1, flood);
}

static void flood_tiles(const breadth_grid *grid, const tile_seed seeds[TILES_AT_ONCE],
                        tile_flood floods[TILES_AT_ONCE]) {
    flood_side_by_side(grid, seeds, TILES_AT_ONCE, floods);
}

typedef uint16_t row_values __attribute__((vector_size(2 * BLOCK_SIDE)));

/* Lists the cells of every other board. The boards are nested, so a cell that first appears in
 * board n is missing from n of them, and bit b of n is the parity of its absences from every
 * 2^b-th. That turns any number of boards into a few planes of bits. */
INLINE tile_cell *list_one_colour(const tile_flood *flood, unsigned parity, tile_cell *cells) {
    enum { MOST_BITS = 9 };
    const unsigned last = (flood->depth - parity) / 2;
    const tile_board *boards = tile_within(flood, parity), *all = boards + 2 * (size_t)last;
    tile_board planes[MOST_BITS];
    unsigned bits = 0;
    for (; last >> bits; bits++) {
        board plane = board_of_words(0);
        for (size_t n = (1U << bits) - 1; n < last; n += 1U << bits)
            plane = board_xor(plane, board_without(board_load(all), board_load(boards + 2 * n)));
        board_store(&planes[bits], plane);
    }
    const row_values own_bit = {1,   2,   4,    8,    16,   32,   64,    128,
                                256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    for (uint32_t rows = occupied_rows(board_load(all)); rows; rows &= rows - 1) {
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

#define TREE_KERNEL                                                                                \
    { survey_tiles, open_sides, flood_tile, flood_tiles, list_tile_cells }

#endif
