/* Lets one search of a space span processes, over any transport. breadth-mpi supplies MPI.
 *
 * Every rank makes the same call with the same space and query. The two functions below are
 * collective, are called only on the calling thread, and return false if the transport failed.
 * A failed sum must fail on every rank, or end the job: it is how ranks learn of other failures. */
#ifndef BREADTH_CLUSTER_H
#define BREADTH_CLUSTER_H

#include <breadth/base.h>

typedef struct breadth_cluster {
    unsigned rank, ranks;
    /* Replaces each value by its sum over all ranks. */
    bool (*sum)(void *context, uint64_t *values, size_t count);
    /* All to all. Both buffers hold one part for each rank, back to back in rank order, with the
     * lengths given. A rank may have a part for itself. Neither buffer reaches 2^31 bytes. */
    bool (*exchange)(void *context, const void *outgoing, const uint64_t *outgoing_bytes,
                     void *incoming, const uint64_t *incoming_bytes);
    void *context;
} breadth_cluster;

static inline breadth_cluster breadth_cluster_defaults(void) {
    breadth_cluster cluster;
    memset(&cluster, 0, sizeof cluster);
    cluster.ranks = 1;
    return cluster;
}

BREADTH_API void breadth_cluster_init(breadth_cluster *cluster, size_t size);

#endif
