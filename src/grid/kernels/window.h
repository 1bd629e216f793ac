/* A window of 32 x 32 cells in four sheets, and how cells move in it. */
#ifndef BREADTH_GRID_KERNELS_WINDOW_H
#define BREADTH_GRID_KERNELS_WINDOW_H

#include "grid/block.h"

#ifdef KERNEL_USES_AVX2
#include "grid/kernels/sheet_avx2.h"
#else
#include "grid/kernels/sheet_portable.h"
#endif

/* The cells of one colour, with a 16-bit lane for each row. */
typedef struct shade {
    sheet even, odd;
} shade;

typedef struct window {
    shade of[2];
} window;

/* The same cells on their way to or from blocks: each has half of a top and of a bottom block. */
typedef struct stacks {
    sheet left, right;
} stacks;

/* A window's blocks, as they are stored. */
typedef struct quad {
    sheet part[WINDOW_BLOCKS];
} quad;

INLINE stacks stacks_in(quad q, colour colour) {
    if (colour == BLACK)
        return (stacks){first_halves(q.part[0], q.part[2]), first_halves(q.part[1], q.part[3])};
    return (stacks){second_halves(q.part[0], q.part[2]), second_halves(q.part[1], q.part[3])};
}

INLINE shade shade_of(stacks s) {
    return (shade){first_words_zipped(s.left, s.right), second_words_zipped(s.left, s.right)};
}

INLINE stacks stacks_of(shade s) {
    return (stacks){low_bytes(s.even, s.odd), high_bytes(s.even, s.odd)};
}

INLINE window window_of(quad q) {
    return (window){{shade_of(stacks_in(q, BLACK)), shade_of(stacks_in(q, WHITE))}};
}

INLINE quad quad_of(window w) {
    stacks black = stacks_of(w.of[BLACK]), white = stacks_of(w.of[WHITE]);
    return (quad){{first_halves(black.left, white.left), first_halves(black.right, white.right),
                   second_halves(black.left, white.left), second_halves(black.right, white.right)}};
}

INLINE shade shade_or(shade a, shade b) {
    return (shade){sheet_or(a.even, b.even), sheet_or(a.odd, b.odd)};
}

INLINE shade shade_and(shade a, shade b) {
    return (shade){sheet_and(a.even, b.even), sheet_and(a.odd, b.odd)};
}

INLINE window either(window a, window b) {
    return (window){{shade_or(a.of[BLACK], b.of[BLACK]), shade_or(a.of[WHITE], b.of[WHITE])}};
}

INLINE window both(window a, window b) {
    return (window){{shade_and(a.of[BLACK], b.of[BLACK]), shade_and(a.of[WHITE], b.of[WHITE])}};
}

/* The cells of the other colour that are next to these: the heart of the search. Of each cell's
 * four neighbours, two have its own bit, in its own sheet and in the other. */
INLINE shade neighbours(shade from, colour colour) {
    sheet same_bit = sheet_or(from.even, from.odd);
    sheet even = colour == BLACK ? bits_down(from.even) : bits_up(from.even);
    sheet odd = colour == BLACK ? bits_up(from.odd) : bits_down(from.odd);
    return (shade){sheet_or(sheet_or(same_bit, even), lanes_up(from.odd)),
                   sheet_or(sheet_or(same_bit, odd), lanes_down(from.even))};
}

INLINE window moved_east(window w) {
    shade black = w.of[BLACK], white = w.of[WHITE];
    return (window){{{bits_up(white.even), white.odd}, {black.even, bits_up(black.odd)}}};
}

INLINE window moved_west(window w) {
    shade black = w.of[BLACK], white = w.of[WHITE];
    return (window){{{white.even, bits_down(white.odd)}, {bits_down(black.even), black.odd}}};
}

INLINE shade shade_moved_up_or_down(shade s) {
    return (shade){sheet_or(s.odd, lanes_up(s.odd)), sheet_or(s.even, lanes_down(s.even))};
}

INLINE window moved_up_or_down(window w) {
    return (window){{shade_moved_up_or_down(w.of[WHITE]), shade_moved_up_or_down(w.of[BLACK])}};
}

typedef struct ground {
    window open, free; /* free: open and not marked */
} ground;

/* The cells that are at most one move from these. */
INLINE window grown(window at, const ground *ground, breadth_moves moves) {
    window near;
    if (moves == BREADTH_MOVES_STRAIGHT) {
        near = (window){{neighbours(at.of[WHITE], WHITE), neighbours(at.of[BLACK], BLACK)}};
    } else if (moves == BREADTH_MOVES_DIAGONAL_CUT) {
        window row = either(at, either(moved_east(at), moved_west(at)));
        near = either(row, moved_up_or_down(row));
    } else {
        /* A diagonal move must be possible both ways round the corner. */
        window open = ground->open, upright = both(moved_up_or_down(at), open);
        window east = both(moved_east(at), open), west = both(moved_west(at), open);
        near = either(upright, either(east, west));
        near = either(near, both(moved_east(upright), moved_up_or_down(east)));
        near = either(near, both(moved_west(upright), moved_up_or_down(west)));
    }
    return either(at, both(near, ground->free));
}

/* Where each level has one colour: the cells within one more step of the other colour, given those
 * of this. Cells of earlier levels come back by stepping to and fro, but for seeds that cannot. */
INLINE shade stepped(shade at, colour colour, const ground *ground) {
    return shade_and(neighbours(at, colour), ground->free.of[!colour]);
}

#endif
