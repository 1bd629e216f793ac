#include "cli/support/process.h"

#include "cli/support/status.h"

#include <signal.h>
#include <stdatomic.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

/* When the first signal came, plus one; zero before it. Relaxed: it publishes nothing else. */
static atomic_long signal_second;

/* Tools such as timeout(1) signal twice at once, so only a later signal means "now". */
static void on_signal(int number) {
    (void)number;
    struct timespec moment;
    clock_gettime(CLOCK_MONOTONIC, &moment);
    long first = 0, second = moment.tv_sec + 1;
    if (!atomic_compare_exchange_strong_explicit(&signal_second, &first, second,
                                                 memory_order_relaxed, memory_order_relaxed) &&
        second - first >= 2)
        _exit(EXIT_INTERRUPTED);
}

void catch_signals(void) {
    static const int endings[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        struct sigaction before, action = {.sa_handler = on_signal};
        sigaction(endings[i], NULL, &before);
        if (before.sa_handler != SIG_IGN) sigaction(endings[i], &action, NULL);
    }
    /* A file that outgrows `ulimit -f` is then an ordinary failed write. */
    signal(SIGXFSZ, SIG_IGN);
}

bool interrupted(void) { return atomic_load_explicit(&signal_second, memory_order_relaxed) != 0; }

bool until_interrupted(const breadth_progress *progress, void *context) {
    (void)progress;
    (void)context;
    return !interrupted();
}

bool until_stalled(const breadth_progress *progress, void *give_up_at) {
    (void)progress;
    enum { GRACE_SECONDS = 1 };
    double *deadline = give_up_at;
    if (!interrupted()) return true;
    if (*deadline == 0) *deadline = now() + GRACE_SECONDS;
    return now() < *deadline;
}

double now(void) {
    struct timespec moment;
    clock_gettime(CLOCK_MONOTONIC, &moment);
    return (double)moment.tv_sec + (double)moment.tv_nsec * 1e-9;
}

uint64_t peak_resident_bytes(void) {
    struct rusage usage;
    return getrusage(RUSAGE_SELF, &usage) == 0 ? (uint64_t)usage.ru_maxrss * 1024 : 0;
}
