/* Lower bounds on the steps to the ends of one query, and the successors that they leave. */
#ifndef BREADTH_PUZZLE_BOUNDS_BOUNDS_H
#define BREADTH_PUZZLE_BOUNDS_BOUNDS_H

#include "puzzle/bounds/estimator.h"
#include "puzzle/bounds/patterns.h"
#include "puzzle/encoding/successors.h"

typedef struct bounds {
    const key_layout *layout;
    const estimator *estimator; /* NULL if none suits */
    /* For each side, the other side's ends. */
    destination *targets[2];
    size_t target_counts[2];
    pattern_tables patterns; /* once they are made, they serve the forward side */
} bounds;

/* Call bounds_free() whether or not it succeeds. */
bool bounds_prepare(run *run, bounds *bounds, const key_layout *layout, const list ends[2]);
void bounds_free(run *run, bounds *bounds);

/* Makes pattern tables for the one goal, if they would be larger than those it has. */
bool bounds_sharpen(run *run, bounds *bounds, const uint64_t *goal, uint64_t entries);

/* As a graph's bound(). */
uint64_t bounds_to_goals(const bounds *bounds, const uint64_t *key);

/* Whether any state could have a bound beyond this. */
static inline bool bounds_can_exceed(const bounds *bounds, uint64_t reach) {
    return reach < (uint64_t)bounds->estimator->most_a_piece * bounds->layout->value_count;
}

/* As a graph's expand(), for the successors that may be within `reach` of the other end. */
bool bounds_expand(const bounds *bounds, const expander *expander, uint64_t reach, slice *states,
                   successors *out);

#endif
