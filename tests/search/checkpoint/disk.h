/* Stands between checkpoints and the disk, through the linker's --wrap. It makes syncs free, aborts
 * if they come in an order that a power cut could catch out, and brings about faults. */
#ifndef BREADTH_TESTS_CHECKPOINT_DISK_H
#define BREADTH_TESTS_CHECKPOINT_DISK_H

#include <stdbool.h>
#include <stddef.h>

typedef enum disk_fault {
    DISK_SOUND,
    DISK_KILL,      /* the process ends with KILLED, half way through if the call is a write */
    DISK_FAIL_ONCE, /* that call fails */
    DISK_FULL       /* it and all later ones fail, but for removals */
} disk_fault;

enum { KILLED = 77 };

/* The fault strikes at this thread's call of that number that changes the disk, from now and 0. */
void disk_plan(disk_fault fault, size_t call);
bool disk_has_struck(void);

/* Until the next plan, spilled files seem to be on another file system. */
void disk_forbid_links(void);
/* The manifests that this thread has put in place since the plan. */
size_t disk_commits(void);

#endif
