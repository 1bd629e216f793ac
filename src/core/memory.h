/* Memory counted against a run's limit. Any thread may call these.
 *
 * Blocks are aligned to a cache line. Large ones are mapped directly and ask for huge pages, so
 * zeroed memory that is never touched costs nothing. On failure these fail the run. */
#ifndef BREADTH_CORE_MEMORY_H
#define BREADTH_CORE_MEMORY_H

#include "core/run.h"

void *memory_alloc(run *run, size_t count, size_t size);
void *memory_zeroed(run *run, size_t count, size_t size);

/* Like realloc: the block may be NULL, and survives a failure. New bytes are not zeroed. */
void *memory_resize(run *run, void *block, size_t count, size_t size);

/* The run may be NULL, for a block that has outlived the call that made it. */
void memory_free(run *run, void *block);

/* Faults in a block's n-th huge page now, rather than when it is used. False past the last. */
bool memory_populate(void *block, size_t page);

/* What a block counts for; 0 for NULL. */
uint64_t memory_size(const void *block);

/* Makes room for `needed` items in a growing array. `array` is the address of its pointer. */
bool memory_grow(run *run, void *array, size_t *capacity, size_t needed, size_t size);

static inline bool memory_reserve(run *run, void *array, size_t *capacity, size_t needed,
                                  size_t size) {
    return needed <= *capacity || memory_grow(run, array, capacity, needed, size);
}

/* The same for an array whose every item is in use: it grows to just `needed`, with zeroed items.
 */
bool memory_extend(run *run, void *array, size_t *count, size_t needed, size_t size);

/* Counts memory that comes from elsewhere, such as Judy's or the problem's own. */
bool memory_charge(run *run, uint64_t bytes);
void memory_refund(run *run, uint64_t bytes);

/* Bytes that may still be charged. */
uint64_t memory_room(run *run);

/* Whether so many more bytes fit. Unlike memory_room(), it costs a small search nothing. */
bool memory_is_ample(run *run, uint64_t bytes);

#endif
