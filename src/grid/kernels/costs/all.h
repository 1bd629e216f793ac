/* Every kernel for sums of costs, for the instruction set that the including file names. */
#ifndef BREADTH_GRID_KERNELS_COSTS_ALL_H
#define BREADTH_GRID_KERNELS_COSTS_ALL_H

#include "grid/kernels/costs/sweep.h"

static void lay_out(double *sums, const uint64_t *open, size_t count) {
    size_t i = 0;
    for (; i + LANES <= count; i += LANES)
        lanes_store(sums + i, lanes_choose(mask_of_bits((unsigned)(open[i / 64] >> i % 64)),
                                           lanes_of(INFINITY), lanes_of(NAN)));
    for (; i < count; i++) sums[i] = line_has(open, i) ? INFINITY : NAN;
}

static void settle(double *sums, size_t count, double limit, sum_tally *tally) {
    const lanes beyond = lanes_of(nextafter(limit, INFINITY));
    lanes negated = lanes_of(-tally->greatest);
    uint64_t reached = 0;
    size_t i = 0;
    for (; i + LANES <= count; i += LANES) {
        const lanes some = lanes_load(sums + i);
        const lane_mask within = lanes_less(some, beyond);
        const unsigned bits = mask_bits(within);
        reached += LANES == 2 ? bits - bits / 2 : (unsigned)__builtin_popcount(bits);
        negated = lanes_lower_where(within, -some, negated);
        if (bits != (1U << LANES) - 1)
            lanes_store(sums + i, lanes_choose(within, some, lanes_of(INFINITY)));
    }
    tally->reached += reached;
    for (unsigned lane = 0; lane < LANES; lane++)
        tally->greatest = higher_of(-negated[lane], tally->greatest);
    for (; i < count; i++)
        if (sums[i] <= limit)
            *tally = (sum_tally){tally->reached + 1, higher_of(sums[i], tally->greatest)};
        else
            sums[i] = INFINITY;
}

#define COST_KERNEL                                                                                \
    { LANES, relax, lay_out, settle }

#endif
