/* A layer as two vectors of 32 bytes. layer_512.h does the same in one register.
 *
 * A layer's 512 bits are one of three things:
 * - by rows: a window's cells of one colour, as 16 even rows and then 16 odd ones of 16 bits each;
 * - by columns: the same as they are stored, from the top left, bottom left, top right and bottom
 *   right blocks;
 * - two whole blocks side by side. */
#ifndef BREADTH_GRID_KERNELS_LAYER_256_H
#define BREADTH_GRID_KERNELS_LAYER_256_H

#include "grid/block.h"

#ifdef KERNEL_AVX2
#include "grid/kernels/vector_avx2.h"
#else
#include "grid/kernels/vector_portable.h"
#endif

/* Visits whose steps are interleaved, so that each need not wait for the one before. */
enum { VISITS_AT_ONCE = 2 };

typedef struct layer {
    vector first, second;
} layer;

INLINE layer layer_load_halves(const void *first, const void *second) {
    return (layer){vector_load(first), vector_load(second)};
}

INLINE void layer_store_halves(void *first, void *second, layer l) {
    vector_store(first, l.first);
    vector_store(second, l.second);
}

INLINE layer layer_load(const void *from) {
    return layer_load_halves(from, (const block *)from + 1);
}
INLINE void layer_store(void *to, layer l) { layer_store_halves(to, (block *)to + 1, l); }

INLINE layer layer_or(layer a, layer b) {
    return (layer){vector_or(a.first, b.first), vector_or(a.second, b.second)};
}

INLINE layer layer_and(layer a, layer b) {
    return (layer){vector_and(a.first, b.first), vector_and(a.second, b.second)};
}

INLINE layer layer_without(layer a, layer b) {
    return (layer){vector_without(a.first, b.first), vector_without(a.second, b.second)};
}

INLINE layer layer_xor(layer a, layer b) { return layer_without(layer_or(a, b), layer_and(a, b)); }

INLINE layer layer_any_of(layer a, layer b, layer c) { return layer_or(layer_or(a, b), c); }
INLINE layer layer_either_within(layer a, layer b, layer mask) {
    return layer_and(layer_or(a, b), mask);
}

INLINE bool layer_any(layer l) { return vector_any(vector_or(l.first, l.second)); }

INLINE layer columns_from_blocks(layer top, layer bottom, colour colour) {
    if (colour == BLACK)
        return (layer){first_halves(top.first, bottom.first),
                       first_halves(top.second, bottom.second)};
    return (layer){second_halves(top.first, bottom.first),
                   second_halves(top.second, bottom.second)};
}

INLINE layer rows_from_columns(layer l) {
    return (layer){first_words_zipped(l.first, l.second), second_words_zipped(l.first, l.second)};
}

INLINE layer rows_from_blocks(layer top, layer bottom, colour colour) {
    return rows_from_columns(columns_from_blocks(top, bottom, colour));
}

INLINE layer columns_from_rows(layer l) {
    return (layer){low_bytes(l.first, l.second), high_bytes(l.first, l.second)};
}

INLINE void blocks_from_rows(layer black, layer white, layer *top, layer *bottom) {
    black = columns_from_rows(black);
    white = columns_from_rows(white);
    *top =
        (layer){first_halves(black.first, white.first), first_halves(black.second, white.second)};
    *bottom =
        (layer){second_halves(black.first, white.first), second_halves(black.second, white.second)};
}

/* By rows: one colour of a patch, laid over each of the four blocks. */
INLINE layer rows_from_patch(const uint64_t *words) {
    const vector twice = vector_load_half_twice(words);
    return rows_from_columns((layer){twice, twice});
}

/* By rows: each row in the place of the one that shares its number when halved, and of its other
 * neighbour. */
INLINE layer rows_swapped(layer l) { return (layer){l.second, l.first}; }
INLINE layer rows_crossed(layer l) {
    return (layer){elements_up(l.second), elements_down(l.first)};
}

/* By rows: the bits of the even and of the odd rows moved by -1, 0 or 1. */
INLINE vector bits_moved(vector v, int by) { return by > 0 ? bits_up(v) : by ? bits_down(v) : v; }
INLINE layer rows_shifted(layer l, int even, int odd) {
    return (layer){bits_moved(l.first, even), bits_moved(l.second, odd)};
}

/* The same where no bit leaves its row. */
INLINE layer inner_rows_shifted(layer l, int even, int odd) { return rows_shifted(l, even, odd); }

/* By columns: a byte each for the window's first 8, middle 16 and last 8 columns, with a bit set
 * for each 32 bits of a column of blocks that has cells there. */
INLINE unsigned occupied_thirds(layer l) {
    const vector first = vector_of_words(WORD_HALVES(FIRST_HALF | SECOND_HALF, FIRST_HALF));
    const vector middle = vector_or(vector_without(l.first, first), vector_and(l.second, first));
    return vector_occupied_dwords(vector_and(l.first, first)) |
           vector_occupied_dwords(middle) << 8 |
           vector_occupied_dwords(vector_without(l.second, first)) << 16;
}

/* By rows: a bit for each that has cells. */
INLINE uint32_t occupied_rows(layer l) {
    const uint64_t low = 0x7fff7fff7fff7fff;
    uint64_t words[8];
    layer_store(words, l);
    uint32_t rows = 0;
    for (unsigned i = 0; i < 8; i++)
        rows |=
            (uint32_t)(((((words[i] & low) + low) | words[i]) & ~low) * 0x0000200040008001 >> 60)
            << 4 * i;
    return rows;
}

/* Of two blocks: bit 0 if the first has cells, and bit 1 if the second has. */
INLINE unsigned occupied_blocks(layer l) {
    return (unsigned)vector_any(l.first) | (unsigned)vector_any(l.second) << 1;
}

/* By columns: adds the cells of all four blocks to one colour of a patch. */
INLINE void add_to_patch(uint64_t *words, layer l) {
    vector_add_halves_to(words, vector_or(l.first, l.second));
}

#endif
