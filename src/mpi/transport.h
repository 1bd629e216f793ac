/* Messages between ranks. Any thread may use these, and they wait without keeping a core busy.
 *
 * MPI's errors are left fatal: if a rank is lost, the whole run ends, with no partial answer. */
#ifndef BREADTH_MPI_TRANSPORT_H
#define BREADTH_MPI_TRANSPORT_H

#include "cli/args/machine.h"
#include "cli/support/text.h"

typedef struct world {
    int rank, ranks;
    machine_share share;
    uint64_t jobs_run, bytes_sent;
} world;

extern world WORLD;

enum { LEADER = 0, ANY_RANK = -1 };

void transport_open(int *argc, char ***argv);
_Noreturn void transport_abort(const char *why);

void transport_send(int rank, int tag, const void *bytes, size_t length);

/* Replaces the text by the next message with this tag, and gives its sender. With `or_none`,
 * gives ANY_RANK instead of waiting. */
int transport_receive(int rank, int tag, text *message, bool or_none);

/* From the leader to all. */
void transport_broadcast(void *bytes, size_t length);

/* Sleeps, for longer as the count of fruitless tries grows. */
void transport_nap(unsigned *tries);

#endif
