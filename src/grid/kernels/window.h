/* A window of 32 x 32 cells in vector registers of VECTOR_BYTES bytes: 16, 32 or 64.
 *
 * A row is a 32-bit lane. The even rows make one sheet and the odd rows another, each in the order
 * 0 4 8 .. 28, 2 6 10 .. 30 (plus one for the odd sheet). Most rows then find their neighbours in
 * the same lane of another register, and a step needs only two lane rotations. Rotation joins the
 * top row to the bottom one, which is harmless: a flood reaches them on its last step at best. */
#ifndef BREADTH_GRID_WINDOW_H
#define BREADTH_GRID_WINDOW_H

#include "grid/block.h"

#ifdef __AVX2__
#include <immintrin.h>
#endif

#define INLINE static inline __attribute__((always_inline))

#if defined(__clang__) || __GNUC__ >= 12
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (lanes){__VA_ARGS__})
#endif

typedef uint32_t lanes __attribute__((vector_size(VECTOR_BYTES)));

enum { SHEET_PARTS = 64 / VECTOR_BYTES };

typedef struct sheet {
    lanes part[SHEET_PARTS];
} sheet;

typedef struct window {
    sheet even, odd;
} window;

typedef struct quad {
    square part[WINDOW_BLOCKS];
} quad;

INLINE square square_load(const block *from) { return *(const loose_square *)from; }
INLINE void square_store(block *to, square cells) { *(loose_square *)to = cells; }

/* For each width: two blocks stacked into a sheet and back, the rows above the even rows (given the
 * odd ones), the rows below the odd rows (given the even ones), and a sheet's halves united. */
#if VECTOR_BYTES == 16

typedef union halves {
    square whole;
    lanes half[2];
} halves;

INLINE sheet stack(square top, square bottom) {
    halves t = {top}, b = {bottom};
    return (sheet){{t.half[0], b.half[0], t.half[1], b.half[1]}};
}
INLINE square top_of(sheet s) { return (halves){.half = {s.part[0], s.part[2]}}.whole; }
INLINE square bottom_of(sheet s) { return (halves){.half = {s.part[1], s.part[3]}}.whole; }

/* Lanes 3 to 6 and 1 to 4 of a and b together, in two steps that SSE2 has instructions for. */
INLINE lanes from_lane_3(lanes a, lanes b) {
    return SHUFFLE(SHUFFLE(a, b, 3, 3, 4, 4), b, 0, 2, 5, 6);
}
INLINE lanes from_lane_1(lanes a, lanes b) {
    return SHUFFLE(a, SHUFFLE(a, b, 3, 3, 4, 4), 1, 2, 4, 6);
}
INLINE sheet rows_above(sheet odd) {
    const lanes *p = odd.part;
    return (sheet){{from_lane_3(p[3], p[2]), from_lane_3(p[2], p[3]), p[0], p[1]}};
}
INLINE sheet rows_below(sheet even) {
    const lanes *p = even.part;
    return (sheet){{p[2], p[3], from_lane_1(p[0], p[1]), from_lane_1(p[1], p[0])}};
}
INLINE square united(sheet s) {
    return (halves){.half = {s.part[0] | s.part[2], s.part[1] | s.part[3]}}.whole;
}

#elif VECTOR_BYTES == 32

INLINE lanes low_halves(lanes a, lanes b) { return SHUFFLE(a, b, 0, 1, 2, 3, 8, 9, 10, 11); }
INLINE lanes high_halves(lanes a, lanes b) { return SHUFFLE(a, b, 4, 5, 6, 7, 12, 13, 14, 15); }
INLINE sheet stack(square top, square bottom) {
    return (sheet){{low_halves(top, bottom), high_halves(top, bottom)}};
}
INLINE square top_of(sheet s) { return low_halves(s.part[0], s.part[1]); }
INLINE square bottom_of(sheet s) { return high_halves(s.part[0], s.part[1]); }

/* Two quick shuffles, since AMD's single one takes twice as long and each step waits for it. */
INLINE lanes halves_swapped(lanes a) {
    lanes swapped = SHUFFLE(a, a, 4, 5, 6, 7, 0, 1, 2, 3);
    __asm__("" : "+x"(swapped)); /* or the compiler would fuse them again */
    return swapped;
}
INLINE sheet rows_above(sheet odd) {
    lanes a = odd.part[1];
    return (sheet){{SHUFFLE(halves_swapped(a), a, 3, 8, 9, 10, 7, 12, 13, 14), odd.part[0]}};
}
INLINE sheet rows_below(sheet even) {
    lanes a = even.part[0];
    return (sheet){{even.part[1], SHUFFLE(a, halves_swapped(a), 1, 2, 3, 8, 5, 6, 7, 12)}};
}
INLINE square united(sheet s) { return s.part[0] | s.part[1]; }

