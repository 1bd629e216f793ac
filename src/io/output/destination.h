/* Where written bytes go: a draft that replaces the named file at the end, or else a device, a pipe
 * or a standard stream, written directly. */
#ifndef BREADTH_IO_OUTPUT_DESTINATION_H
#define BREADTH_IO_OUTPUT_DESTINATION_H

#include "core/run.h"

#include <limits.h>

typedef struct destination {
    int descriptor;
    bool borrowed, may_block;
    bool can_seek;         /* from 0, where it started */
    char name[PATH_MAX];   /* as the caller gave it */
    char target[PATH_MAX]; /* with links followed; empty when writing directly */
    char draft[PATH_MAX];  /* empty while the draft has no name */
} destination;

/* The destination starts zeroed. Call destination_close() whether or not this succeeds. */
bool destination_open(run *run, destination *to, const char *path);
void destination_adopt(destination *to, int descriptor, const char *name);

/* At an offset, if the destination can seek, any threads may write at once, each with its run. */
#define IN_SEQUENCE UINT64_MAX
bool destination_write(run *run, const destination *to, const void *bytes, size_t length,
                       uint64_t offset);
bool destination_commit(run *run, destination *to);

/* Removes a draft that was not committed. */
void destination_close(destination *to);

#endif
