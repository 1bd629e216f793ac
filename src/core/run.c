#include "core/run.h"

#include <stdarg.h>
#include <stdio.h>
#include <time.h>

static const double REPORT_INTERVAL_SECONDS = 0.05;

double clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

bool run_accept(run *run, void *defaults, size_t size, size_t least, const void *given) {
    size_t given_size = 0;
    if (given) memcpy(&given_size, given, sizeof given_size);
    if (given_size < least)
        return run_fail(run, BREADTH_INVALID,
                        "a struct is missing, or did not come from its _defaults() function");
    /* A newer caller is welcome as long as it asks for nothing that this release lacks. */
    for (size_t i = size; i < given_size; i++)
        if (((const unsigned char *)given)[i])
            return run_fail(run, BREADTH_INVALID, "an option needs a newer release of breadth");
    memcpy(defaults, given, given_size < size ? given_size : size);
    memcpy(defaults, &size, sizeof size);
    return true;
}

bool run_begin(run *run, const breadth_options *options, breadth_error *error) {
    *run = (struct run){.options = breadth_options_defaults(),
                        .error = error,
                        .progress = {.activity = "working", .share_done = -1},
                        .began = clock_seconds(),
                        .most_threads = 1};
    if (error) error->message[0] = '\0';
    size_t first_size = offsetof(breadth_options, context) + sizeof(void *);
    if (options && !run_accept(run, &run->options, sizeof run->options, first_size, options))
        return false;
    if (!(run->options.timeout_seconds >= 0))
        return run_fail(run, BREADTH_INVALID, "the timeout must not be negative");
    atomic_init(&run->memory_limit, run->options.max_memory);
    return true;
}

void run_record_failure(run *run, breadth_status status, const char *format, ...) {
    breadth_status expected = BREADTH_OK;
    /* Relaxed: this only elects the message's one writer; joining the team publishes the text. */
    bool first = atomic_compare_exchange_strong_explicit(
        &run->status, &expected, status, memory_order_relaxed, memory_order_relaxed);
    if (!first || !run->error) return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(run->error->message, sizeof run->error->message, format, arguments);
    va_end(arguments);
}

bool run_poll(run *run) {
    const breadth_options *options = &run->options;
    if (!run_ok(run)) return false;
    if (options->timeout_seconds == 0 && !options->on_progress) return true;
    double seconds = clock_seconds() - run->began;
    if (options->timeout_seconds > 0 && seconds >= options->timeout_seconds)
        return run_fail(run, BREADTH_TIMED_OUT, "ran out of time (see --timeout)");
    if (!options->on_progress || (seconds < run->next_report && !options->stress)) return true;
    run->next_report = seconds + REPORT_INTERVAL_SECONDS;
    run->progress.seconds = seconds;
    /* Relaxed: a figure for display. */
    run->progress.memory = atomic_load_explicit(&run->memory_held, memory_order_relaxed);
    return options->on_progress(&run->progress, options->context) ||
           run_fail(run, BREADTH_CANCELLED, "interrupted");
}

void run_warn(run *run, const char *format, ...) {
    if (!run->options.on_warning) return;
    breadth_error warning;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(warning.message, sizeof warning.message, format, arguments);
    va_end(arguments);
    run->options.on_warning(warning.message, run->options.context);
}
