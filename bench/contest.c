#include "contest.h"
#include "shim.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

typedef struct entry {
    workload workload;
    const contender *contender;
    breadth_options options;
} entry;

/* Entries of one workload run one after another, and share its input and its reference run. */
static struct {
    workload workload;
    void *input;
    attempt reference;
} current;

double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

void *checked(void *allocation) {
    if (allocation) return allocation;
    fputs("breadth-bench: out of memory\n", stderr);
    exit(1);
}

attempt attempt_from(breadth_status status, const breadth_result *result, double began) {
    attempt attempt = {.seconds = now() - began, .failed = status != BREADTH_OK};
    if (attempt.failed) return attempt;
    attempt.peak_memory = breadth_result_peak_memory(result);
    const breadth_outcome outcome = breadth_result_outcome(result);
    if (outcome != BREADTH_EXPLORED) {
        attempt.answer.steps =
            outcome == BREADTH_FOUND ? breadth_result_steps(result) : BREADTH_NO_LIMIT;
        return attempt;
    }
    attempt.answer.states = breadth_result_states(result);
    attempt.answer.depth = breadth_result_depth(result);
    uint64_t count;
    const uint64_t *levels = breadth_result_levels(result, &count);
    for (uint64_t i = 0; i < count; i++)
        attempt.answer.levels_digest = digest_with(attempt.answer.levels_digest, levels[i]);
    return attempt;
}

static void discard_current(void) {
    if (current.input) current.workload.discard(current.input);
}

static void make_current(const workload *workload) {
    if (strcmp(workload->name, current.workload.name) == 0) return;
    discard_current();
    current.workload = *workload;
    current.input = workload->make(workload->recipe);
    current.reference = workload->reference->run(current.input, NULL);
}

static void run_entry(bench_state *state, const void *argument) {
    const entry *entry = argument;
    make_current(&entry->workload);
    attempt attempt = current.reference;
    double seconds = 0, runs = 0;
    while (bench_keep_running(state)) {
        if (entry->contender != entry->workload.reference)
            attempt = entry->contender->run(current.input, &entry->options);
        if (attempt.failed ||
            memcmp(&attempt.answer, &current.reference.answer, sizeof attempt.answer) != 0) {
            bench_fail(state, attempt.failed ? "the search failed" : "wrong answer");
            return;
        }
        bench_set_seconds(state, attempt.seconds);
        seconds += attempt.seconds;
        runs++;
    }
    const double states = (double)attempt.answer.states, bytes = (double)attempt.peak_memory;
    const double cells = entry->workload.cells;
    /* CSV output needs every counter in every row, so one that does not apply is 0. */
    bench_set_counter(state, "speedup", current.reference.seconds * runs / seconds);
    bench_set_counter(state, "states/s", seconds > 0 ? states * runs / seconds : 0);
    bench_set_counter(state, "bits/cell", cells > 0 ? 8 * bytes / cells : 0);
    bench_set_counter(state, "bytes/state", cells == 0 && states > 0 ? bytes / states : 0);
}

void contest_enter_baseline(const workload *workload, const contender *contender) {
    char name[128];
    snprintf(name, sizeof name, "%s/%s", workload->name, contender->name);
    entry entry = {*workload, contender, breadth_options_defaults()};
    bench_register(name, run_entry, &entry, sizeof entry, true);
}

void contest_enter_breadth(const workload *workload, const contender *contender,
                           breadth_kernel kernel) {
    const unsigned cpus = breadth_available_cpus();
    entry entry = {*workload, contender, breadth_options_defaults()};
    entry.options.kernel = kernel;
    for (unsigned threads = 1; entry.options.threads < cpus; threads *= 2) {
        entry.options.threads = threads < cpus ? threads : cpus;
        char name[128];
        snprintf(name, sizeof name, "%s/%s/threads:%u", workload->name,
                 kernel == BREADTH_KERNEL_AUTO ? contender->name : breadth_kernel_name(kernel),
                 entry.options.threads);
        bench_register(name, run_entry, &entry, sizeof entry, false);
    }
}

int main(int argc, char **argv) {
    enter_grid_workloads();
    enter_string_workloads();
    int status = bench_main(argc, argv);
    discard_current();
    return status;
}
