/* A window of 32 x 32 cells in two layers, and how cells move in it. */
#ifndef BREADTH_GRID_KERNELS_WINDOW_H
#define BREADTH_GRID_KERNELS_WINDOW_H

#include "grid/kernel.h"

#ifdef KERNEL_AVX512
#include "grid/kernels/layer_512.h"
#else
#include "grid/kernels/layer_256.h"
#endif

/* By rows, for each colour. */
typedef struct window {
    layer of[2];
} window;

/* The same cells as they are stored. */
typedef struct window_blocks {
    layer top, bottom;
} window_blocks;

INLINE window_blocks blocks_load(const block *first, size_t across, size_t down) {
    if (across == 1) return (window_blocks){layer_load(first), layer_load(first + down)};
    return (window_blocks){layer_load_halves(first, first + across),
                           layer_load_halves(first + down, first + down + across)};
}

INLINE void blocks_store(block to[WINDOW_BLOCKS], window_blocks blocks) {
    layer_store(to, blocks.top);
    layer_store(to + 2, blocks.bottom);
}

INLINE window window_of(window_blocks b) {
    return (window){
        {rows_from_blocks(b.top, b.bottom, BLACK), rows_from_blocks(b.top, b.bottom, WHITE)}};
}

INLINE window_blocks blocks_of(window w) {
    window_blocks blocks;
    blocks_from_rows(w.of[BLACK], w.of[WHITE], &blocks.top, &blocks.bottom);
    return blocks;
}

INLINE window either(window a, window b) {
    return (window){{layer_or(a.of[BLACK], b.of[BLACK]), layer_or(a.of[WHITE], b.of[WHITE])}};
}

INLINE window both(window a, window b) {
    return (window){{layer_and(a.of[BLACK], b.of[BLACK]), layer_and(a.of[WHITE], b.of[WHITE])}};
}

/* The cells of the other colour that are next to these: the heart of the search. Of each cell's
 * four neighbours, the two above and below and one beside it have its own bit in their rows. */
INLINE layer neighbours(layer from, colour colour) {
    const layer beside = colour == BLACK ? rows_shifted(from, -1, 1) : rows_shifted(from, 1, -1);
    return layer_or(layer_or(layer_or(from, rows_swapped(from)), beside), rows_crossed(from));
}

/* The same for cells that are not in the window's first or last column, as in a visit. */
INLINE layer open_neighbours(layer from, colour colour, layer open) {
    const layer beside =
        colour == BLACK ? inner_rows_shifted(from, -1, 1) : inner_rows_shifted(from, 1, -1);
    return layer_either_within(layer_any_of(from, rows_swapped(from), beside), rows_crossed(from),
                               open);
}

INLINE window moved_east(window w) {
    return (window){{rows_shifted(w.of[WHITE], 1, 0), rows_shifted(w.of[BLACK], 0, 1)}};
}

INLINE window moved_west(window w) {
    return (window){{rows_shifted(w.of[WHITE], 0, -1), rows_shifted(w.of[BLACK], -1, 0)}};
}

INLINE window moved_up_or_down(window w) {
    return (window){{layer_or(rows_swapped(w.of[WHITE]), rows_crossed(w.of[WHITE])),
                     layer_or(rows_swapped(w.of[BLACK]), rows_crossed(w.of[BLACK]))}};
}

/* These cells, and those that are `allowed` and one move from them. */
INLINE window grown(window at, window open, window allowed, breadth_moves moves) {
    window near;
    if (moves == BREADTH_MOVES_STRAIGHT) {
        near = (window){{neighbours(at.of[WHITE], WHITE), neighbours(at.of[BLACK], BLACK)}};
    } else if (moves == BREADTH_MOVES_DIAGONAL_CUT) {
        window row = either(at, either(moved_east(at), moved_west(at)));
        near = either(row, moved_up_or_down(row));
    } else {
        /* A diagonal move must be possible both ways round the corner. */
        window upright = both(moved_up_or_down(at), open);
        window east = both(moved_east(at), open), west = both(moved_west(at), open);
        near = either(upright, either(east, west));
        near = either(near, both(moved_east(upright), moved_up_or_down(east)));
        near = either(near, both(moved_west(upright), moved_up_or_down(west)));
    }
    return either(at, both(near, allowed));
}

INLINE uint64_t cells_in(uint64_t word) { return (uint64_t)__builtin_popcountll(word); }

#endif
