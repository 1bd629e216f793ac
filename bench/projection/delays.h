/* What synchronising costs, measured on two real threads and the library's own barrier. */
#ifndef BREADTH_BENCH_PROJECTION_DELAYS_H
#define BREADTH_BENCH_PROJECTION_DELAYS_H

#include <stdbool.h>

enum { WAIT_CLASSES = 12 };

/* Seconds from the last arrival at a barrier until the other thread goes on, if that one has waited
 * for about 2^i microseconds. A thread that waits long falls asleep, and is slow to wake. */
typedef struct delays {
    double after_wait[WAIT_CLASSES];
} delays;

/* False if there is only one CPU. */
bool delays_measure(delays *measured);

/* The delay in a larger team. That is an extrapolation: the barrier is a tree, so what two members
 * pay once is paid for each doubling, and sleepers are woken one level after another. */
double delay_for(const delays *measured, unsigned members, double waited);

#endif
