/* A virtual team's members: coroutines that run one at a time, each with a clock of its own.
 *
 * They are dealt out over the machine's real cores, and each stays on one. Neighbours are never on
 * the same core, so a cache line that passes between them really moves, and the time that takes is
 * on their clocks. */
#ifndef BREADTH_BENCH_PROJECTION_MEMBERS_H
#define BREADTH_BENCH_PROJECTION_MEMBERS_H

#include <stdbool.h>
#include <ucontext.h>

typedef struct member {
    _Alignas(64) double clock;
    const void *waits_at; /* a barrier, a gate or the end of the task; NULL if it can run */
    unsigned locks_held;
    ucontext_t context;
    void *stack;
} member;

/* Between these the calling thread is member 0, and keeps to one core. */
member *members_begin(unsigned count);
void members_end(void);

/* The one that is running on this thread, or NULL. */
member *member_running(void);

/* Runs the body on each of the first `width`, until none can run. */
void members_run(unsigned width, void (*body)(void));

/* Puts the CPU time since the running member last went on onto its clock, and gives that time. */
double member_pause(void);

/* The running member goes on, once it can and no other that can is behind it. What the projection
 * itself has done since the pause is on no clock. */
void member_go_on_in_turn(void);
void member_go_on(void);

#endif
