/* Many draws at once. */
#ifndef BREADTH_GRID_GENERATE_KERNELS_DRAWS_H
#define BREADTH_GRID_GENERATE_KERNELS_DRAWS_H

#include "core/cpu.h"
#include "grid/generate/kernel.h"
#include "grid/generate/random.h"

typedef uint64_t vector __attribute__((vector_size(VECTOR_BYTES)));
enum { LANES = VECTOR_BYTES / sizeof(uint64_t) };

INLINE vector lane_numbers(void) {
    static const uint64_t NUMBERS[MOST_VECTOR_WORDS] = {0, 1, 2, 3, 4, 5, 6, 7};
    vector numbers;
    memcpy(&numbers, NUMBERS, sizeof numbers);
    return numbers;
}

INLINE uint64_t lanes_or(vector lanes) {
    uint64_t all = 0;
    for (unsigned lane = 0; lane < LANES; lane++) all |= lanes[lane];
    return all;
}

/* The states of the draws first, first + stride, and so on. */
INLINE vector states_from(uint64_t key, uint64_t first, uint64_t stride) {
    return random_state(key, first) + lane_numbers() * (stride * RANDOM_STEP);
}

/* Draws of which only the top 31 bits are right, as the last step of the mix leaves those alone. */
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
        vector states = states_from(key, (first + i) * DIGITS, DIGITS), below = {0}, tied;
        memcpy(&tied, words + i, sizeof tied);
        /* No number is below odds whose remaining digits are all 0. */
        for (uint32_t digits = (uint32_t)odds; digits && lanes_or(tied);) {
            for (unsigned j = 0; j < DIGITS_A_TEST; j++, digits <<= 1, states += RANDOM_STEP) {
                const vector ours = mix(states);
                const uint64_t theirs = -(uint64_t)(digits >> (DIGITS - 1));
                below |= tied & ~ours & theirs;
                tied &= ~(ours ^ theirs);
            }
        }
        memcpy(words + i, &below, sizeof below);
    }
}

static uint64_t toss_coins(uint64_t key, uint64_t first) {
    vector states = states_from(key, first, 1), coins = {0};
    for (unsigned bit = 0; bit < 64; bit += LANES, states += LANES * RANDOM_STEP)
        coins |= mix_top(states) >> 63 << bit;
    return lanes_or(coins << lane_numbers());
}

static void roll_dice(uint64_t key, uint64_t first, uint8_t dice[DICE_A_ROLL]) {
    for (size_t i = 0; i < DICE_A_ROLL; i += sizeof(vector)) {
        vector states = states_from(key, first + i, sizeof(uint64_t)), bytes = {0};
        for (unsigned bit = 0; bit < 64; bit += 8, states += RANDOM_STEP) {
            const vector top = mix(states) >> 32;
            bytes |= (top + top + top) >> 31 << bit;
        }
        memcpy(dice + i, &bytes, sizeof bytes);
    }
}

#endif
