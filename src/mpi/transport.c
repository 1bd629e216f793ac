#include "mpi/transport.h"

#include "cli/output/console.h"
#include "cli/support/status.h"

#include <limits.h>
#include <mpi.h>
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <unistd.h>

world WORLD;

/* Never held while waiting, so MPI_THREAD_SERIALIZED is enough. */
static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;

/* Each CPU is divided equally among the ranks that may run on it. */
static machine_share find_share(MPI_Comm machine) {
    cpu_set_t mine;
    int processes, users[CPU_SETSIZE], cpus = 0;
    const bool is_known = sched_getaffinity(0, sizeof mine, &mine) == 0;
    for (size_t cpu = 0; cpu < CPU_SETSIZE; cpu++) users[cpu] = is_known && CPU_ISSET(cpu, &mine);
    MPI_Allreduce(MPI_IN_PLACE, users, CPU_SETSIZE, MPI_INT, MPI_SUM, machine);
    MPI_Comm_size(machine, &processes);
    double own = 0;
    for (size_t cpu = 0; is_known && cpu < CPU_SETSIZE; cpu++) {
        if (!CPU_ISSET(cpu, &mine)) continue;
        own += 1.0 / users[cpu];
        cpus++;
    }
    return (machine_share){(unsigned)processes, cpus ? own / cpus : 1.0 / processes};
}

void transport_open(int *argc, char ***argv) {
    int provided;
    MPI_Comm machine;
    MPI_Init_thread(argc, argv, MPI_THREAD_SERIALIZED, &provided);
    if (provided < MPI_THREAD_SERIALIZED) transport_abort("this MPI does not support threads");
    MPI_Comm_rank(MPI_COMM_WORLD, &WORLD.rank);
    MPI_Comm_size(MPI_COMM_WORLD, &WORLD.ranks);
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    WORLD.share = find_share(machine);
    MPI_Comm_free(&machine);
}

void transport_abort(const char *why) {
    console_say("", why);
    pthread_mutex_lock(&turn);
    MPI_Abort(MPI_COMM_WORLD, EXIT_FAILED);
    abort();
}

void transport_nap(unsigned *tries) {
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
        transport_nap(&tries);
        pthread_mutex_lock(&turn);
    }
}

void transport_send(int rank, int tag, const void *bytes, size_t length) {
    if (length > INT_MAX) transport_abort("an answer is too long to send");
    MPI_Request request;
    pthread_mutex_lock(&turn);
    MPI_Isend(bytes, (int)length, MPI_BYTE, rank, tag, MPI_COMM_WORLD, &request);
    await(request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    pthread_mutex_unlock(&turn);
}

int transport_receive(int rank, int tag, text *message, bool or_none) {
    MPI_Status status;
    int arrived = 0, length;
    for (unsigned tries = 0;; transport_nap(&tries)) {
        pthread_mutex_lock(&turn);
        MPI_Iprobe(rank == ANY_RANK ? MPI_ANY_SOURCE : rank, tag, MPI_COMM_WORLD, &arrived,
                   &status);
        if (arrived) MPI_Get_count(&status, MPI_BYTE, &length);
        pthread_mutex_unlock(&turn);
        if (arrived) break;
        if (or_none) return ANY_RANK;
    }
    message->length = 0;
    if (!text_grow(message, (size_t)length)) transport_abort("no memory for a message");
    message->length = (size_t)length;
    MPI_Request request;
    pthread_mutex_lock(&turn);
    MPI_Irecv(message->bytes, length, MPI_BYTE, status.MPI_SOURCE, tag, MPI_COMM_WORLD, &request);
    await(request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    pthread_mutex_unlock(&turn);
    return status.MPI_SOURCE;
}

void transport_broadcast(void *bytes, size_t length) {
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
