/* Among few walls a shortest path is barely longer than it would be with no walls at all. Given a
 * bound on its length, a flood can drop each patch that is too far behind to make it, and keeps to
 * a narrow cone. A path within the bound is then still found, with its true length; if none is,
 * the search starts again with a looser bound, and in the end with none. */
#ifndef BREADTH_GRID_BOUND_H
#define BREADTH_GRID_BOUND_H

#include "grid/strategy.h"

typedef struct bound {
    uint64_t unwalled; /* the steps between the ends if there were no walls */
    uint64_t steps;    /* BREADTH_NO_LIMIT for no bound */
    uint64_t most_slack;
    bool guessed;
} bound;

bound bound_first(const grid_search *search);

/* After floods that gained this many levels between them found no path within the bound, but
 * perhaps a longer one. That one makes a bound that cannot fail; otherwise it guesses, once. */
void bound_loosen(bound *bound, uint64_t levels, uint64_t steps_found);

/* A flood can leak back through the gaps that this leaves, and mark cells again. Those are still
 * real walks, so no length comes out too short. But tracing needs true marks within a stride of the
 * path. So a flood that will be traced keeps enough extra patches to reach all of those cells on
 * time, and reads both of the other planes, so that none is marked again in the wrong one. */
void bound_prune(bound bound, flood *flood, breadth_rectangle target);

#endif
