#include "core/barrier.h"

/* About what it costs to sleep and be woken. It is a time, because one pause takes from 1 to 140
 * cycles. Yielding instead would give a busy neighbour a whole time slice at every barrier. */
static const double SPIN_SECONDS = 80e-6;
enum { SPINS_BETWEEN_CLOCKS = 64 };

static void relax(void) {
#if defined(__x86_64__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("yield");
#endif
}

void gate_init(gate *gate, unsigned patience) {
    *gate = (struct gate){.patience = patience,
                          .lock = PTHREAD_MUTEX_INITIALIZER,
                          .advanced = PTHREAD_COND_INITIALIZER};
}

static void barrier_init(barrier *barrier, unsigned patience) {
    atomic_init(&barrier->arrived, 0);
    gate_init(&barrier->gate, patience);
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

static bool spin_past(gate *gate, unsigned last_ticket) {
    for (unsigned spins = 0; spins < SPINS_BETWEEN_CLOCKS; spins++) {
        /* Acquire: pairs with the increment in gate_advance(). */
        if (atomic_load_explicit(&gate->ticket, memory_order_acquire) != last_ticket) return true;
        relax();
    }
    return false;
}

void gate_wait(gate *gate, unsigned last_ticket) {
    if (spin_past(gate, last_ticket)) return;
    for (const double until = clock_seconds() + SPIN_SECONDS * gate->patience;
         clock_seconds() < until;)
        if (spin_past(gate, last_ticket)) return;
    sleep_past(gate, last_ticket);
}

/* True for the last of the members, who leaves the barrier ready for its next use. */
static bool arrive(barrier *barrier, unsigned members) {
    /* Acquire and release: the last to arrive gathers everyone's writes, and passes them on at a
     * gate or at the next node. That also publishes the relaxed reset. */
    if (atomic_fetch_add_explicit(&barrier->arrived, 1, memory_order_acq_rel) + 1 < members)
        return false;
    atomic_store_explicit(&barrier->arrived, 0, memory_order_relaxed);
    return true;
}

/* The last to arrive gets true at once, and owes the others a gate_advance(). */
static bool arrive_or_wait(barrier *barrier, unsigned members) {
    /* Relaxed: the ticket cannot advance until this thread has arrived, below. */
    const unsigned ticket = atomic_load_explicit(&barrier->gate.ticket, memory_order_relaxed);
    if (arrive(barrier, members)) return true;
    gate_wait(&barrier->gate, ticket);
    return false;
}

static unsigned groups_of(unsigned members) { return (unsigned)divide_up(members, TREE_FANOUT); }

static unsigned group_size(unsigned member, unsigned members) {
    return (unsigned)least_of(members - member / TREE_FANOUT * TREE_FANOUT, TREE_FANOUT);
}

/* The nodes lie level by level, leaves first. Their places follow the capacity, so a member has
 * the same ones whatever the number of members. */
static barrier_tree without_leaves(barrier_tree tree) {
    return (barrier_tree){tree.nodes + groups_of(tree.capacity), groups_of(tree.capacity)};
}

void barrier_tree_init(barrier_tree *tree, barrier *nodes, unsigned capacity, unsigned patience) {
    *tree = (barrier_tree){nodes, capacity};
    for (barrier_tree rest = *tree; rest.capacity > 1; rest = without_leaves(rest))
        for (unsigned i = 0; i < groups_of(rest.capacity); i++)
            barrier_init(&rest.nodes[i], patience);
}

void barrier_tree_wait(barrier_tree *tree, unsigned member, unsigned members) {
    assert(member < members && members <= tree->capacity);
    barrier *last_at[16]; /* enough levels for any unsigned number of members */
    unsigned count = 0;
    for (barrier_tree rest = *tree; members > 1; rest = without_leaves(rest)) {
        barrier *node = &rest.nodes[member / TREE_FANOUT];
        if (!arrive_or_wait(node, group_size(member, members))) break;
        last_at[count++] = node;
        member /= TREE_FANOUT;
        members = groups_of(members);
    }
    /* From the root down, so that whoever leaves finds every node above it open again. */
    while (count) gate_advance(&last_at[--count]->gate);
}

bool barrier_tree_arrive(barrier_tree *tree, unsigned member, unsigned members) {
    assert(member < members && members <= tree->capacity);
    for (barrier_tree rest = *tree; members > 1; rest = without_leaves(rest)) {
        if (!arrive(&rest.nodes[member / TREE_FANOUT], group_size(member, members))) return false;
        member /= TREE_FANOUT;
        members = groups_of(members);
    }
    return true;
}
