/* Among few walls a shortest path is barely longer than it would be with no walls at all. Given a
 * bound on its length, a flood can drop each window that is too far behind to make it, and keeps to
 * a narrow cone. A path within the bound is then still found, with its true length; if none is,
 * the search starts again with a looser bound, and in the end with none. */
#ifndef BREADTH_GRID_PAIR_BOUND_H
#define BREADTH_GRID_PAIR_BOUND_H

#include "grid/engine/flood.h"

typedef struct bound {
    uint64_t unwalled; /* the steps between the ends if there were no walls */
    uint64_t steps;    /* BREADTH_NO_LIMIT for no bound */
    uint64_t most_slack;
    bool guessed;
} bound;

static const bound NO_BOUND = {.steps = BREADTH_NO_LIMIT};

bound bound_first(uint64_t unwalled);

/* After floods that gained this many levels between them found no path within the bound, but
 * perhaps a longer one. That one makes a bound that cannot fail; otherwise it guesses, once. */
void bound_loosen(bound *bound, uint64_t levels, uint64_t steps_found);

/* Dropping a window leaves open cells unmarked, and the flood may mark them later, at too high a
 * level. No length comes out too short by that. But tracing reads the marks up to a stride from the
 * path, and they must be true. A way from end to end through such a cell is at most two strides
 * longer than the path, so a flood that will be traced allows that much more. */
void bound_prune(bound bound, flood *flood, box target);

#endif
