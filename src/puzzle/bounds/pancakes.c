#include "puzzle/bounds/pancakes.h"

#include <stdlib.h>

/* The pancakes that a step turns over, if it is a flip. */
static unsigned flip_size(const puzzle *puzzle, unsigned step) {
    return puzzle_step(puzzle, FORWARD, step)->piece + 1U;
}

/* Any puzzle of flips will do, however it was defined, and whichever of them it has. */
static bool suits(const key_layout *layout) {
    const puzzle *puzzle = layout->orbits->puzzle;
    const unsigned twists = layout->orbits->list->twists;
    if (is_sliding(puzzle) || twists > 2) return false;
    for (unsigned step = 0; step < puzzle->step_count; step++) {
        const placement *flip = puzzle_step(puzzle, FORWARD, step);
        const unsigned size = flip_size(puzzle, step);
        for (unsigned i = 0; i < puzzle->places; i++)
            if (flip[i].piece != (i < size ? size - 1 - i : i) ||
                flip[i].twist != (i < size && twists == 2))
                return false;
    }
    return true;
}

/* Its x is the pancake's size: its place in the target, from 1, and negative if it is turned. */
static void aim(const key_layout *layout, const uint32_t *values, destination *target) {
    const orbits *orbits = layout->orbits;
    const unsigned burnt = orbits->list->twists == 2;
    for (unsigned piece = 0; piece < orbits->puzzle->places; piece++) {
        const int size = orbits->places[values[piece] >> burnt] + 1;
        target[piece].x = (int16_t)(values[piece] & burnt ? -size : size);
    }
}

static uint32_t is_gap(int upper, int lower, bool burnt) {
    return (burnt ? lower - upper : abs(lower - upper)) != 1;
}

static uint32_t estimate(const key_layout *layout, const destination *target,
                         const uint32_t *values, direction way, uint32_t *after) {
    (void)way; /* a flip is its own inverse */
    const orbits *orbits = layout->orbits;
    const puzzle *puzzle = orbits->puzzle;
    const unsigned burnt = orbits->list->twists == 2, count = puzzle->places;
    int stack[MOST_PLACES + 1];
    for (unsigned piece = 0; piece < count; piece++)
        stack[orbits->places[values[piece] >> burnt]] =
            values[piece] & burnt ? -target[piece].x : target[piece].x;
    stack[count] = (int)count + 1; /* the plate */
    uint32_t gaps = 0;
    // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): each place has had its piece
    for (unsigned i = 0; i < count; i++) gaps += is_gap(stack[i], stack[i + 1], burnt);
    const int top = burnt ? -stack[0] : stack[0];
    for (unsigned step = 0; step < puzzle->step_count; step++) {
        const unsigned size = flip_size(puzzle, step);
        after[step] =
            gaps - is_gap(stack[size - 1], stack[size], burnt) + is_gap(top, stack[size], burnt);
    }
    return gaps;
}

const estimator pancake_estimator = {suits, aim, estimate, .stride = 1, .most_a_piece = 1};
