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

/* Dropping a patch leaves open cells unmarked, and the flood may later come round through them and
 * mark its own earlier cells again, at too high a level. Those are still real walks, so no length
 * comes out too short. But tracing reads the marks up to 8 steps from the path, and they must be
 * true. A way from end to end through such a cell is at most 16 steps longer than the path, so a
 * flood that will be traced allows that much more, and marks them all at their true levels. It also
 * reads both of the other planes, so that no cell is marked again in a second one. */
void bound_prune(bound bound, flood *flood, breadth_rectangle target);

#endif
