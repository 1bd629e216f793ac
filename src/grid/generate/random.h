/* Chance as a pure function of a key and an index, so that work may be done in any order.
 * Every generated grid depends on these bits: they never change. */
#ifndef BREADTH_GRID_GENERATE_RANDOM_H
#define BREADTH_GRID_GENERATE_RANDOM_H

#include <stdint.h>

/* A probability, in units of 2^-32. */
#define ODDS_CERTAIN (UINT64_C(1) << 32)
#define ODDS_PERCENT(percent) (ODDS_CERTAIN * (percent) / 100)

/* Output `index` of SplitMix64 seeded with `key`. Different indexes give different values. */
static inline uint64_t random_draw(uint64_t key, uint64_t index) {
    uint64_t z = key + (index + 1) * 0x9e3779b97f4a7c15U;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9U;
    z = (z ^ z >> 27) * 0x94d049bb133111ebU;
    return z ^ z >> 31;
}

/* From 0 to bound - 1, by the top half of a draw. */
static inline uint64_t random_below(uint64_t draw, uint64_t bound) {
    return (draw >> 32) * bound >> 32;
}

/* 64 independent bits, each set with the given odds. Each compares a 32-bit number of its own with
 * the odds, a binary digit a draw from the top, and about seven draws settle all 64. */
static inline uint64_t random_bits(uint64_t key, uint64_t index, uint64_t odds) {
    if (odds >= ODDS_CERTAIN) return UINT64_MAX;
    uint64_t below = 0, tied = UINT64_MAX;
    for (unsigned digit = 0; tied && digit < 32; digit++) {
        uint64_t ours = random_draw(key, index * 32 + digit);
        uint64_t theirs = -(odds >> (31 - digit) & 1);
        below |= tied & ~ours & theirs;
        tied &= ~(ours ^ theirs);
    }
    return below;
}

#endif
