/* Messages between ranks. Any thread may use these, and they wait without keeping a core busy.
 *
 * MPI's errors are left fatal: if a rank is lost, the whole run ends, with no partial answer. */
#ifndef BREADTH_MPI_WIRE_H
#define BREADTH_MPI_WIRE_H

#include "cli/text.h"

typedef struct world {
    int rank, ranks;
    unsigned neighbours; /* ranks on this machine, this one included */
    uint64_t jobs_run, bytes_sent;
} world;

extern world WORLD;

enum { LEADER = 0, ANY_RANK = -1 };

void wire_open(int *argc, char ***argv);
_Noreturn void wire_abort(const char *why);

void wire_send(int rank, int tag, const void *bytes, size_t length);

/* Replaces the text by the next message with this tag, and gives its sender. With `or_none`,
 * gives ANY_RANK instead of waiting. */
int wire_receive(int rank, int tag, text *message, bool or_none);

/* From the leader to all. */
void wire_broadcast(void *bytes, size_t length);

/* Sleeps, for longer as the count of fruitless tries grows. */
void wire_nap(unsigned *tries);

#endif
