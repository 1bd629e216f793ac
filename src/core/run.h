/* One call into the library: its options, clock, memory count, threads and first failure.
 *
 * Inner functions take the run and return bool. The one that fails says why with run_fail(); the
 * rest only pass false upwards, and the public function returns run_status(). */
#ifndef BREADTH_CORE_RUN_H
#define BREADTH_CORE_RUN_H

#include "core/numbers.h"

#include <assert.h>
#include <breadth/base.h>
#include <stdarg.h>
#include <stdatomic.h>

#define CACHE_LINE 64
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

typedef struct run {
    /* Every thread reads the status, and any may write the counts: see memory.h. */
    _Alignas(CACHE_LINE) _Atomic uint64_t memory_held;
    _Atomic uint64_t memory_peak, memory_limit;
    breadth_progress progress; /* the work keeps this current; run_poll() adds time and memory */
    double began, next_report;
    _Alignas(CACHE_LINE) _Atomic breadth_status status;
    unsigned threads, most_threads; /* see team.h */
    struct team *team;
    breadth_error *error;
    breadth_options options;
} run;

/* The options and the error may be NULL. Fails on options that make no sense. */
bool run_begin(run *run, const breadth_options *options, breadth_error *error);

/* Defines TYPE_init(), which exports the inline TYPE_defaults(). */
// NOLINTBEGIN(bugprone-macro-parentheses): these are a type and a parameter's name
#define DEFINE_INIT(type, name)                                                                    \
    void type##_init(type *name, size_t size) {                                                    \
        const type defaults = type##_defaults();                                                   \
        memcpy(name, &defaults, least_of(size, sizeof defaults));                                  \
    }
// NOLINTEND(bugprone-macro-parentheses)

/* Fails unless the caller has given the argument. */
#define run_require(run, given) ((given) || run_fail(run, BREADTH_INVALID, "an argument is NULL"))

/* vsnprintf(), with each {setting} in the format spelt as the caller's users know it. All messages
 * go through this. */
void run_format(const run *run, char *message, size_t size, const char *format, va_list arguments)
    __attribute__((format(printf, 4, 0)));

/* Records the failure unless there is an earlier one. Any thread may call it. */
void run_record_failure(run *run, breadth_status status, const char *format, ...) PRINTF_LIKE(3);

/* The same as an expression that is false, where compilers and analysers can see that it is. */
#define run_fail(...) (run_record_failure(__VA_ARGS__), run_failed())
static inline bool run_failed(void) { return false; }
bool run_fail_of_time(run *run);

/* Relaxed: the status only hurries threads to their next barrier, and the message is read after
 * they have joined. */
static inline breadth_status run_status(const run *run) {
    return atomic_load_explicit(&run->status, memory_order_relaxed);
}

static inline bool run_ok(const run *run) { return run_status(run) == BREADTH_OK; }

/* Checks the time, reports progress and notices cancellation; false if the work must stop. Call it
 * every few milliseconds, on the calling thread alone; within a task, see team_poll(). */
bool run_poll(run *run);

/* For a loop of short steps, counted from 0: polls at the last step of each `period`. */
static inline bool run_poll_every(run *run, uint64_t step, uint64_t period) {
    return (step + 1) % period != 0 || run_poll(run);
}

/* On the calling thread alone. */
void run_warn(run *run, const char *format, ...) PRINTF_LIKE(2);

double clock_seconds(void);

#endif
