#include "puzzle/bounds/bounds.h"

#include "puzzle/bounds/pancakes.h"
#include "puzzle/bounds/tiles.h"

/* Each state is measured against every end. */
enum { MOST_ENDS = 16 };

static const estimator *choose_estimator(const key_layout *layout) {
    static const estimator *const known[] = {&tile_estimator, &pancake_estimator};
    const orbits *orbits = layout->orbits;
    if (orbits->count > 1 || orbits->list->kinds < orbits->list->size ||
        layout->value_count != orbits->puzzle->places)
        return NULL;
    for (size_t i = 0; i < sizeof known / sizeof known[0]; i++)
        if (known[i]->suits(layout)) return known[i];
    return NULL;
}

bool bounds_prepare(run *run, bounds *bounds, const key_layout *layout, const list ends[2]) {
    const unsigned places = layout->orbits->puzzle->places;
    *bounds = (struct bounds){.layout = layout};
    if (!ends[BACKWARD].count ||
        most_of(ends[FORWARD].count, ends[BACKWARD].count) > MOST_ENDS * layout->words)
        return true;
    bounds->estimator = choose_estimator(layout);
    for (direction way = FORWARD; way <= BACKWARD && bounds->estimator; way++) {
        const list *others = &ends[opposite(way)];
        const size_t count = bounds->target_counts[way] = others->count / layout->words;
        bounds->targets[way] = memory_zeroed(run, count * places, sizeof(destination));
        if (!bounds->targets[way]) return false;
        for (size_t i = 0; i < count; i++) {
            uint32_t values[MOST_PLACES];
            keys_read_values(layout, others->items + i * layout->words, values);
            bounds->estimator->aim(layout, values, bounds->targets[way] + i * places);
        }
    }
    return true;
}

void bounds_free(run *run, bounds *bounds) {
    memory_free(run, bounds->targets[FORWARD]);
    memory_free(run, bounds->targets[BACKWARD]);
    memory_free(run, bounds->patterns.steps);
}

bool bounds_sharpen(run *run, bounds *bounds, const uint64_t *goal, uint64_t entries) {
    const puzzle *puzzle = bounds->layout->orbits->puzzle;
    const unsigned size = patterns_size_for(puzzle, entries);
    if (size <= bounds->patterns.size) return true;
    uint32_t cells[MOST_PATTERN_CELLS];
    pattern_tables made;
    keys_read_values(bounds->layout, goal, cells);
    const bool ok = patterns_build(run, &made, puzzle, cells, size);
    memory_free(run, ok ? bounds->patterns.steps : made.steps);
    if (ok) bounds->patterns = made;
    return ok;
}

/* As an estimator's, but for whichever target is nearest. */
static uint32_t estimate(const bounds *bounds, direction way, const uint64_t *key,
                         uint32_t *after) {
    const key_layout *layout = bounds->layout;
    const puzzle *puzzle = layout->orbits->puzzle;
    const destination *target = bounds->targets[way];
    uint32_t values[MOST_PLACES], other[BREADTH_PUZZLE_MAX_STEPS];
    keys_read_values(layout, key, values);
    if (way == FORWARD && bounds->patterns.steps)
        return patterns_estimate(&bounds->patterns, values, after);
    uint32_t least = bounds->estimator->estimate(layout, target, values, way, after);
    for (size_t i = 1; i < bounds->target_counts[way]; i++) {
        target += puzzle->places;
        least = (uint32_t)least_of(least,
                                   bounds->estimator->estimate(layout, target, values, way, other));
        for (unsigned step = 0; step < puzzle->step_count; step++)
            after[step] = (uint32_t)least_of(after[step], other[step]);
    }
    return least;
}

uint64_t bounds_to_goals(const bounds *bounds, const uint64_t *key) {
    uint32_t after[BREADTH_PUZZLE_MAX_STEPS];
    return estimate(bounds, FORWARD, key, after);
}

bool bounds_expand(const bounds *bounds, const expander *expander, uint64_t reach, slice *states,
                   successors *out) {
    const size_t words = bounds->layout->words;
    const unsigned steps = bounds->layout->orbits->puzzle->step_count;
    /* Whether any really is left out could depend on the hints. */
    out->pruned = true;
    for (; states->count && !successors_full(out);
         states->count--, states->keys += words, states->hints++) {
        uint32_t after[BREADTH_PUZZLE_MAX_STEPS];
        const uint64_t worthwhile =
            expander->hint_bits ? expander->sequels[*states->hints].lengthening : UINT64_MAX;
        estimate(bounds, expander->way, states->keys, after);
        if (!successors_reserve(out, steps, steps * words)) return false;
        for (unsigned first = 0; first < steps; first += 64) {
            uint64_t within = 0;
            for (unsigned i = 0; i < least_of(steps - first, 64); i++)
                within |= (uint64_t)(after[first + i] <= reach) << i;
            for (within &= worthwhile; within; within &= within - 1) {
                const unsigned step = first + (unsigned)__builtin_ctzll(within);
                expander_take_step(expander, states->keys, step, out->keys.items + out->keys.count);
                successors_commit(out, words, expander->hint_bits ? 1 + step : 0);
            }
        }
    }
    return true;
}
