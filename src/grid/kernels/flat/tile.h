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

/* The first column's even rows are black and its odd rows white, and the last's are the reverse. */
INLINE tile_ports ports_of(const tile_board cells[2]) {
    const board first = board_of_words(0x0001000100010001),
                last = board_of_words(0x8000800080008000);
    const board black = board_load(&cells[BLACK]), white = board_load(&cells[WHITE]);
    const uint64_t even_right = occupied_rows(board_and(white, last)) & UINT16_MAX,
                   odd_right = occupied_rows(board_and(black, last)) >> BLOCK_SIDE,
                   even_left = occupied_rows(board_and(black, first)) & UINT16_MAX,
                   odd_left = occupied_rows(board_and(white, first)) >> BLOCK_SIDE;
    return (tile_ports){cells[WHITE].rows[TILE_SIDE - 1] | (uint64_t)cells[BLACK].rows[0] << 16 |
                            even_right << 32 | even_left << 48,
                        cells[BLACK].rows[TILE_SIDE - 1] | (uint64_t)cells[WHITE].rows[0] << 16 |
                            odd_right << 32 | odd_left << 48};
}

static tile_ports open_ports(const breadth_grid *grid, size_t tile_row, size_t tile_col) {
    tile_board open[2];
    window_store_packed(open->words, open_cells_of_tile(grid, tile_row, tile_col));
    return ports_of(open);
}

/* The seed is read through a frame that slides over one set row, which spares a wait for a store.
 */
INLINE board seed_if(colour colour, const tile_flood *flood) {
#define ROW_WITH(bit) [bit] = { [TILE_SIDE] = 1 << (bit) }
    static const uint16_t one_bit[BLOCK_SIDE + 1][2 * TILE_SIDE] = {
        ROW_WITH(0),  ROW_WITH(1),  ROW_WITH(2),  ROW_WITH(3), ROW_WITH(4),  ROW_WITH(5),
        ROW_WITH(6),  ROW_WITH(7),  ROW_WITH(8),  ROW_WITH(9), ROW_WITH(10), ROW_WITH(11),
        ROW_WITH(12), ROW_WITH(13), ROW_WITH(14), ROW_WITH(15)};
    const uint64_t is_other = (flood->row + flood->col + colour) % 2;
    const size_t frame = least_of(flood->col % TILE_SIDE / 2 + is_other * BLOCK_SIDE, BLOCK_SIDE);
    return board_load(&one_bit[frame][TILE_SIDE - tile_row_index(flood->row)]);
}

/* Makes the first pair of boards, and says if there is more. A white seed starts with no black
 * cells, so nothing branches on its colour. If there is more, it comes back by stepping to and fro.
 */
INLINE bool begin_flood(const breadth_grid *grid, tile_flood *flood) {
    const window open = open_cells_of_tile(grid, flood->row / TILE_SIDE, flood->col / TILE_SIDE);
    const board black = seed_if(BLACK, flood);
    const board white =
        board_or(open_neighbours(black, BLACK, open.of[WHITE], false), seed_if(WHITE, flood));
    window_store_packed(flood->open->words, open);
    window_store_packed(flood->within[0]->words, (window){{black, white}});
    flood->pairs = 1;
    return board_any(board_without(open_neighbours(white, WHITE, open.of[BLACK], false), black));
}

/* A round of each, from so many pairs. Lists those that may have more, and gives their number. */
INLINE size_t flood_side_by_side(tile_flood *const *floods, unsigned pairs,
                                 tile_flood **unfinished) {
    tile_flood *own[VISITS_AT_ONCE];
    board white[VISITS_AT_ONCE];
    EACH_VISIT (i, VISITS_AT_ONCE) {
        own[i] = floods[i];
        white[i] = board_load(&own[i]->within[pairs - 1][WHITE]);
    }
    size_t count = 0;
#pragma GCC unroll 8
    for (size_t pair = 0; pair < PAIRS_A_ROUND; pair++)
        EACH_VISIT (i, VISITS_AT_ONCE) {
            const board before = white[i];
            const board black =
                open_neighbours(before, WHITE, board_load(&own[i]->open[BLACK]), false);
            white[i] = open_neighbours(black, BLACK, board_load(&own[i]->open[WHITE]), false);
            window_store_packed((own[i]->within + pairs)[pair]->words, (window){{black, white[i]}});
            if (pair + 1 < PAIRS_A_ROUND) continue;
            own[i]->pairs = pairs + PAIRS_A_ROUND;
            unfinished[count] = own[i];
            count += board_any(board_without(white[i], before)) & (i == 0 || own[i] != own[i - 1]);
        }
    return count;
}

