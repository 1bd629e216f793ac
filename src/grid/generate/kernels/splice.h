/* The inner loop of Eller's algorithm. */
#ifndef BREADTH_GRID_GENERATE_KERNELS_SPLICE_H
#define BREADTH_GRID_GENERATE_KERNELS_SPLICE_H

#include "core/cpu.h"
#include "grid/generate/outlines.h"
#include "grid/generate/plan.h"

__attribute__((noinline, cold)) static void note_splice(outlines *outlines, uint64_t place,
                                                        size_t terminal, size_t other) {
    if (other < outlines->points) return;
    outlines->splices[outlines->splice_count++] = (splice){
        place, {(uint32_t)terminal - outlines->points, (uint32_t)other - outlines->points}};
}

static void splice_outlines(outlines *outlines, bool south, uint64_t *walls, size_t first_word,
                            size_t end_word, uint64_t row_place) {
    uint32_t *partners = outlines->partners;
    const size_t points = outlines->points;
    for (size_t i = first_word; i < end_word; i++) {
        /* The wall of bit b lies between points `first + b` and the next. */
        const size_t first = 64 * i + !south;
        uint64_t closed = 0;
        for (uint64_t rest = (south ? ~walls[i] >> 1 : walls[i]) & EAST_WALLS; rest;) {
            const size_t left = first + (size_t)__builtin_ctzll(rest);
            const size_t a = partners[left], b = partners[left + 1];
            const uint64_t with_wall = closed ^ rest;
            rest &= rest - 1;
            closed = b == left ? with_wall ^ rest : closed;
            partners[a] = (uint32_t)b;
            partners[b] = (uint32_t)a;
            const uint64_t pair = left * UINT64_C(0x100000001) + 1;
            memcpy(partners + left, &pair, sizeof pair);
            if (a >= points) note_splice(outlines, row_place + (south ? left + 1 : left - 1), a, b);
        }
        walls[i] ^= closed << south;
    }
}

#endif
