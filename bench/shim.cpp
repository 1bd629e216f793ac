#include "shim.h"

#include <benchmark/benchmark.h>
#include <vector>

struct bench_state {
    benchmark::State &state;
};

// Google Benchmark exits with 0 after an error.
static bool any_failed = false;

void bench_register(const char *name, bench_function *function, const void *argument,
                    unsigned argument_size, bool once) {
    const char *bytes = static_cast<const char *>(argument);
    std::vector<char> copy(bytes, bytes + argument_size);
    auto *added = benchmark::RegisterBenchmark(name, [=](benchmark::State &state) {
        bench_state wrapped{state};
        function(&wrapped, copy.data());
    });
    added->UseManualTime()->Unit(benchmark::kMillisecond);
    if (once) added->Iterations(1);
}

bool bench_keep_running(bench_state *state) { return state->state.KeepRunning(); }

void bench_set_seconds(bench_state *state, double seconds) {
    state->state.SetIterationTime(seconds);
}

void bench_set_counter(bench_state *state, const char *name, double value) {
    state->state.counters[name] = value;
}

void bench_fail(bench_state *state, const char *message) {
    any_failed = true;
    state->state.SkipWithError(message);
}

int bench_main(int argc, char **argv) {
    char filter[] = "--benchmark_filter=-^huge/", least_time[] = "--benchmark_min_time=0.2";
    std::vector<char *> arguments{argv[0], filter, least_time};
    arguments.insert(arguments.end(), argv + 1, argv + argc);
    argc = static_cast<int>(arguments.size());
    benchmark::Initialize(&argc, arguments.data());
    if (benchmark::ReportUnrecognizedArguments(argc, arguments.data())) return 2;
    size_t ran = benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
    return any_failed || ran == 0;
}
