/* Waiting that spins briefly and then sleeps. OpenMP's own barrier spins for
 * milliseconds, which stalls the thread it waits for whenever the two share a core. */
#ifndef BREADTH_CORE_BARRIER_H
#define BREADTH_CORE_BARRIER_H

#include "core/memory.h"

#include <pthread.h>

/* A counter that one thread advances and others wait on. */
typedef struct gate {
    _Alignas(CACHE_LINE) atomic_uint ticket;
    atomic_uint sleepers;
    pthread_mutex_t lock;
    pthread_cond_t advanced;
} gate;

typedef struct barrier {
    atomic_uint arrived;
    gate gate;
} barrier;

/* Neither holds anything that needs releasing. */
void gate_init(gate *gate);
void barrier_init(barrier *barrier);

/* What precedes gate_advance() is visible after the gate_wait() that it ends. */
void gate_advance(gate *gate);
void gate_wait(gate *gate, unsigned last_ticket);

void barrier_wait(barrier *barrier, unsigned members);

#endif
