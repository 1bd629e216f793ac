/* Notices when a team is slower than one thread. On a crowded machine each barrier can wait
 * milliseconds for a member that has no CPU, and rounds of microseconds cannot afford that. */
#ifndef BREADTH_CORE_SLOWDOWN_H
#define BREADTH_CORE_SLOWDOWN_H

#include <stdbool.h>
#include <stdint.h>

/* Starts zeroed but for `now`. */
typedef struct slowdown_guard {
    double now;
    double lone_seconds, lone_work; /* of recent rounds on one thread */
    double gain;                    /* seconds that the team has lately saved */
    double alone_until;
} slowdown_guard;

/* A round on `width` threads has just ended. */
void slowdown_note(slowdown_guard *guard, unsigned width, uint64_t work, double now);

static inline bool slowdown_allows_team(const slowdown_guard *guard) {
    return guard->now >= guard->alone_until;
}

#endif
