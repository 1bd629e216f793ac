#include "cli/support/status.h"

#include <stdarg.h>
#include <stdio.h>

int exit_status(breadth_status status) {
    if (status == BREADTH_OK) return EXIT_ANSWERED;
    if (status == BREADTH_INVALID) return EXIT_BAD;
    if (status == BREADTH_CANCELLED) return EXIT_INTERRUPTED;
    return is_stop(status) ? EXIT_STOPPED : EXIT_FAILED;
}

bool is_stop(breadth_status status) {
    return status == BREADTH_OUT_OF_MEMORY || status == BREADTH_TIMED_OUT ||
           status == BREADTH_CANCELLED;
}

void explain(breadth_error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}
