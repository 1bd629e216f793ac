/* Standard error: messages, and the progress line that makes way for them. One thread at a time. */
#ifndef BREADTH_CLI_OUTPUT_CONSOLE_H
#define BREADTH_CLI_OUTPUT_CONSOLE_H

#include "cli/support/text.h"

/* Lets the progress line appear, if standard error is a terminal and the work turns out long. */
void console_allow_progress(void);

/* Shows how many of several jobs are done, or what one is doing, or both. `doing` may be NULL. */
void console_progress(uint64_t done, uint64_t total, const breadth_progress *doing);
void console_clear(void);

/* Clears the line and holds it back for a while, since answers may be on their way to the screen.
 */
void console_make_way(void);

void console_write(const text *lines);
void console_say(const char *kind, const char *message);

/* Gives the warning unless `quiet`. */
void console_warn(bool quiet, const char *format, ...) PRINTF_LIKE(2);

/* Says what went wrong, if anything, and returns the exit status. */
int console_conclude(breadth_status status, const breadth_error *error);

#endif
