/* How cells move in a volume's window. flat/window.h says what each function means.
 *
 * By rows, the boards are the front half of the layers and then the back, in each the top half of
 * the rows and then the bottom, and in each the even layers and then the odd. A lane is one layer's
 * eight rows of 16 cells. So a move takes one instruction for each board, or none.
 *
 * An even layer and the next have opposite colours at each row and column. So where each level has
 * one colour, the two exchange half their cells: one board then has all the black cells of both and
 * the other the white, and a move works on half the boards. */
#ifndef BREADTH_GRID_KERNELS_VOLUME_WINDOW_H
#define BREADTH_GRID_KERNELS_VOLUME_WINDOW_H

#define KERNEL_AXES 3
#include "grid/kernels/window.h"

enum { VISITS_AT_ONCE = 1 };

/* The bits of a board's number. */
enum { ODD = 1, BOTTOM = 2, BACK = 4 };

INLINE uint64_t *view_part(block_view view, unsigned part) {
    return view_block(AXES, view, (point){part / 4, part / 2 % 2, part % 2});
}

INLINE window window_load(block_view view) {
    window w;
    EACH_BOARD(i) w.of[i] = board_load(view_part(view, i));
    return w;
}

INLINE void window_store(block_view view, window w) {
    EACH_BOARD(i) board_store(view_part(view, i), w.of[i]);
}

INLINE window by_rows(window stored) {
    window w;
    EACH_BOARD(i)
    w.of[i] = i & ODD ? board_second_words_zipped(stored.of[i - 1], stored.of[i])
                      : board_first_words_zipped(stored.of[i], stored.of[i + 1]);
    return w;
}

INLINE window as_stored(window rows) {
    window w;
    EACH_BOARD(i)
    w.of[i] = i & ODD ? board_high_bytes(rows.of[i - 1], rows.of[i])
                      : board_low_bytes(rows.of[i], rows.of[i + 1]);
    return w;
}

INLINE board black_in_even_layers(void) { return board_of_words(0xaaaa5555aaaa5555); }

INLINE window for_kind(window w, stride_kind kind) {
    if (kind.colour == BOTH_COLOURS) return w;
    window exchanged;
    EACH_BOARD(i) exchanged.of[i] = board_blend(black_in_even_layers(), w.of[i], w.of[i ^ ODD]);
    return exchanged;
}

/* In one half of the words, the bits that are given for the even and the odd ones. */
INLINE board board_of_pairs(uint64_t even, uint64_t odd, bool back_half) {
    const uint64_t front = back_half ? 0 : UINT64_MAX;
    const uint64_t words[] = {even & front,  odd & front,  even & front,  odd & front,
                              even & ~front, odd & ~front, even & ~front, odd & ~front};
    return board_load(words);
}

INLINE void store_folded_middle(uint64_t *to, window stored) {
    board folded = board_of_words(0);
    EACH_BOARD(i) {
        const uint64_t bits = middle_bits(AXES, i, i & BACK ? 0 : 4);
        folded = board_or(folded, board_and(stored.of[i], board_of_pairs(bits, bits, !(i & BACK))));
    }
    board_store(to, folded);
}

INLINE board middle_layers(window w, unsigned parity) {
    const board front = board_rows_from(w.of[parity], w.of[BOTTOM + parity], 4);
    const board back = board_rows_from(w.of[BACK + parity], w.of[BACK + BOTTOM + parity], 4);
    return board_bits_down(board_lanes_from(front, back, 2), 4);
}

INLINE void store_middle(uint64_t *to, window w) {
    board_store(to, board_low_bytes(middle_layers(w, 0), middle_layers(w, ODD)));
}

INLINE window in_middle(window w) {
    const uint64_t cols = 0x0ff00ff00ff00ff0;
    EACH_BOARD(i)
    w.of[i] = board_and(w.of[i],
                        board_of_pairs(i & BOTTOM ? cols : 0, i & BOTTOM ? 0 : cols, !(i & BACK)));
    return w;
}

INLINE window of_colour(window w, colour colour) {
    EACH_BOARD(i) if (colour != BOTH_COLOURS && (i & ODD) != colour) w.of[i] = board_of_words(0);
    return w;
}

/* Each half of the result is a quarter of the layers, laid over one another. */
INLINE board layers_merged(window w, unsigned half) {
    const board top = board_or(w.of[half], w.of[half + ODD]);
    const board bottom = board_or(w.of[half + BOTTOM], w.of[half + BOTTOM + ODD]);
    return board_or(board_even_lanes(top, bottom), board_odd_lanes(top, bottom));
}

