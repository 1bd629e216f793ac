/* How many threads help with a level. */
#ifndef BREADTH_SEARCH_STORE_WIDTH_H
#define BREADTH_SEARCH_STORE_WIDTH_H

#include "core/team.h"

/* Like team_width(), for tasks in which every member reads what every other has written. Each then
 * pays in proportion to the team, so beyond a few members, twice as many need four times the work.
 */
static inline unsigned level_width(run *run, uint64_t work, uint64_t grain) {
    enum { FEW = 8, MOST = 1 << 12 };
    const uint64_t grains = work / grain;
    uint64_t members = least_of(grains, FEW);
    while (members < MOST && (members + 1) * (members + 1) / FEW <= grains && members < grains)
        members += 1 + members / 64;
    return team_width(run, members, 1);
}

#endif
