/* The inner loop of Eller's algorithm. */
#ifndef BREADTH_GRID_GENERATE_KERNELS_SPLICE_H
#define BREADTH_GRID_GENERATE_KERNELS_SPLICE_H

#include "core/cpu.h"
#include "grid/generate/outlines.h"
#include "grid/generate/plan.h"

/* Nearly half of all splices can be decided by bit operations. Take one whose points were partners
 * before the pending half row. If no pending splice is beside it, it closes an outline. If just one
 * is, the two only put a kink in an outline, and neither need be made; but an outline closes at its
 * last splice, so a kink must not be what comes last. Bits at the ends of a word are left alone. */
INLINE uint64_t cancel_splices(uint64_t *paired, uint64_t *pending, uint64_t *row, uint64_t which) {
    const uint64_t next = *row & which, repeated = next & *paired;
    const uint64_t to_left = *pending << 1, to_right = *pending >> 1;
    const uint64_t closing = repeated & ~to_left & ~to_right;
    const uint64_t kinks_right = repeated & to_right & ~to_left;
    const uint64_t kinks_left = repeated & to_left & ~to_right & ~(next << 2);
    const uint64_t due = *pending & ~(kinks_right << 1 | kinks_left >> 1);
    *paired = (due | (*paired & ~(due << 1 | due >> 1))) & (UINT64_MAX >> 3 << 2);
    *pending = next & ~(closing | kinks_right | kinks_left);
    *row ^= closing;
    return due;
}

static void splice_outlines(outlines *outlines, half_row last, half_row next, size_t first_word,
                            size_t end_word) {
    uint32_t *partners = outlines->partners;
    const uint32_t points = outlines->points;
    for (size_t i = first_word; i < end_word; i++) {
        uint64_t due =
            cancel_splices(&outlines->paired[i], &outlines->pending[i], &next.bits[i], next.which);
        uint64_t closed = 0;
        while (due) {
            const size_t left = 64 * i + (size_t)__builtin_ctzll(due);
            const uint32_t a = partners[left], b = partners[left + 1];
            const uint64_t pair = (left << 32) + left + 1, closed_and_due = closed ^ due;
            due &= due - 1;
            closed = b == left ? closed_and_due ^ due : closed;
            partners[a] = b;
            partners[b] = a;
            memcpy(partners + left, &pair, sizeof pair);
            if (__builtin_expect((a < b ? a : b) >= points, 0))
                outlines->splices[outlines->splice_count++] =
                    (splice){last.place + (left ^ 1), {a - points, b - points}};
        }
        last.bits[i] ^= closed;
    }
}

#endif