#else

#define PICK(s, ...) SHUFFLE((s).part[0], (s).part[0], __VA_ARGS__)

INLINE sheet stack(square top, square bottom) {
    return (sheet){{SHUFFLE(top, bottom, 0, 1, 2, 3, 8, 9, 10, 11, 4, 5, 6, 7, 12, 13, 14, 15)}};
}
INLINE square top_of(sheet s) { return PICK(s, 0, 1, 2, 3, 8, 9, 10, 11); }
INLINE square bottom_of(sheet s) { return PICK(s, 4, 5, 6, 7, 12, 13, 14, 15); }
INLINE sheet rows_above(sheet odd) {
    return (sheet){{PICK(odd, 15, 8, 9, 10, 11, 12, 13, 14, 0, 1, 2, 3, 4, 5, 6, 7)}};
}
INLINE sheet rows_below(sheet even) {
    return (sheet){{PICK(even, 8, 9, 10, 11, 12, 13, 14, 15, 1, 2, 3, 4, 5, 6, 7, 0)}};
}
INLINE square united(sheet s) {
    return PICK(s, 0, 1, 2, 3, 4, 5, 6, 7) | PICK(s, 8, 9, 10, 11, 12, 13, 14, 15);
}

#endif

/* The low 16 bits of each lane from one vector, and the high 16 from another. */
INLINE lanes spliced(lanes low, lanes high) {
#if VECTOR_BYTES == 32
    return (lanes)_mm256_blend_epi16((__m256i)low, (__m256i)high, 0xaa);
#else
    return (low & UINT16_MAX) | (high & ~(uint32_t)UINT16_MAX);
#endif
}

/* Trades the high 16 bits of each lane of one sheet for the low 16 of the other. It turns a left
 * and a right stack of blocks into even and odd rows, and back. */
INLINE window interleave(sheet a, sheet b) {
    window out;
    for (int i = 0; i < SHEET_PARTS; i++) {
        out.even.part[i] = spliced(a.part[i], b.part[i] << 16);
        out.odd.part[i] = spliced(a.part[i] >> 16, b.part[i]);
    }
    return out;
}

INLINE window window_of(quad q) {
    return interleave(stack(q.part[0], q.part[2]), stack(q.part[1], q.part[3]));
}

INLINE quad quad_of(window w) {
    window sides = interleave(w.even, w.odd);
    return (quad){
        {top_of(sides.even), top_of(sides.odd), bottom_of(sides.even), bottom_of(sides.odd)}};
}

#define EACH_LANE(name, expression)                                                                \
    INLINE window name(window left, window right) {                                                \
        for (int i = 0; i < SHEET_PARTS; i++) {                                                    \
            lanes a = left.even.part[i], b = right.even.part[i];                                   \
            left.even.part[i] = (expression);                                                      \
            a = left.odd.part[i], b = right.odd.part[i];                                           \
            left.odd.part[i] = (expression);                                                       \
        }                                                                                          \
        return left;                                                                               \
    }

EACH_LANE(either, a | b)
EACH_LANE(both, (a & b))
EACH_LANE(without, a & ~b)
EACH_LANE(moved_east_into, (a + a) & b)
EACH_LANE(moved_west_into, a >> 1 & b)
EACH_LANE(moved_sideways_or, (a + a) | a >> 1 | b)

INLINE window swapped(window w) { return (window){w.odd, w.even}; }
INLINE window rotated(window w) { return (window){rows_above(w.odd), rows_below(w.even)}; }
INLINE window moved_up_or_down(window w) { return either(swapped(w), rotated(w)); }

/* Bit 4 r + c is set if there are cells in rows 4 r to 4 r + 3 and columns 8 c to 8 c + 7. */
INLINE uint32_t occupancy(window w) {
    square any = united(either(w, swapped(w)).even);
#if defined(__AVX2__)
    return ~(uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8((__m256i)any, _mm256_setzero_si256()));
#else
    uint64_t words[BLOCK_WORDS];
    uint32_t found = 0;
    memcpy(words, &any, sizeof words);
    for (int i = 0; i < BLOCK_WORDS; i++) {
        /* Sets the top bit of each byte that has any, then gathers those with a multiplication. */
        const uint64_t low = UINT64_C(0x7f7f7f7f7f7f7f7f);
        uint64_t tops = (((words[i] & low) + low) | words[i]) & ~low;
        found |= (uint32_t)(tops * UINT64_C(0x0002040810204081) >> 56) << 8 * i;
    }
    return found;
#endif
}

#endif
