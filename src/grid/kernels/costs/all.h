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

INLINE lanes costs_from(const metric *metric, size_t first) {
    const cost_values *costs = &metric->costs;
    if (metric->charging == BY_LENGTH) return lanes_of(1);
    return costs->bytes_each == sizeof(float)
               ? lanes_load_floats((const float *)costs->items + first)
               : lanes_load((const double *)costs->items + first);
}

static void find_descents(const metric *metric, const double *field, size_t first, double *steps) {
    const lanes sums = lanes_load(field + first), own = costs_from(metric, first);
    lanes chosen = lanes_of(-1);
    for (unsigned i = metric->step_count; i--;) {
        const metric_step *step = &metric->steps[i];
        const lanes from = lanes_load(field + (first + step->offset));
        lanes charge =
            metric->charging == BY_CELL_ENTERED ? own : costs_from(metric, first + step->offset);
        if (metric->charging == BY_MEAN) charge = charge / 2 + own / 2;
        /* No legal offer is below a final sum. */
        lane_mask tight =
            lanes_less(from, sums) & (lane_mask)~lanes_less(sums, from + step->length * charge);
        for (uint32_t left = step->passes; left; left &= left - 1)
            tight &= lanes_ordered(
                from, lanes_load(field + (first + metric->steps[__builtin_ctz(left)].offset)));
        chosen = lanes_choose(tight, lanes_of(i), chosen);
    }
    lanes_store(steps, chosen);
}

#define COST_KERNEL                                                                                \
    { LANES, relax, lay_out, settle, find_descents }

#endif
