/* Failures, and the exit statuses that they lead to. */
#ifndef BREADTH_CLI_SUPPORT_STATUS_H
#define BREADTH_CLI_SUPPORT_STATUS_H

#include "cli/support/text.h"

enum { EXIT_ANSWERED = 0, EXIT_FAILED = 1, EXIT_BAD = 2, EXIT_STOPPED = 3, EXIT_INTERRUPTED = 130 };

int exit_status(breadth_status status);

/* Whether the work was cut short by memory, time or a signal, with nothing wrong. */
bool is_stop(breadth_status status);

void explain(breadth_error *error, const char *format, ...) PRINTF_LIKE(2);

/* Expressions that explain, and then have a value that compilers and analysers can see. */
#define fail(error, status, ...) (explain(error, __VA_ARGS__), (breadth_status)(status))
#define refuse(error, ...) fail(error, BREADTH_INVALID, __VA_ARGS__)
#define interruption(error) fail(error, BREADTH_CANCELLED, "interrupted")
#define no_memory(error) fail(error, BREADTH_OUT_OF_MEMORY, "ran out of memory")

#endif
