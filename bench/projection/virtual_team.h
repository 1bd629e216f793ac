/* A team of any size on a few cores. The linker puts it in the place of core/team.h, the gates of
 * core/barrier.h, mutexes, and the calls that map memory.
 *
 * Each member's clock advances by the CPU time that it uses. Whenever one polls or waits, the
 * member with the earliest clock runs next, so work that members claim as they go is shared as real
 * threads would share it. Work between tasks is serial, and goes on member 0's clock.
 * clock_seconds() reads the running member's.
 *
 * - A call, a barrier or a gate costs what it costs two real threads after so long a wait, at each
 *   level of the tree that passes it on.
 * - Cache lines really change cores: see members.h.
 * - A lock has one holder at a time. The kernel's lock on the address space is one.
 * - Pages that are cleared in bulk queue for the memory's bandwidth.
 *
 * It does not see many cores fight for one line, or a socket's distance from another. Its members
 * have less cache than real ones would. */
#ifndef BREADTH_BENCH_PROJECTION_VIRTUAL_TEAM_H
#define BREADTH_BENCH_PROJECTION_VIRTUAL_TEAM_H

#include "projection/delays.h"

typedef struct virtual_machine {
    delays delays;
    double bytes_a_second;
} virtual_machine;

typedef struct team_costs {
    double serial, work; /* seconds: outside tasks, and of all the members together */
    unsigned long tasks;
    unsigned widest;
} team_costs;

/* Between these, every call into the library has a virtual team of this size. */
void virtual_team_begin(unsigned size, const virtual_machine *machine);
team_costs virtual_team_end(void);

#endif
