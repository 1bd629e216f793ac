/* breadth-bench: times every solver of every workload, under Google Benchmark. */
#include "shim.h"
#include "workloads/costs.h"
#include "workloads/grids.h"
#include "workloads/puzzles.h"
#include "workloads/strings.h"

#include <stdio.h>

enum { SIDE = 8193 };

typedef struct benchmark {
    workload workload;
    const solver *solver;
    breadth_options options;
} benchmark;

/* A workload's benchmarks run one after another, and share its input and its reference trial. */
static struct {
    workload workload;
    void *input;
    trial reference;
} current;

static void discard_current(void) {
    if (current.input) current.workload.discard(current.input);
}

static void make_current(const workload *workload) {
    if (strcmp(workload->name, current.workload.name) == 0) return;
    discard_current();
    current.workload = *workload;
    current.input = workload->make(workload);
    current.reference = workload->reference->run(current.input, NULL);
}

static void run_benchmark(bench_state *state, const void *argument) {
    const benchmark *benchmark = argument;
    make_current(&benchmark->workload);
    trial tried = current.reference;
    double seconds = 0, runs = 0;
    while (bench_keep_running(state)) {
        if (benchmark->solver != benchmark->workload.reference)
            tried = benchmark->solver->run(current.input, &benchmark->options);
        if (!trial_agrees(&tried, &current.reference)) {
            bench_fail(state, tried.failed ? "the search failed" : "wrong answer");
            return;
        }
        bench_set_seconds(state, tried.seconds);
        seconds += tried.seconds;
        runs++;
    }
    const double states = (double)tried.answer.states, bytes = (double)tried.peak_memory;
    const double cells = benchmark->workload.cells;
    /* CSV output needs every counter in every row, so one that does not apply is 0. */
    bench_set_counter(state, "speedup", current.reference.seconds * runs / seconds);
    bench_set_counter(state, "states/s", seconds > 0 ? states * runs / seconds : 0);
    bench_set_counter(state, "bits/cell", cells > 0 ? 8 * bytes / cells : 0);
    bench_set_counter(state, "bytes/state", cells == 0 && states > 0 ? bytes / states : 0);
}

/* A baseline is timed once. */
static void register_baseline(const workload *workload, const solver *solver) {
    if (!solver || !solver->name) return;
    char name[128];
    snprintf(name, sizeof name, "%s/%s", workload->name, solver->name);
    const benchmark added = {*workload, solver, breadth_options_defaults()};
    bench_register(name, run_benchmark, &added, sizeof added, true);
}

/* At 1, 2, 4 ... threads, up to the CPUs. */
static void register_breadth(const workload *workload, const solver *solver,
                             breadth_kernel kernel) {
    const unsigned cpus = breadth_available_cpus();
    benchmark added = {*workload, solver, breadth_options_defaults()};
    added.options.kernel = kernel;
    for (unsigned threads = 1; added.options.threads < cpus; threads *= 2) {
        added.options.threads = threads < cpus ? threads : cpus;
        char name[128];
        snprintf(name, sizeof name, "%s/%s/threads:%u", workload->name,
                 kernel == BREADTH_KERNEL_AUTO ? solver->name : breadth_kernel_name(kernel),
                 added.options.threads);
        bench_register(name, run_benchmark, &added, sizeof added, false);
    }
}

static void register_workload(const workload *workload) {
    register_baseline(workload, workload->reference);
    register_baseline(workload, workload->rival);
    if (workload->without) register_breadth(workload, workload->without, BREADTH_KERNEL_AUTO);
    if (!workload->each_kernel) register_breadth(workload, workload->breadth, BREADTH_KERNEL_AUTO);
    for (breadth_kernel kernel = BREADTH_KERNEL_PORTABLE, chosen;
         workload->each_kernel && kernel <= BREADTH_KERNEL_AVX512; kernel++)
        if (breadth_kernel_choose(kernel, &chosen, NULL) == BREADTH_OK)
            register_breadth(workload, workload->breadth, kernel);
}

int main(int argc, char **argv) {
    each_grid_workload(register_workload, SIDE);
    each_cost_workload(register_workload, SIDE);
    each_string_workload(register_workload);
    each_puzzle_workload(register_workload);
    int status = bench_main(argc, argv);
    discard_current();
    return status;
}
