#include "puzzle/definition/steps.h"

uint64_t steps_hash(const puzzle *puzzle, const placement *move) {
    uint64_t hash = 0;
    for (unsigned i = 0; i < puzzle->places; i++)
        hash = hash * 0xd1342543de82ef95U + (move[i].piece | (uint64_t)move[i].twist << 16);
    return scramble(hash);
}

typedef struct builder {
    run *run;
    puzzle *puzzle;
    list hashes; /* of the steps */
    size_t step_capacity, power_capacity;
    unsigned offered; /* repeats too, so that the limit bounds the work */
} builder;

static bool has_step(const builder *b, const placement *move) {
    uint64_t hash = steps_hash(b->puzzle, move);
    for (unsigned step = 0; step < b->hashes.count; step++)
        if (b->hashes.items[step] == hash &&
            same_placements(b->puzzle, puzzle_step(b->puzzle, FORWARD, step), move))
            return true;
    return false;
}

static bool offer_step(builder *b, const placement *move, move_power power) {
    puzzle *puzzle = b->puzzle;
    if (++b->offered > BREADTH_PUZZLE_MAX_STEPS)
        return run_fail(b->run, BREADTH_INVALID,
                        "the moves and their powers come to more than %d steps (see {metric})",
                        BREADTH_PUZZLE_MAX_STEPS);
    if (!run_poll_every(b->run, b->offered, 64)) return false;
    if (has_step(b, move)) return true;
    size_t step = puzzle->step_count, bytes = puzzle->places * sizeof *move;
    if (!memory_reserve(b->run, &puzzle->steps[FORWARD], &b->step_capacity, step + 1, bytes) ||
        !memory_reserve(b->run, &puzzle->powers, &b->power_capacity, step + 1, sizeof power) ||
        !list_push(b->run, &b->hashes, steps_hash(puzzle, move)))
        return false;
    memcpy(puzzle->steps[FORWARD] + step * puzzle->places, move, bytes);
    puzzle->powers[puzzle->step_count++] = power;
    return true;
}

static bool offer_higher_powers(builder *b, unsigned move) {
    puzzle *puzzle = b->puzzle;
    placement identity[MOST_PLACES], powers[2][MOST_PLACES] = {0};
    const placement *first = puzzle_move(puzzle, move), *last = first;
    unsigned first_new = puzzle->step_count;
    int order = 2;
    puzzle_identity(puzzle, identity);
    for (;; last = powers[order++ % 2]) {
        puzzle_apply(puzzle, last, first, powers[order % 2]);
        if (same_placements(puzzle, powers[order % 2], identity)) break;
        if (!offer_step(b, powers[order % 2], (move_power){move, order})) return false;
    }
    /* R3 is better known as R'. */
    for (unsigned step = first_new; step < puzzle->step_count; step++)
        if (2 * puzzle->powers[step].power > order) puzzle->powers[step].power -= order;
    return true;
}

static bool offer_inverse(builder *b, unsigned move) {
    placement inverse[MOST_PLACES] = {0};
    puzzle_invert(b->puzzle, puzzle_move(b->puzzle, move), inverse);
    return has_step(b, inverse) || offer_step(b, inverse, (move_power){move, -1});
}

static bool build(builder *b) {
    puzzle *puzzle = b->puzzle;
    /* The moves come first, so that a power which has a name of its own keeps it. */
    for (unsigned move = 0; move < puzzle->stepping_moves; move++)
        if (!offer_step(b, puzzle_move(puzzle, move), (move_power){move, 1})) return false;
    for (unsigned move = 0; move < puzzle->stepping_moves; move++)
        if ((puzzle->metric == BREADTH_METRIC_POWERS && !offer_higher_powers(b, move)) ||
            (puzzle->metric == BREADTH_METRIC_QUARTER && !offer_inverse(b, move)) ||
            !run_poll_every(b->run, move, 64))
            return false;
    puzzle->steps[BACKWARD] =
        memory_alloc(b->run, puzzle->step_count, puzzle->places * sizeof(placement));
    puzzle->symmetric = true;
    for (unsigned step = 0; step < puzzle->step_count && run_ok(b->run); step++) {
        placement *inverse = puzzle->steps[BACKWARD] + (size_t)step * puzzle->places;
        puzzle_invert(puzzle, puzzle_step(puzzle, FORWARD, step), inverse);
        puzzle->symmetric = puzzle->symmetric && has_step(b, inverse);
        run_poll_every(b->run, step, 64);
    }
    return run_ok(b->run);
}

