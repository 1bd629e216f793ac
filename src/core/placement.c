#include "core/placement.h"

#include <sched.h>

static bool find_other_cpus(int cpu, cpu_set_t *allowed, cpu_set_t *others) {
    if (cpu < 0 || sched_getaffinity(0, sizeof *allowed, allowed) != 0) return false;
    *others = *allowed;
    CPU_CLR((size_t)cpu, others);
    return CPU_COUNT(others) > 0;
}

void leave_cpu(int cpu, unsigned least_cpus) {
    cpu_set_t allowed, others;
    if (find_other_cpus(cpu, &allowed, &others) && (unsigned)CPU_COUNT(&allowed) >= least_cpus &&
        sched_setaffinity(0, sizeof others, &others) == 0)
        sched_setaffinity(0, sizeof allowed, &allowed);
}

static void *end_at_once(void *nothing) { return nothing; }

bool wake_another_cpu(pthread_t *waker) {
    enum { STACK_BYTES = 256 << 10 }; /* the default may be all that `ulimit -v` has left */
    cpu_set_t allowed, others;
    pthread_attr_t attributes;
    if (!find_other_cpus(sched_getcpu(), &allowed, &others) || pthread_attr_init(&attributes) != 0)
        return false;
    const bool started = pthread_attr_setstacksize(&attributes, STACK_BYTES) == 0 &&
                         pthread_attr_setaffinity_np(&attributes, sizeof others, &others) == 0 &&
                         pthread_create(waker, &attributes, end_at_once, NULL) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}
