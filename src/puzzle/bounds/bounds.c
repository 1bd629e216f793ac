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
}

/* As an estimator's, but for whichever target is nearest. */
static uint32_t estimate(const bounds *bounds, direction way, const uint64_t *key,
                         uint32_t *after) {
    const key_layout *layout = bounds->layout;
    const puzzle *puzzle = layout->orbits->puzzle;
    const destination *target = bounds->targets[way];
    uint32_t values[MOST_PLACES], other[BREADTH_PUZZLE_MAX_STEPS];
    keys_read_values(layout, key, values);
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
        uint16_t taken[BREADTH_PUZZLE_MAX_STEPS];
        const uint64_t worthwhile =
            expander->hint_bits ? expander->sequels[*states->hints].lengthening : UINT64_MAX;
        size_t count = 0;
        estimate(bounds, expander->way, states->keys, after);
        for (unsigned step = 0; step < steps; step++) {
            taken[count] = (uint16_t)step;
            count += (after[step] <= reach) & worthwhile >> step % 64;
        }
        if (!successors_reserve(out, count, count * words)) return false;
        for (size_t i = 0; i < count; i++) {
            expander_take_step(expander, states->keys, taken[i], out->keys.items + out->keys.count);
            successors_commit(out, words, expander->hint_bits ? 1U + taken[i] : 0);
        }
    }
    return true;
}
