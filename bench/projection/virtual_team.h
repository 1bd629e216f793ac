/* A team of any size on one core. The linker puts it in the place of core/team.h and
 * core/barrier.h.
 *
 * Each member is a coroutine with a clock of its own, which advances by the CPU time that it uses.
 * A barrier, or the end of a task, moves every clock to the latest and adds the measured delay,
 * and a gate does the same for those that wait at it. Work between tasks is serial, and goes on
 * member 0's clock. At team_poll() the member with the earliest clock runs next, so work that
 * members claim as they go is shared as real threads would share it. clock_seconds() reads the
 * running member's clock.
 *
 * It sees uneven shares, serial steps, waiting, and work that grows with the team. It does not see
 * memory bandwidth, contended locks, or cache lines that move between cores; and its members share
 * one core's caches. */
#ifndef BREADTH_BENCH_PROJECTION_VIRTUAL_TEAM_H
#define BREADTH_BENCH_PROJECTION_VIRTUAL_TEAM_H

#include "projection/delays.h"

typedef struct team_costs {
    double serial, work;    /* seconds: outside tasks, and of all the members together */
    unsigned long barriers; /* the ends of tasks included */
} team_costs;

/* Between these, every call into the library has a virtual team of this size. */
void virtual_team_begin(unsigned size, const delays *measured);
team_costs virtual_team_end(void);

#endif
