#include "cli/output/console.h"

#include "cli/support/process.h"
#include "cli/support/status.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

static const double FIRST_DRAW_SECONDS = 0.5, REDRAW_SECONDS = 0.1;

static struct {
    bool allowed, showing;
    double next_draw;
} line;

void console_allow_progress(void) {
    const char *terminal = getenv("TERM");
    line.allowed = isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0);
    line.next_draw = now() + FIRST_DRAW_SECONDS;
}

static void describe(text *words, const breadth_progress *doing) {
    text_add(words, doing->activity);
    if (doing->share_done >= 0) text_format(words, " %.0f%%", 100 * doing->share_done);
    if (doing->states && doing->seconds > 0) {
        text_format(words, ", depth %" PRIu64 ", ", doing->depth);
        text_add_amount(words, (double)doing->states);
        text_add(words, " states, ");
        text_add_amount(words, (double)doing->states / doing->seconds);
        text_add(words, "/s");
    }
    text_add(words, ", ");
    text_add_size(words, doing->memory);
    if (doing->disk) {
        text_add(words, " and ");
        text_add_size(words, doing->disk);
        text_add(words, " on disk");
    }
    text_format(words, ", %.1f s", doing->seconds);
}

/* A line that wrapped could not be erased. */
static int usable_width(void) {
    struct winsize window;
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col ? window.ws_col - 1 : 79;
}

void console_progress(uint64_t done, uint64_t total, const breadth_progress *doing) {
    if (!line.allowed || now() < line.next_draw) return;
    line.next_draw = now() + REDRAW_SECONDS;
    pid_t foreground = tcgetpgrp(STDERR_FILENO);
    if (foreground > 0 && foreground != getpgrp()) return;
    text words = {0};
    if (total > 1)
        text_format(&words, "%" PRIu64 " of %" PRIu64 " done (%.0f%%)%s", done, total,
                    100 * (double)done / (double)total, doing ? "; " : "");
    if (doing) describe(&words, doing);
    if (words.length) {
        fprintf(stderr, "\r%.*s\033[K", usable_width(), text_string(&words));
        line.showing = true;
    }
    text_free(&words);
}

void console_clear(void) {
    if (line.showing) fputs("\r\033[K", stderr);
    line.showing = false;
}

void console_make_way(void) {
    console_clear();
    if (line.allowed) line.next_draw = now() + FIRST_DRAW_SECONDS;
}

void console_write(const text *lines) {
    if (!lines->length) return;
    console_clear();
    fwrite(lines->bytes, 1, lines->length, stderr);
}

void console_say(const char *kind, const char *message) {
    console_clear();
    fprintf(stderr, "breadth: %s%s\n", kind, message);
}

void console_warn(bool quiet, const char *format, ...) {
    if (quiet) return;
    breadth_error warning;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(warning.message, sizeof warning.message, format, arguments);
    va_end(arguments);
    console_say("warning: ", warning.message);
}

int console_conclude(breadth_status status, const breadth_error *error) {
    console_clear();
    if (status) console_say("", error->message);
    return exit_status(status);
}
