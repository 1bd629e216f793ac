/* What the system tells this process: signals, the time, and its use of memory. */
#ifndef BREADTH_CLI_SUPPORT_PROCESS_H
#define BREADTH_CLI_SUPPORT_PROCESS_H

#include <breadth/base.h>

/* From here on, Ctrl-C and SIGTERM only set the flag and break a blocked read. */
void catch_signals(void);
bool interrupted(void);

/* An on_progress that shows nothing. */
bool until_interrupted(const breadth_progress *progress, void *context);

/* An on_progress for writes that are still worth making after a signal, unless their reader has
 * stalled. Its context is a double, 0 at first. */
bool until_stalled(const breadth_progress *progress, void *give_up_at);

/* Seconds on a steady clock. */
double now(void);

/* The most memory that this process has had in use. */
uint64_t peak_resident_bytes(void);

#endif
