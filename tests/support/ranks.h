/* One search across ranks, with threads as the ranks. A mismatch of collective calls would leave
 * some waiting, so the transport also checks that all make the same call. */
#ifndef BREADTH_TESTS_SUPPORT_RANKS_H
#define BREADTH_TESTS_SUPPORT_RANKS_H

#include "support/testing.h"

#include <breadth/space.h>
#include <pthread.h>

enum { MOST_RANKS = 4, NEVER = -1 };

typedef struct rank {
    struct world *world;
    unsigned number;
    const breadth_space *space;
    breadth_space_query query;
    breadth_options options;
    breadth_status status;
    breadth_error error;
    breadth_result *result;
    /* The call in progress. */
    const void *data;
    const uint64_t *sizes; /* NULL in a sum */
    uint64_t bytes_sent;
    long sums, exchanges;
    bool out_of_step;
} rank;

typedef struct world {
    unsigned size;
    long failing_exchange; /* on rank 1 */
    /* Optional: what each rank does in place of the plain search. */
    breadth_status (*search)(const breadth_cluster *cluster, void *context);
    void *context;
    pthread_barrier_t barrier;
    rank ranks[MOST_RANKS];
} world;

static inline bool meet(rank *self, const void *data, const uint64_t *sizes) {
    self->data = data;
    self->sizes = sizes;
    pthread_barrier_wait(&self->world->barrier);
    for (unsigned i = 0; i < self->world->size; i++)
        self->out_of_step |= !self->world->ranks[i].sizes != !sizes;
    return !self->out_of_step;
}

static inline bool sum(void *context, uint64_t *values, size_t count) {
    rank *self = context;
    if (!meet(self, values, NULL)) return false;
    uint64_t *totals = calloc(count, sizeof *totals);
    if (!totals) abort();
    for (unsigned from = 0; from < self->world->size; from++)
        for (size_t i = 0; i < count; i++)
            totals[i] += ((const uint64_t *)self->world->ranks[from].data)[i];
    pthread_barrier_wait(&self->world->barrier);
    self->sums++;
    memcpy(values, totals, count * sizeof *values);
    free(totals);
    return true;
}

static inline bool exchange(void *context, const void *outgoing, const uint64_t *outgoing_bytes,
                            void *incoming, const uint64_t *incoming_bytes) {
    rank *self = context;
    if (!meet(self, outgoing, outgoing_bytes)) return false;
    for (unsigned i = 0; i < self->world->size; i++) {
        const rank *from = &self->world->ranks[i];
        const char *part = from->data;
        for (unsigned before = 0; before < self->number; before++) part += from->sizes[before];
        self->out_of_step |= from->sizes[self->number] != incoming_bytes[i];
        incoming = mempcpy(incoming, part, incoming_bytes[i]);
        if (i != self->number) self->bytes_sent += outgoing_bytes[i];
    }
    pthread_barrier_wait(&self->world->barrier);
    return self->exchanges++ != self->world->failing_exchange || self->number != 1;
}

static inline void *run_rank(void *context) {
    rank *self = context;
    breadth_cluster cluster = breadth_cluster_defaults();
    cluster.rank = self->number;
    cluster.ranks = self->world->size;
    cluster.sum = sum;
    cluster.exchange = exchange;
    cluster.context = self;
    breadth_space_query query = self->query;
    query.cluster = &cluster;
    self->status = self->world->search ? self->world->search(&cluster, self->world->context)
                                       : breadth_space_search(self->space, &query, &self->options,
                                                              &self->result, &self->error);
    return NULL;
}

static inline void plan(world *world, unsigned size, const breadth_space *space,
                        const breadth_space_query *query) {
    *world = (struct world){.size = size, .failing_exchange = NEVER};
    for (unsigned i = 0; i < size; i++) {
        world->ranks[i] = (rank){.world = world, .number = i, .space = space, .query = *query};
        world->ranks[i].options = breadth_options_defaults();
        world->ranks[i].options.threads = 1;
    }
}

/* Returns the status that all ranks must share. */
static inline breadth_status run_world(world *world) {
    pthread_t threads[MOST_RANKS];
    unsigned size = world->size;
    assert_int_equal(pthread_barrier_init(&world->barrier, NULL, size), 0);
    for (unsigned i = 0; i < size; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, run_rank, &world->ranks[i]), 0);
    for (unsigned i = 0; i < size; i++) assert_int_equal(pthread_join(threads[i], NULL), 0);
    pthread_barrier_destroy(&world->barrier);
    for (unsigned i = 0; i < size; i++) {
        assert_false(world->ranks[i].out_of_step);
        assert_int_equal(world->ranks[i].status, world->ranks[0].status);
    }
    return world->ranks[0].status;
}

#endif
