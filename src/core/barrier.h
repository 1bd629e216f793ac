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
    unsigned patience;
    pthread_mutex_t lock;
    pthread_cond_t advanced;
} gate;

/* A node of the tree. */
typedef struct barrier {
    atomic_uint arrived;
    gate gate;
} barrier;

/* A barrier for many: members meet in fours, and the last of each four goes on to meet three more
 * like it. No counter is shared by more than four, and the cost grows with the logarithm of the
 * team. Its nodes are one fewer than its capacity at most, and are the caller's to allocate. */
typedef struct barrier_tree {
    barrier *nodes;
    unsigned capacity;
} barrier_tree;

enum { TREE_FANOUT = 4 };

/* Neither holds anything that needs releasing. The patience multiplies the time spent spinning. */
void gate_init(gate *gate, unsigned patience);
void barrier_tree_init(barrier_tree *tree, barrier *nodes, unsigned capacity, unsigned patience);

/* What precedes gate_advance() is visible after the gate_wait() that it ends. */
void gate_advance(gate *gate);
void gate_wait(gate *gate, unsigned last_ticket);

/* Read it, look for work, and then wait past it: no advance in between is missed. Acquire: what
 * preceded the advances so far is visible to that look. */
static inline unsigned gate_ticket(const gate *gate) {
    return atomic_load_explicit(&gate->ticket, memory_order_acquire);
}

void barrier_tree_wait(barrier_tree *tree, unsigned member, unsigned members);

/* Arrives without waiting. True for the last to arrive, who then sees everyone's writes. */
bool barrier_tree_arrive(barrier_tree *tree, unsigned member, unsigned members);

#endif
