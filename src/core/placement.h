/* Linux may start or wake a thread on the busy CPU of its waker, and leave it there for
 * milliseconds while other CPUs are idle. These get it to one of those, and bind no thread. */
#ifndef BREADTH_CORE_PLACEMENT_H
#define BREADTH_CORE_PLACEMENT_H

#include <pthread.h>
#include <stdbool.h>

/* Moves this thread off that CPU, if it may use `least_cpus` or more. */
void leave_cpu(int cpu, unsigned least_cpus);

/* For a thread that OpenMP is about to create, and will spin for before any code of ours can move
 * it. Starts an empty thread on another CPU: as that CPU falls idle again, it looks for work and
 * takes the new thread. If true, the caller joins `waker` later. */
bool wake_another_cpu(pthread_t *waker);

#endif
