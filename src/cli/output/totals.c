#include "cli/output/totals.h"

#include <math.h>

void totals_count(totals *totals, const verdict *verdict) {
    totals->runs++;
    totals->failed += verdict->failed;
    if (verdict->failed) return;
    totals->states += verdict->states;
    totals->depth += verdict->depth;
    if (!verdict->found) return;
    totals->found++;
    totals->steps += verdict->steps;
    totals->squared_steps += (wide_sum)verdict->steps * verdict->steps;
}

static double mean_of(wide_sum sum, uint64_t count) {
    return count ? (double)sum / (double)count : (double)NAN;
}

/* The squares are first moved, exactly, to be about the whole number below the mean. Subtracting
 * in floating point would lose a small spread among long paths. */
static double sample_deviation(wide_sum sum, wide_sum squares, uint64_t count) {
    if (count < 2) return NAN;
    const wide_sum whole = sum / count, rest = sum % count;
    const wide_sum about_whole = squares - whole * (sum + rest);
    return sqrt(((double)about_whole - mean_of(rest * rest, count)) / (double)(count - 1));
}

/* Written so that it is exactly 0 for no successes. The upper end is the failures' lower one. */
static double wilson_low(uint64_t successes, uint64_t trials) {
    const double z = 1.959963984540054, k = (double)successes, n = (double)trials;
    if (!trials) return NAN;
    return k * k / (n * (k + z * z / 2 + z * sqrt(k * (n - k) / n + z * z / 4)));
}

estimates totals_estimate(const totals *totals) {
    const uint64_t answered = totals->runs - totals->failed, found = totals->found;
    return (estimates){.share = mean_of(found, answered),
                       .share_low = wilson_low(found, answered),
                       .share_high = 1 - wilson_low(answered - found, answered),
                       .mean_steps = mean_of(totals->steps, found),
                       .sd_steps = sample_deviation(totals->steps, totals->squared_steps, found),
                       .mean_states = mean_of(totals->states, answered),
                       .mean_depth = mean_of(totals->depth, answered)};
}
