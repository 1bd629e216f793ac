/* Many draws at once. */
#ifndef BREADTH_GRID_GENERATE_KERNELS_DRAWS_H
#define BREADTH_GRID_GENERATE_KERNELS_DRAWS_H

#include "grid/generate/kernel.h"
#include "grid/generate/kernels/vector.h"
#include "grid/generate/random.h"

/* The states of the draws first, first + stride, and so on. */
INLINE vector states_from(uint64_t key, uint64_t first, uint64_t stride) {
    return random_state(key, first) + lane_numbers() * (stride * RANDOM_STEP);
}

/* As random_mix_top(). */
INLINE vector mix_top(vector z) {
    z = (z ^ z >> 30) * RANDOM_MIX_1;
    return (z ^ z >> 27) * RANDOM_MIX_2;
}

INLINE vector mix(vector z) {
    z = mix_top(z);
    return z ^ z >> 31;
}

/* Each bit compares a 32-bit number of its own with the odds, a binary digit a draw from the top.
 * A digit settles half of the bits that are still tied. */
static void keep_with_odds(uint64_t key, uint64_t first, uint64_t odds, uint64_t *words,
                           size_t count) {
    enum { DIGITS = 32, DIGITS_A_TEST = LANES > 1 ? 4 : 2 };
    if (odds >= ODDS_CERTAIN) return;
    for (size_t i = count; i % LANES; i++) words[i] = 0;
    for (size_t i = 0; i < count; i += LANES) {
        vector states = states_from(key, (first + i) * DIGITS, DIGITS);
        vector below = {0}, tied = vector_load(words + i);
        /* No number is below odds whose remaining digits are all 0. */
        for (uint32_t digits = (uint32_t)odds; digits && vector_any(tied);) {
            for (unsigned j = 0; j < DIGITS_A_TEST; j++, digits <<= 1, states += RANDOM_STEP) {
                const vector ours = mix(states);
                const uint64_t theirs = -(uint64_t)(digits >> (DIGITS - 1));
                below |= tied & ~ours & theirs;
                tied &= ~(ours ^ theirs);
            }
        }
        vector_store(words + i, below);
    }
}

INLINE uint64_t toss_word(vector *states, size_t count) {
    uint64_t coins = 0;
    for (size_t bit = 0; bit < count; bit += LANES, *states += LANES * RANDOM_STEP)
        coins |= (uint64_t)vector_signs(mix_top(*states)) << bit;
    return coins;
}

static void toss_coins(uint64_t key, uint64_t first, uint64_t *words, size_t count) {
    vector states = states_from(key, first, 1);
    for (size_t i = 0; i < count / 64; i++) words[i] = toss_word(&states, 64);
    if (count % 64) words[count / 64] = toss_word(&states, count % 64);
}

static void roll_dice(uint64_t key, uint64_t first, uint8_t dice[DICE_A_ROLL]) {
    for (size_t i = 0; i < DICE_A_ROLL; i += sizeof(vector)) {
        vector states = states_from(key, first + i, sizeof(uint64_t)), bytes = {0};
        for (unsigned bit = 0; bit < 64; bit += 8, states += RANDOM_STEP) {
            const vector top = mix(states) >> 32;
            bytes |= (top + top + top) >> 31 << bit;
        }
        vector_store(dice + i, bytes);
    }
}

#endif
