#include "mpi/wire.h"

#include "cli/console.h"
#include "cli/status.h"

#include <limits.h>
#include <mpi.h>
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <unistd.h>

world WORLD;

/* Never held while waiting, so MPI_THREAD_SERIALIZED is enough. */
static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;

void wire_open(int *argc, char ***argv) {
    int provided, neighbours;
    MPI_Comm machine;
    MPI_Init_thread(argc, argv, MPI_THREAD_SERIALIZED, &provided);
    if (provided < MPI_THREAD_SERIALIZED) wire_abort("this MPI does not support threads");
    MPI_Comm_rank(MPI_COMM_WORLD, &WORLD.rank);
    MPI_Comm_size(MPI_COMM_WORLD, &WORLD.ranks);
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_size(machine, &neighbours);
    MPI_Comm_free(&machine);
    WORLD.neighbours = (unsigned)neighbours;
}

void wire_abort(const char *why) {
    console_say("", why);
    pthread_mutex_lock(&turn);
    MPI_Abort(MPI_COMM_WORLD, EXIT_FAILED);
    abort();
}

void wire_nap(unsigned *tries) {
    enum { EAGER_TRIES = 16, LONGEST_MICROSECONDS = 500 };
    if (*tries < LONGEST_MICROSECONDS) ++*tries;
    if (*tries < EAGER_TRIES)
        sched_yield();
    else
        usleep(*tries);
}

/* With the lock held. Afterwards, MPI_Wait() returns at once. */
static void await(MPI_Request request) {
    int done = 0;
    for (unsigned tries = 0;;) {
        MPI_Request_get_status(request, &done, MPI_STATUS_IGNORE);
        if (done) return;
        pthread_mutex_unlock(&turn);
        wire_nap(&tries);
        pthread_mutex_lock(&turn);
    }
}

void wire_send(int rank, int tag, const void *bytes, size_t length) {
    if (length > INT_MAX) wire_abort("an answer is too long to send");
    MPI_Request request;
    pthread_mutex_lock(&turn);
    MPI_Isend(bytes, (int)length, MPI_BYTE, rank, tag, MPI_COMM_WORLD, &request);
    await(request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    pthread_mutex_unlock(&turn);
}

int wire_receive(int rank, int tag, text *message, bool or_none) {
    MPI_Status status;
    int arrived = 0, length;
    for (unsigned tries = 0;; wire_nap(&tries)) {
        pthread_mutex_lock(&turn);
        MPI_Iprobe(rank == ANY_RANK ? MPI_ANY_SOURCE : rank, tag, MPI_COMM_WORLD, &arrived,
                   &status);
        if (arrived) MPI_Get_count(&status, MPI_BYTE, &length);
        pthread_mutex_unlock(&turn);
        if (arrived) break;
        if (or_none) return ANY_RANK;
    }
    message->length = 0;
    if (!text_grow(message, (size_t)length)) wire_abort("no memory for a message");
    message->length = (size_t)length;
    MPI_Request request;
    pthread_mutex_lock(&turn);
    MPI_Irecv(message->bytes, length, MPI_BYTE, status.MPI_SOURCE, tag, MPI_COMM_WORLD, &request);
    await(request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    pthread_mutex_unlock(&turn);
    return status.MPI_SOURCE;
}

void wire_broadcast(void *bytes, size_t length) {
    pthread_mutex_lock(&turn);
    for (size_t at = 0; at < length; at += INT_MAX) {
        int part = length - at < INT_MAX ? (int)(length - at) : INT_MAX;
        MPI_Request request;
        MPI_Ibcast((char *)bytes + at, part, MPI_BYTE, LEADER, MPI_COMM_WORLD, &request);
        await(request);
        MPI_Wait(&request, MPI_STATUS_IGNORE);
    }
    pthread_mutex_unlock(&turn);
}
