#include "core/barrier.h"

/* Some tens of microseconds: about what it costs to sleep and be woken. Yielding instead would
 * hand a busy neighbour a whole time slice at every barrier. */
enum { SPINS = 1536 };

static void relax(void) {
#if defined(__x86_64__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("yield");
#endif
}

void gate_init(gate *gate) {
    *gate = (struct gate){.lock = PTHREAD_MUTEX_INITIALIZER, .advanced = PTHREAD_COND_INITIALIZER};
}

void barrier_init(barrier *barrier) {
    atomic_init(&barrier->arrived, 0);
    gate_init(&barrier->gate);
}

/* Sequentially consistent, here and in sleep_past(): each side writes one counter and then reads
 * the other, so either the sleeper sees the ticket or the waker sees the sleeper. */
void gate_advance(gate *gate) {
    atomic_fetch_add(&gate->ticket, 1);
    if (atomic_load(&gate->sleepers) == 0) return;
    pthread_mutex_lock(&gate->lock);
    pthread_cond_broadcast(&gate->advanced);
    pthread_mutex_unlock(&gate->lock);
}

static void sleep_past(gate *gate, unsigned last_ticket) {
    pthread_mutex_lock(&gate->lock);
    atomic_fetch_add(&gate->sleepers, 1);
    while (atomic_load(&gate->ticket) == last_ticket)
        pthread_cond_wait(&gate->advanced, &gate->lock);
    atomic_fetch_sub(&gate->sleepers, 1);
    pthread_mutex_unlock(&gate->lock);
}

void gate_wait(gate *gate, unsigned last_ticket) {
    for (unsigned tries = 0; tries < SPINS; tries++) {
        /* Acquire: pairs with the increment in gate_advance(). */
        if (atomic_load_explicit(&gate->ticket, memory_order_acquire) != last_ticket) return;
        relax();
    }
    sleep_past(gate, last_ticket);
}

void barrier_wait(barrier *barrier, unsigned members) {
    if (members == 1) return;
    /* Relaxed: the ticket cannot advance until this thread has arrived, below. */
    unsigned ticket = atomic_load_explicit(&barrier->gate.ticket, memory_order_relaxed);
    /* Acquire and release: the last to arrive gathers everyone's writes, and the gate passes them
     * on. That also publishes the relaxed reset. */
    if (atomic_fetch_add_explicit(&barrier->arrived, 1, memory_order_acq_rel) + 1 < members) {
        gate_wait(&barrier->gate, ticket);
        return;
    }
    atomic_store_explicit(&barrier->arrived, 0, memory_order_relaxed);
    gate_advance(&barrier->gate);
}