/* Bit 16 c + 4 l + r is for third c of the columns, and quarters l and r of the layers and rows. */
INLINE uint64_t occupied_quarters(window w) {
    static const uint64_t thirds[] = {0x000f000f000f000f, 0x0ff00ff00ff00ff0, 0xf000f000f000f000};
    const board front = layers_merged(w, 0), back = layers_merged(w, BACK);
    uint64_t found = 0;
#pragma GCC unroll 3
    for (unsigned i = 0; i < 3; i++)
        found |= (uint64_t)(occupied_words(board_and(front, board_of_words(thirds[i]))) |
                            occupied_words(board_and(back, board_of_words(thirds[i]))) << 8)
                 << 16 * i;
    return found;
}

INLINE board board_moved(const window *w, unsigned i, unsigned move) {
    const board none = board_of_words(0), own = w->of[i];
    const board beside = w->of[i ^ BOTTOM], paired = w->of[i ^ ODD], beyond = w->of[i ^ ODD ^ BACK];
    switch (move) {
    case MOVE_DOWN: return board_rows_from(i & BOTTOM ? beside : none, own, 7);
    case MOVE_UP: return board_rows_from(own, i & BOTTOM ? none : beside, 1);
    case MOVE_RIGHT: return board_bits_up(own);
    case MOVE_LEFT: return board_bits_down(own, 1);
    case MOVE_BACK: return i & ODD ? paired : board_lanes_from(i & BACK ? beyond : none, paired, 3);
    default: return i & ODD ? board_lanes_from(paired, i & BACK ? none : beyond, 1) : paired;
    }
}

INLINE window moved(window w, unsigned move) {
    window result;
    EACH_BOARD(i) result.of[i] = board_moved(&w, i, move);
    return result;
}

/* The cells of `onto`, and those of `w` moved either way along an axis. */
INLINE window with_moves(window onto, window w, unsigned move) {
    EACH_BOARD(i)
    onto.of[i] = board_any_of(onto.of[i], board_moved(&w, i, move), board_moved(&w, i, move ^ 1));
    return onto;
}

INLINE window stretched(window w, unsigned move) { return either(w, moved(w, move)); }
INLINE window paired_with(window w, unsigned move) { return both(w, moved(w, move)); }

/* A move that cuts no corner stays within a box that is all open, of two cells along some axes.
 * Such boxes are found by their last corners, and then filled. This does those with the given rows
 * and layers, of one column or two. */
INLINE window within_open_boxes(window touching, window open) {
    const window wide = both(stretched(touching, MOVE_RIGHT), paired_with(open, MOVE_RIGHT));
    return either(both(touching, open), stretched(wide, MOVE_LEFT));
}

INLINE window within_open_rows(window touching, window open) {
    const window tall =
        within_open_boxes(stretched(touching, MOVE_DOWN), paired_with(open, MOVE_DOWN));
    return either(within_open_boxes(touching, open), stretched(tall, MOVE_UP));
}

/* For a board of one colour. One of a cell's neighbours in other layers has its own bit. The other
 * is in the lane before if its layer is even, and else in the lane after. */
INLINE board open_neighbours(const window *at, unsigned i, board open) {
    const unsigned from = i ^ ODD;
    const board none = board_of_words(0), own = at->of[from], beyond = at->of[from ^ BACK];
    const board before = board_lanes_from(i & BACK ? beyond : none, own, 3);
    const board after = board_lanes_from(own, i & BACK ? none : beyond, 1);
    const board across = board_any_of(board_bits_up(own), board_bits_down(own, 1), own);
    return board_either_within(
        board_any_of(board_moved(at, from, MOVE_DOWN), board_moved(at, from, MOVE_UP), across),
        board_blend(black_in_even_layers(), i & ODD ? after : before, i & ODD ? before : after),
        open);
}

INLINE window grown(window at, window open, window allowed, stride_kind kind, unsigned step,
                    bool inner) {
    (void)inner;
    if (kind.colour != BOTH_COLOURS) {
        EACH_BOARD(i)
        if ((i & ODD) != (kind.colour + step) % 2)
            at.of[i] = open_neighbours(&at, i, allowed.of[i]);
        return at;
    }
    const window row = with_moves(at, at, MOVE_RIGHT);
    window near;
    if (kind.moves == BREADTH_MOVES_STRAIGHT) {
        near = with_moves(with_moves(row, at, MOVE_DOWN), at, MOVE_BACK);
    } else if (kind.moves == BREADTH_MOVES_DIAGONAL) {
        const window deep =
            within_open_rows(stretched(at, MOVE_BACK), paired_with(open, MOVE_BACK));
        near = either(within_open_rows(at, open), stretched(deep, MOVE_FRONT));
    } else {
        const window square = with_moves(row, row, MOVE_DOWN);
        const bool corners = kind.moves == BREADTH_MOVES_DIAGONAL_CUT;
        near = with_moves(square, corners ? square : with_moves(row, at, MOVE_DOWN), MOVE_BACK);
    }
    return both(near, allowed);
}

#endif
