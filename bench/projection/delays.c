#include "projection/delays.h"

#include "core/barrier.h"
#include "core/team.h"

#include <math.h>
#include <stdlib.h>

enum { SAMPLES = 101 };

typedef struct samples {
    run *run;
    double wait;
    double arrived[SAMPLES], left[SAMPLES];
} samples;

static void take_samples(void *context, unsigned member, unsigned members) {
    samples *taken = context;
    for (unsigned i = 0; i < SAMPLES; i++) {
        team_barrier(taken->run, members);
        if (member == 0) {
            const double until = clock_seconds() + taken->wait;
            while ((taken->arrived[i] = clock_seconds()) < until) continue;
        }
        team_barrier(taken->run, members);
        if (member == 1) taken->left[i] = clock_seconds();
    }
}

static int by_value(const void *a, const void *b) {
    const double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

bool delays_measure(delays *measured) {
    breadth_options options = breadth_options_defaults();
    options.threads = 2;
    run run;
    run_begin(&run, &options, NULL);
    for (int kind = 0; kind < WAIT_CLASSES; kind++) {
        samples taken = {.run = &run, .wait = ldexp(1e-6, kind)};
        team_run(&run, 2, take_samples, &taken);
        for (unsigned i = 0; i < SAMPLES; i++) taken.left[i] -= taken.arrived[i];
        qsort(taken.left, SAMPLES, sizeof *taken.left, by_value);
        measured->after_wait[kind] = taken.left[SAMPLES / 2];
    }
    return run.most_threads == 2;
}

double delay_for(const delays *measured, unsigned members, double waited) {
    const int kind = (int)fmin(round(log2(fmax(waited * 1e6, 1))), WAIT_CLASSES - 1);
    const double meeting = measured->after_wait[0];
    const double waking = fmax(measured->after_wait[kind] - meeting, 0);
    return meeting * log2(members) + waking * ceil(log2(members) / log2(TREE_FANOUT));
}
