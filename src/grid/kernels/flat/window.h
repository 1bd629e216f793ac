/* How cells move in a flat window. By rows, it is a board for each colour. */
#ifndef BREADTH_GRID_KERNELS_FLAT_WINDOW_H
#define BREADTH_GRID_KERNELS_FLAT_WINDOW_H

#define KERNEL_AXES 2
#include "grid/kernels/window.h"

/* Visits whose steps are interleaved, so that each need not wait for the one before. */
enum { VISITS_AT_ONCE = BOARDS_IN_REGISTERS >= 32 ? 4 : 2 };

INLINE window window_load(block_view view) {
    const uint64_t *top = view.words, *bottom = top + view.down;
    if (__builtin_constant_p(view.across) && view.across == WORDS_A_BLOCK)
        return (window){{board_load(top), board_load(bottom)}};
    return (window){{board_load_halves(top, top + view.across),
                     board_load_halves(bottom, bottom + view.across)}};
}

INLINE void window_store(block_view view, window w) {
    uint64_t *top = view.words, *bottom = top + view.down;
    board_store_halves(top, top + view.across, w.of[0]);
    board_store_halves(bottom, bottom + view.across, w.of[1]);
}

INLINE window by_rows(window stored) {
    return (window){{rows_from_blocks(stored.of[0], stored.of[1], BLACK),
                     rows_from_blocks(stored.of[0], stored.of[1], WHITE)}};
}

INLINE window as_stored(window rows) {
    window stored;
    blocks_from_rows(rows.of[BLACK], rows.of[WHITE], &stored.of[0], &stored.of[1]);
    return stored;
}

/* Between rows and the form in which this kind of stride moves cells, either way. */
INLINE window for_kind(window w, stride_kind kind) {
    (void)kind;
    return w;
}

/* Stores the middle of a stored window as one block, with each quarter where it already is. */
INLINE void store_folded_middle(uint64_t *to, window stored) {
    const uint64_t left = 0xf0f0f0f0, right = 0x0f0f0f0f;
    static const uint64_t top[] = {left << 32,  left << 32,  left << 32,  left << 32,
                                   right << 32, right << 32, right << 32, right << 32};
    static const uint64_t bottom[] = {left, left, left, left, right, right, right, right};
    board_store_folded(to, board_or(board_and(stored.of[0], board_load(top)),
                                    board_and(stored.of[1], board_load(bottom))));
}

/* The rest take windows by rows. This stores the middle as an ordinary block. */
INLINE void store_middle(uint64_t *to, window w) {
    block_from_middle_rows(to, w.of[BLACK], w.of[WHITE]);
}

INLINE window in_middle(window w) {
    static const uint64_t middle[] = {0, 0x0ff00ff00ff00ff0, 0x0ff00ff00ff00ff0, 0, //
                                      0, 0x0ff00ff00ff00ff0, 0x0ff00ff00ff00ff0, 0};
    return both(w, (window){{board_load(middle), board_load(middle)}});
}

INLINE window of_colour(window w, colour colour) {
    if (colour != BOTH_COLOURS) w.of[!colour] = board_of_words(0);
    return w;
}

/* Bit 4 c + r is set if there are cells in third c of the columns and quarter r of the rows. The
 * thirds are the middle and the margins beside it. */
INLINE uint64_t occupied_quarters(window w) {
    const board any = board_or(w.of[BLACK], w.of[WHITE]);
    const unsigned left = occupied_words(board_and(any, board_of_words(0x000f000f000f000f))),
                   middle = occupied_words(board_and(any, board_of_words(0x0ff00ff00ff00ff0))),
                   right = occupied_words(board_and(any, board_of_words(0xf000f000f000f000)));
    const unsigned outer = left | right << 8;
    return ((outer | outer >> 4) & 0xf0f) | ((middle | middle << 4) & 0xf0);
}

/* The open cells of the other colour that are next to these: the heart of the search. Of each
 * cell's four neighbours, the two above and below and one beside it have its own bit in their rows.
 * `inner` promises that none is in the window's first or last column. */
INLINE board open_neighbours(board from, colour colour, board open, bool inner) {
    const int even = colour == BLACK ? -1 : 1;
    const board beside =
        inner ? inner_rows_shifted(from, even, -even) : rows_shifted(from, even, -even);
    return board_either_within(board_any_of(from, rows_swapped(from), beside), rows_crossed(from),
                               open);
}

INLINE window moved_right(window w) {
    return (window){{rows_shifted(w.of[WHITE], 1, 0), rows_shifted(w.of[BLACK], 0, 1)}};
}

INLINE window moved_left(window w) {
    return (window){{rows_shifted(w.of[WHITE], 0, -1), rows_shifted(w.of[BLACK], -1, 0)}};
}

INLINE window moved_up_or_down(window w) {
    return (window){{board_or(rows_swapped(w.of[WHITE]), rows_crossed(w.of[WHITE])),
                     board_or(rows_swapped(w.of[BLACK]), rows_crossed(w.of[BLACK]))}};
}

/* These cells, and those that are `allowed` and one move from them: the stride's move number
 * `step`, from 0. With one colour to a level, only its board changes. Cells of earlier levels come
 * back to that by stepping to and fro, but for seeds that have nowhere to step. */
INLINE window grown(window at, window open, window allowed, stride_kind kind, unsigned step,
                    bool inner) {
    window near;
    if (kind.colour != BOTH_COLOURS) {
        const colour from = (kind.colour + step) % 2;
        at.of[!from] = open_neighbours(at.of[from], from, allowed.of[!from], inner);
        return at;
    }
    if (kind.moves == BREADTH_MOVES_STRAIGHT)
        return either(at,
                      (window){{open_neighbours(at.of[WHITE], WHITE, allowed.of[BLACK], inner),
                                open_neighbours(at.of[BLACK], BLACK, allowed.of[WHITE], inner)}});
    if (kind.moves == BREADTH_MOVES_DIAGONAL) {
        /* A diagonal move must be possible both ways round the corner. */
        const window upright = both(moved_up_or_down(at), open);
        const window right = both(moved_right(at), open), left = both(moved_left(at), open);
        near = either(upright, either(right, left));
        near = either(near, both(moved_right(upright), moved_up_or_down(right)));
        near = either(near, both(moved_left(upright), moved_up_or_down(left)));
    } else {
        const window row = either(at, either(moved_right(at), moved_left(at)));
        near = either(row, moved_up_or_down(row));
    }
    return either(at, both(near, allowed));
}

#endif
