/* Google Benchmark for benchmarks written in C. */
#ifndef BREADTH_BENCH_SHIM_H
#define BREADTH_BENCH_SHIM_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bench_state bench_state;
typedef void bench_function(bench_state *state, const void *argument);

/* Copies the name and the argument. A benchmark that runs `once` is not repeated. */
void bench_register(const char *name, bench_function *function, const void *argument,
                    unsigned argument_size, bool once);

/* Each iteration reports its own wall time. */
bool bench_keep_running(bench_state *state);
void bench_set_seconds(bench_state *state, double seconds);
void bench_set_counter(bench_state *state, const char *name, double value);

/* Ends the benchmark, and makes bench_main() fail. */
void bench_fail(bench_state *state, const char *message);

/* Skips those named huge/... unless --benchmark_filter is given. Returns the exit status. */
int bench_main(int argc, char **argv);

#ifdef __cplusplus
}
#endif

#endif
