/* A window in registers. The including file has named its axes and its instruction set. */
#ifndef BREADTH_GRID_KERNELS_WINDOW_H
#define BREADTH_GRID_KERNELS_WINDOW_H

#include "grid/engine/kernel.h"

#ifdef KERNEL_AVX512
#include "grid/kernels/boards/board_512.h"
#else
#include "grid/kernels/boards/board_256.h"
#endif

enum {
    AXES = KERNEL_AXES,
    STRIDE_LEVELS = AXES == 3 ? 4 : 8,
    WINDOW_BOARDS = AXES == 3 ? 8 : 2,
    BOARD_WORDS = 8,
    WORDS_A_BLOCK = AXES == 3 ? 8 : 4,
    WORDS_A_WINDOW = WINDOW_BOARDS * BOARD_WORDS,
    /* Cells are placed by quarters of each axis: a bit for each, with three for the columns. */
    QUARTER_BITS = AXES == 3 ? 48 : 12
};

/* Either its blocks as they are stored, or the same cells by rows, in which form they move. */
typedef struct window {
    board of[WINDOW_BOARDS];
} window;

// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares the name
#define EACH_BOARD(i) _Pragma("GCC unroll 8") for (unsigned i = 0; (i) < WINDOW_BOARDS; (i)++)

// NOLINTNEXTLINE(bugprone-macro-parentheses): likewise
#define EACH_VISIT(i, count) _Pragma("GCC unroll 4") for (unsigned i = 0; (i) < (count); (i)++)

INLINE window either(window a, window b) {
    EACH_BOARD(i) a.of[i] = board_or(a.of[i], b.of[i]);
    return a;
}

INLINE window both(window a, window b) {
    EACH_BOARD(i) a.of[i] = board_and(a.of[i], b.of[i]);
    return a;
}

INLINE window without(window a, window b) {
    EACH_BOARD(i) a.of[i] = board_without(a.of[i], b.of[i]);
    return a;
}

INLINE bool window_any(window w) {
    board any = w.of[0];
    EACH_BOARD(i) any = board_or(any, w.of[i]);
    return board_any(any);
}

INLINE void window_store_packed(uint64_t *to, window w) {
    EACH_BOARD(i) board_store(to + (size_t)i * BOARD_WORDS, w.of[i]);
}

/* What a stride may be. The common kinds are compiled with all of this constant. */
typedef struct stride_kind {
    breadth_moves moves;
    colour colour; /* the frontier's, if each level has one and the stride has all of its levels */
    unsigned levels;
} stride_kind;

/* The bits of one word of a block that have a colour. */
INLINE uint64_t colour_bits(colour colour, unsigned word) {
    if (AXES == 2) return word / 2 == colour ? UINT64_MAX : 0;
    return word % 2 == colour ? 0xaa55aa55aa55aa55 : 0x55aa55aa55aa55aa;
}

INLINE uint64_t cells_in(uint64_t word) { return (uint64_t)__builtin_popcountll(word); }

#endif
