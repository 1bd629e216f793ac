#include "core/batch/job_ring.h"

#include "core/memory.h"

/* Enough for some 30,000 short jobs to overtake a slow one. */
enum { MOST_SLOTS = 1 << 15 };

bool job_ring_init(run *run, job_ring *ring, size_t data_size, uint64_t least, uint64_t bytes,
                   uint64_t count) {
    const size_t slot_size =
        divide_up(sizeof(job_slot) + least_of(data_size, SIZE_MAX / 2), CACHE_LINE) * CACHE_LINE;
    const uint64_t affordable = least_of(MOST_SLOTS, bytes / slot_size);
    *ring = (job_ring){.size = 1, .slot_size = slot_size};
    while (ring->size < least_of(count, most_of(least, affordable))) ring->size *= 2;
    ring->places = memory_zeroed(run, ring->size, sizeof(job_slot *));
    ring->slots = ring->unused_slots = memory_alloc(run, ring->size, slot_size);
    return ring->places && ring->slots;
}

void job_ring_free(run *run, job_ring *ring) {
    memory_free(run, ring->places);
    memory_free(run, ring->slots);
}

void job_ring_claim(job_ring *ring, uint64_t index) {
    assert(!job_ring_at(ring, index));
    job_slot *slot = ring->free_slots;
    if (slot) {
        ring->free_slots = slot->next_free;
    } else {
        slot = (job_slot *)(void *)ring->unused_slots;
        ring->unused_slots += ring->slot_size;
    }
    slot->is_waiting = false;
    ring->places[index & (ring->size - 1)] = slot;
}

void job_ring_release(job_ring *ring, uint64_t first, uint64_t end) {
    for (; first < end; first++) {
        job_slot **place = &ring->places[first & (ring->size - 1)];
        (*place)->next_free = ring->free_slots;
        ring->free_slots = *place;
        *place = NULL;
    }
}