static void flood_tiles(const breadth_grid *grid, tile_flood *floods, size_t count) {
    tile_flood *unfinished[TILES_AT_ONCE + VISITS_AT_ONCE];
    size_t left = 0;
    for (size_t i = 0; i < count; i++) left += begin_flood(grid, unfinished[left] = &floods[i]);
    for (unsigned pairs = 1; left; pairs += PAIRS_A_ROUND) {
        const size_t before = left;
        /* The last flood is repeated to fill its group. */
        for (size_t i = 0; i + 1 < VISITS_AT_ONCE; i++)
            unfinished[before + i] = unfinished[before - 1];
        left = 0;
        for (size_t first = 0; first < before; first += VISITS_AT_ONCE)
            left += flood_side_by_side(unfinished + first, pairs, unfinished + left);
    }
    for (tile_flood *flood = floods; flood < floods + count; flood++) {
        const tile_board *whole = flood->within[flood->pairs - 1];
        flood->cells = (unsigned)board_sum_of_words(
            board_add_words(board_word_counts(board_load(&whole[BLACK])),
                            board_word_counts(board_load(&whole[WHITE]))));
        flood->reached = ports_of(whole);
    }
}

enum { PROBES_AT_ONCE = 4 };

/* Halves its way to the first board that has each cell. A search of fixed length is never
 * mispredicted, and several at once need not wait for their loads. */
INLINE void find_steps_side_by_side(tile_probe *probes, size_t count) {
    enum { USUAL_PAIRS = 64 };
    const uint16_t *rows[PROBES_AT_ONCE];
    size_t first[PROBES_AT_ONCE] = {0}, last[PROBES_AT_ONCE], all = 0;
    unsigned bits[PROBES_AT_ONCE];
#pragma GCC unroll 4
    for (size_t i = 0; i < PROBES_AT_ONCE; i++) {
        const tile_probe *own = &probes[least_of(i, count - 1)];
        rows[i] = &own->flood->within[0][(own->row + own->col) % 2].rows[tile_row_index(own->row)];
        bits[i] = own->col % TILE_SIDE / 2;
        all |= last[i] = own->flood->pairs - 1;
    }
    for (size_t leap = all < USUAL_PAIRS ? USUAL_PAIRS / 2 : TILE_CELLS / 2; leap > 0; leap /= 2) {
#pragma GCC unroll 4
        for (size_t i = 0; i < PROBES_AT_ONCE; i++) {
            const size_t row = rows[i][least_of(first[i] + leap - 1, last[i]) * 2 * TILE_SIDE];
            first[i] += ((row >> bits[i] & 1) - 1) & leap;
        }
    }
#pragma GCC unroll 4
    for (size_t i = 0; i < PROBES_AT_ONCE; i++) {
        tile_probe *own = &probes[least_of(i, count - 1)];
        own->steps = 2 * (uint32_t)first[i] + (own->row + own->col) % 2 -
                     (own->flood->row + own->flood->col) % 2;
    }
}

static void find_steps(tile_probe *probes, size_t count) {
    for (size_t first = 0; first < count; first += PROBES_AT_ONCE)
        find_steps_side_by_side(probes + first, count - first);
}

/* Those that a board has, and the one before it of that colour lacks. */
INLINE tile_cell *list_new_cells(board now, board before, colour colour, unsigned steps,
                                 tile_cell *cells) {
    tile_board fresh;
    board_store(&fresh, board_without(now, before));
    for (unsigned words = occupied_words(board_without(now, before)); words; words &= words - 1) {
        const unsigned word = (unsigned)__builtin_ctz(words), odd = word / 4;
        uint64_t set = fresh.words[word];
        do {
            const unsigned bit = (unsigned)__builtin_ctzll(set);
            *cells++ =
                (tile_cell){(uint8_t)(word % 4 * 8 + bit / BLOCK_SIDE * 2 + odd),
                            (uint8_t)(bit % BLOCK_SIDE * 2 + (odd ^ colour)), (uint16_t)steps};
        } while (set &= set - 1);
    }
    return cells;
}

static void list_tile_cells(const tile_flood *flood, tile_cell *cells) {
    const tile_cell *end = cells + flood->cells;
    const tile_board(*within)[2] = flood->within;
    board black = board_of_words(0), white = black;
    for (unsigned steps = -((flood->row + flood->col) % 2); cells < end; steps += 2, within++) {
        cells = list_new_cells(board_load(&(*within)[BLACK]), black, BLACK, steps, cells);
        cells = list_new_cells(board_load(&(*within)[WHITE]), white, WHITE, steps + 1, cells);
        black = board_load(&(*within)[BLACK]);
        white = board_load(&(*within)[WHITE]);
    }
}

#define TREE_KERNEL                                                                                \
    { survey_tiles, open_ports, flood_tiles, find_steps, list_tile_cells }

#endif
