/* The OpenMP threads of a run. The calling thread is member 0, and alone starts tasks. */
#ifndef BREADTH_CORE_TEAM_H
#define BREADTH_CORE_TEAM_H

#include "core/run.h"

typedef void team_task(void *context, unsigned member, unsigned members);

/* No task gets more members than this. It shrinks if OpenMP grants fewer threads. */
unsigned team_limit(run *run);

/* Inside team_hold(): starts so many members, and gives how many a task is now sure to get. */
unsigned team_gather(run *run, unsigned width);

/* The members worth using for `work`, if each needs `grain` to earn its keep: at least 1. Inside
 * team_hold() they are gathered. */
unsigned team_width(run *run, uint64_t work, uint64_t grain);

/* For the team's gates. In a large team a sleeper keeps others waiting until they sleep too, and
 * those keep it waiting in turn. Under stress, members may have no core to spin on. */
static inline unsigned team_patience(run *run) {
    const unsigned limit = team_limit(run);
    return run->options.stress ? 0 : limit > 2 ? 32 - (unsigned)__builtin_clz(limit - 1) : 1;
}

/* Runs the task on at most `width` members and waits for them. One member costs a plain call. */
void team_run(run *run, unsigned width, team_task *task, void *context);

/* Within a task: waits for all of its members. */
void team_barrier(run *run, unsigned members);

/* Within a task: member 0 polls, and the others learn what it has found. */
bool team_poll(run *run, unsigned member);

/* Runs `body` on the calling thread inside one parallel region, so that its tasks start in
 * microseconds. Members start when a task first needs them, and sleep while none does. */
void team_hold(run *run, void (*body)(void *context), void *context);

/* Where a member's even share of `count` items begins; the next member's begins at its end. */
static inline uint64_t team_share(uint64_t count, unsigned member, unsigned members) {
    return count / members * member + count % members * member / members;
}

#endif
