#include "cli/output/totals.h"

#include <math.h>

static void add_exactly(exact_sums *sums, uint64_t value) {
    sums->values += value;
    sums->squares += (wide_sum)value * value;
}

static void add_measure(running_mean *running, double value) {
    const long double deviation = value - running->mean;
    running->mean += deviation / (long double)++running->count;
    running->squared_deviations += deviation * (value - running->mean);
}

void totals_count(totals *totals, const verdict *verdict) {
    totals->runs++;
    totals->failed += verdict->failed;
    totals->blocked += verdict->blocked;
    if (verdict->failed || verdict->blocked) return;
    add_exactly(&totals->states, verdict->states);
    add_exactly(&totals->depth, verdict->depth);
    if (!isnan(verdict->measure)) add_measure(&totals->measure, verdict->measure);
    totals->found += verdict->found;
    add_exactly(&totals->steps, verdict->steps);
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

static average exact_average(exact_sums sums, uint64_t count) {
    const double sd = sample_deviation(sums.values, sums.squares, count);
    return (average){mean_of(sums.values, count), sd, sd / sqrt((double)count)};
}

static average running_average(running_mean running) {
    const double count = (double)running.count;
    const double sd =
        count > 1 ? (double)sqrtl(running.squared_deviations / (count - 1)) : (double)NAN;
    return (average){count > 0 ? (double)running.mean : (double)NAN, sd, sd / sqrt(count)};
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
                       .steps = exact_average(totals->steps, found),
                       .states = exact_average(totals->states, answered - totals->blocked),
                       .depth = exact_average(totals->depth, answered - totals->blocked),
                       .measure = running_average(totals->measure)};
}
