/* Notices when a team is slower than one thread. On a crowded machine each barrier can wait
 * milliseconds for a member that has no CPU, and rounds of microseconds cannot afford that. */
#ifndef BREADTH_CORE_PACE_H
#define BREADTH_CORE_PACE_H

#include <stdbool.h>
#include <stdint.h>

/* Starts zeroed but for `now`. */
typedef struct pace {
    double now;
    double lone_seconds, lone_work; /* of recent rounds on one thread */
    double gain;                    /* seconds that the team has lately saved */
    double alone_until;
} pace;

/* A round on `width` threads has just ended. */
void pace_note(pace *pace, unsigned width, uint64_t work, double now);

static inline bool pace_allows_team(const pace *pace) { return pace->now >= pace->alone_until; }

#endif
