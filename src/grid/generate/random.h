/* Chance as a pure function of a key and an index, so that work may be done in any order.
 * Every generated grid depends on these bits: they never change. */
#ifndef BREADTH_GRID_GENERATE_RANDOM_H
#define BREADTH_GRID_GENERATE_RANDOM_H

#include <stdint.h>

/* A probability, in units of 2^-32. */
#define ODDS_CERTAIN (UINT64_C(1) << 32)
#define ODDS_PERCENT(percent) (ODDS_CERTAIN * (percent) / 100)

/* SplitMix64 steps its state by the first of these, and mixes it with the other two. */
#define RANDOM_STEP UINT64_C(0x9e3779b97f4a7c15)
#define RANDOM_MIX_1 UINT64_C(0xbf58476d1ce4e5b9)
#define RANDOM_MIX_2 UINT64_C(0x94d049bb133111eb)

static inline uint64_t random_state(uint64_t key, uint64_t index) {
    return key + (index + 1) * RANDOM_STEP;
}

/* All but the last step of the mix, which leaves the top 31 bits alone. */
static inline uint64_t random_mix_top(uint64_t z) {
    z = (z ^ z >> 30) * RANDOM_MIX_1;
    return (z ^ z >> 27) * RANDOM_MIX_2;
}

/* Output `index` of SplitMix64 seeded with `key`. Different indexes give different values. */
static inline uint64_t random_draw(uint64_t key, uint64_t index) {
    const uint64_t z = random_mix_top(random_state(key, index));
    return z ^ z >> 31;
}

/* The index of a draw: each step undone, with the multipliers' inverses modulo 2^64. */
static inline uint64_t random_index_of(uint64_t key, uint64_t draw) {
    uint64_t z = (draw ^ draw >> 31 ^ draw >> 62) * UINT64_C(0x319642b2d24d8ec3);
    z = (z ^ z >> 27 ^ z >> 54) * UINT64_C(0x96de1b173f119089);
    return ((z ^ z >> 30 ^ z >> 60) - key) * UINT64_C(0xf1de83e19937733d) - 1;
}

/* From 0 to bound - 1, by the top half of a draw. */
static inline uint64_t random_below(uint64_t draw, uint64_t bound) {
    return (draw >> 32) * bound >> 32;
}

#endif
