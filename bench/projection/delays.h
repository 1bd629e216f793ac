/* What synchronising costs, measured on two real threads and the library's own barrier. */
#ifndef BREADTH_BENCH_PROJECTION_DELAYS_H
#define BREADTH_BENCH_PROJECTION_DELAYS_H

#include <stdbool.h>

enum { WAIT_CLASSES = 12 };

/* Seconds from a signal until each of two threads goes on. A thread that has waited long is asleep.
 * It is then slow to wake, and costs the other a system call. */
typedef struct delay {
    double waiter, waker;
} delay;

/* For a waiter that has waited about 2^i microseconds. */
typedef struct delays {
    delay after_wait[WAIT_CLASSES];
} delays;

/* False if there is only one CPU. */
bool delays_measure(delays *measured);

delay delay_after(const delays *measured, double waited);

#endif