bool steps_build(run *run, puzzle *puzzle) {
    if (is_sliding(puzzle)) {
        puzzle->powers = memory_alloc(run, SLIDES, sizeof *puzzle->powers);
        if (!puzzle->powers) return false;
        for (unsigned step = 0; step < SLIDES; step++) puzzle->powers[step] = (move_power){step, 1};
        puzzle->step_count = SLIDES;
        puzzle->symmetric = true;
        return true;
    }
    builder b = {.run = run, .puzzle = puzzle};
    bool ok = build(&b);
    memory_free(run, b.hashes.items);
    return ok;
}

/* A sequence of two steps or fewer. NO_STEP fills it from the front. */
typedef struct sequence {
    uint32_t hash;
    uint8_t steps[2];
    bool used;
} sequence;

enum { NO_STEP = MOST_HINTED_STEPS };

/* Sequences that all differ in their effect. */
typedef struct sequence_set {
    const puzzle *puzzle;
    direction way;
    sequence *slots;
    size_t mask;
} sequence_set;

static void find_effect(const sequence_set *set, const sequence *sequence, placement *effect) {
    const puzzle *puzzle = set->puzzle;
    const uint8_t *steps = sequence->steps;
    if (steps[1] == NO_STEP)
        puzzle_identity(puzzle, effect);
    else if (steps[0] == NO_STEP)
        memcpy(effect, puzzle_step(puzzle, set->way, steps[1]), puzzle->places * sizeof *effect);
    else
        puzzle_apply(puzzle, puzzle_step(puzzle, set->way, steps[0]),
                     puzzle_step(puzzle, set->way, steps[1]), effect);
}

/* Returns an earlier sequence that has the same effect, or NULL. */
static const sequence *add_sequence(sequence_set *set, unsigned first, unsigned second) {
    placement effect[MOST_PLACES], other[MOST_PLACES];
    sequence fresh = {.steps = {(uint8_t)first, (uint8_t)second}, .used = true};
    find_effect(set, &fresh, effect);
    fresh.hash = (uint32_t)steps_hash(set->puzzle, effect);
    size_t at = fresh.hash & set->mask;
    for (; set->slots[at].used; at = (at + 1) & set->mask) {
        if (set->slots[at].hash != fresh.hash) continue;
        find_effect(set, &set->slots[at], other);
        if (same_placements(set->puzzle, effect, other)) return &set->slots[at];
    }
    set->slots[at] = fresh;
    return NULL;
}

/* Step b need not follow step a if fewer steps do the same (R R'), or if two do that end in a step
 * later than b (R L, for L R). No state is lost, whichever hint each state keeps: among its
 * shortest paths take the latest last step; were that skipped, a shorter path or a later step would
 * exist. */
bool steps_find_sequels(run *run, const puzzle *puzzle, direction way, sequels *sequels) {
    unsigned steps = puzzle->step_count;
    assert(steps <= MOST_HINTED_STEPS);
    sequels[0] = (struct sequels){low_bits(steps), low_bits(steps)};
    for (unsigned a = 0; a < steps; a++) {
        const uint64_t onwards =
            is_sliding(puzzle) ? low_bits(steps) & ~((uint64_t)1 << (a ^ 1)) : 0;
        sequels[1 + a] = (struct sequels){onwards, onwards};
    }
    if (is_sliding(puzzle)) return true;

    size_t slots = (size_t)2 << bit_width(steps * (steps + 1));
    sequence_set set = {puzzle, way, memory_zeroed(run, slots, sizeof(sequence)), slots - 1};
    if (!set.slots) return false;
    add_sequence(&set, NO_STEP, NO_STEP);
    for (unsigned b = 0; b < steps; b++) add_sequence(&set, NO_STEP, b);
    for (unsigned b = steps; b-- > 0 && run_poll_every(run, b, 8);) {
        for (unsigned a = 0; a < steps; a++) {
            const sequence *same = add_sequence(&set, a, b);
            sequels[1 + a].lengthening |= (uint64_t)(!same || same->steps[0] != NO_STEP) << b;
            sequels[1 + a].needed |= (uint64_t)!same << b;
        }
    }
    memory_free(run, set.slots);
    return run_ok(run);
}
