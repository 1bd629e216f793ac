/* The jobs of a batch that are claimed but not yet delivered, by index. They must lie within `size`
 * of one another. The scheduler's lock guards it. */
#ifndef BREADTH_CORE_BATCH_JOB_RING_H
#define BREADTH_CORE_BATCH_JOB_RING_H

#include "core/run.h"

#include <breadth/batch.h>

typedef struct job_slot {
    breadth_job job; /* first, so that a job leads to its slot */
    struct worker *worker;
    struct job_slot *next_free;
    bool is_waiting; /* finished, and left for another to deliver */
    max_align_t data[];
} job_slot;

typedef struct job_ring {
    job_slot **places;
    uint64_t size; /* a power of two */
    size_t slot_size;
    /* The last slot freed is used first, so that only as many are touched as are ever in use. */
    job_slot *free_slots;
    char *slots, *unused_slots;
} job_ring;

/* With room for at least `least` jobs, and for more as far as `bytes` allow, but for no more than
 * `count` need. Free the ring whether or not this succeeds. */
bool job_ring_init(run *run, job_ring *ring, size_t data_size, uint64_t least, uint64_t bytes,
                   uint64_t count);
void job_ring_free(run *run, job_ring *ring);

/* NULL for a job that is not claimed. */
static inline job_slot *job_ring_at(const job_ring *ring, uint64_t index) {
    return ring->places[index & (ring->size - 1)];
}

void job_ring_claim(job_ring *ring, uint64_t index);
void job_ring_release(job_ring *ring, uint64_t first, uint64_t end);

#endif
