#include "core/run.h"

#include <stdio.h>
#include <time.h>

static const double REPORT_INTERVAL_SECONDS = 0.05;

double clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

bool run_begin(run *run, const breadth_options *options, breadth_error *error) {
    *run = (struct run){.options = options ? *options : breadth_options_defaults(),
                        .error = error,
                        .progress = {.activity = "working", .share_done = -1},
                        .began = clock_seconds(),
                        .most_threads = 1};
    if (error) error->message[0] = '\0';
    if (!(run->options.timeout_seconds >= 0))
        return run_fail(run, BREADTH_INVALID, "the timeout must not be negative");
    atomic_init(&run->memory_limit, run->options.max_memory);
    return true;
}

static const char *name_of_setting(const run *run, const char *name, size_t *length) {
    for (const char *const *pair = run->options.setting_names; pair && *pair; pair += 2) {
        if (strlen(*pair) != *length || memcmp(*pair, name, *length) != 0) continue;
        *length = strlen(pair[1]);
        return pair[1];
    }
    return name;
}

/* Names are replaced in the format and not in the message, so a user's text is never touched. */
void run_format(const run *run, char *message, size_t size, const char *format, va_list arguments) {
    static const char NAME[] = "abcdefghijklmnopqrstuvwxyz_ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    enum { LONGEST_FORMAT = 512, LONGEST_NAME = 64, MOST_NAMES = 8 };
    char named[LONGEST_FORMAT + 2 * LONGEST_NAME * MOST_NAMES], *out = named;
    assert(strlen(format) < LONGEST_FORMAT);
    for (unsigned names = 0; *format;) {
        size_t length = *format == '{' && names < MOST_NAMES ? strspn(format + 1, NAME) : 0;
        if (!length || format[length + 1] != '}') {
            *out++ = *format++;
            continue;
        }
        const char *name = format + 1;
        format += length + 2;
        name = name_of_setting(run, name, &length);
        for (size_t i = 0; i < least_of(length, LONGEST_NAME); i++)
            if ((*out++ = name[i]) == '%') *out++ = '%';
        names++;
    }
    *out = '\0';
    /* The compiler has checked the format, and `named` has just the same conversions. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
    vsnprintf(message, size, named, arguments);
#pragma GCC diagnostic pop
}

void run_record_failure(run *run, breadth_status status, const char *format, ...) {
    breadth_status expected = BREADTH_OK;
    /* Relaxed: this only elects the message's one writer; joining the team publishes the text. */
    bool first = atomic_compare_exchange_strong_explicit(
        &run->status, &expected, status, memory_order_relaxed, memory_order_relaxed);
    if (!first || !run->error) return;
    va_list arguments;
    va_start(arguments, format);
    run_format(run, run->error->message, sizeof run->error->message, format, arguments);
    va_end(arguments);
}

bool run_fail_of_time(run *run) {
    return run_fail(run, BREADTH_TIMED_OUT, "ran out of time (see {timeout_seconds})");
}

bool run_poll(run *run) {
    const breadth_options *options = &run->options;
    if (!run_ok(run)) return false;
    if (options->timeout_seconds == 0 && !options->on_progress) return true;
    double seconds = clock_seconds() - run->began;
    if (options->timeout_seconds > 0 && seconds >= options->timeout_seconds)
        return run_fail_of_time(run);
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
    run_format(run, warning.message, sizeof warning.message, format, arguments);
    va_end(arguments);
    run->options.on_warning(warning.message, run->options.context);
}
