#include "projection/delays.h"

#include "core/barrier.h"
#include "core/team.h"

#include <math.h>
#include <stdlib.h>

enum { SAMPLES = 101 };

typedef struct samples {
    run *run;
    double wait;
    double arrived[SAMPLES], left[2][SAMPLES];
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
        taken->left[member][i] = clock_seconds();
    }
}

static int by_value(const void *a, const void *b) {
    const double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

static double median_delay(samples *taken, unsigned member) {
    double *left = taken->left[member];
    for (unsigned i = 0; i < SAMPLES; i++) left[i] -= taken->arrived[i];
    qsort(left, SAMPLES, sizeof *left, by_value);
    return left[SAMPLES / 2];
}

bool delays_measure(delays *measured) {
    breadth_options options = breadth_options_defaults();
    options.threads = 2;
    run run;
    run_begin(&run, &options, NULL);
    for (int kind = 0; kind < WAIT_CLASSES; kind++) {
        samples taken = {.run = &run, .wait = ldexp(1e-6, kind)};
        team_run(&run, 2, take_samples, &taken);
        measured->after_wait[kind] = (delay){median_delay(&taken, 1), median_delay(&taken, 0)};
    }
    return run.most_threads == 2;
}

delay delay_after(const delays *measured, double waited) {
    return measured->after_wait[(int)fmin(round(log2(fmax(waited * 1e6, 1))), WAIT_CLASSES - 1)];
}
