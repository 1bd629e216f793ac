/* The counters are relaxed throughout: they are sums, and guard no other data. */
#include "core/memory.h"

#include "core/machine.h"

#include <stdlib.h>
#include <sys/mman.h>

enum {
    PAGE = 64 << 10, /* a multiple of every common page size */
    HUGE_PAGE = 2 << 20,
    LEAST_MAPPED = 256 << 10,
    /* Below this the default limit is not looked up, which would dwarf a small search. */
    ALWAYS_AFFORDABLE = 8 << 20
};

/* Sits just before each block. */
typedef struct header {
    _Alignas(CACHE_LINE) size_t bytes; /* with the header */
    void *allocation;                  /* what malloc() gave, if the block is not mapped */
} header;

static uint64_t limit_of(run *run) {
    uint64_t limit = atomic_load_explicit(&run->memory_limit, memory_order_relaxed);
    if (limit) return limit;
    limit = machine_memory();
    atomic_store_explicit(&run->memory_limit, limit, memory_order_relaxed);
    return limit;
}

uint64_t memory_room(run *run) {
    uint64_t limit = limit_of(run);
    uint64_t held = atomic_load_explicit(&run->memory_held, memory_order_relaxed);
    return held < limit ? limit - held : 0;
}

static bool is_within_limit(run *run, uint64_t held) {
    return (!run->options.max_memory && held <= ALWAYS_AFFORDABLE) || held <= limit_of(run);
}

bool memory_is_ample(run *run, uint64_t bytes) {
    return is_within_limit(run,
                           atomic_load_explicit(&run->memory_held, memory_order_relaxed) + bytes);
}

void memory_refund(run *run, uint64_t bytes) {
    if (run) atomic_fetch_sub_explicit(&run->memory_held, bytes, memory_order_relaxed);
}

bool memory_charge(run *run, uint64_t bytes) {
    uint64_t held =
        atomic_fetch_add_explicit(&run->memory_held, bytes, memory_order_relaxed) + bytes;
    if (!is_within_limit(run, held)) {
        memory_refund(run, bytes);
        return run_fail(run, BREADTH_OUT_OF_MEMORY,
                        "ran out of memory at the limit of %.1f MiB (see {max_memory})",
                        (double)limit_of(run) / (1 << 20));
    }
    uint64_t peak = atomic_load_explicit(&run->memory_peak, memory_order_relaxed);
    while (held > peak &&
           !atomic_compare_exchange_weak_explicit(&run->memory_peak, &peak, held,
                                                  memory_order_relaxed, memory_order_relaxed)) {
    }
    return true;
}

static size_t round_up(size_t bytes, size_t unit) { return divide_up(bytes, unit) * unit; }

/* A request that overflows becomes one that no limit or system grants. */
static size_t bytes_for(size_t count, size_t size) {
    const size_t absurd = SIZE_MAX / 4096;
    size_t bytes = size && count > absurd / size ? absurd : count * size;
    bytes += sizeof(header);
    return round_up(bytes, bytes < LEAST_MAPPED ? CACHE_LINE : PAGE);
}

static bool is_mapped(size_t bytes) { return bytes >= LEAST_MAPPED; }

/* Maps a little extra and trims it, since only aligned ranges can become huge pages. */
static void *map(size_t bytes) {
    size_t slack = bytes >= HUGE_PAGE ? HUGE_PAGE : 0;
    char *wide =
        mmap(NULL, bytes + slack, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (wide == MAP_FAILED) return NULL;
    if (!slack) return wide;
    size_t before = round_up((uintptr_t)wide, HUGE_PAGE) - (uintptr_t)wide;
    if (before) munmap(wide, before);
    munmap(wide + before + bytes, slack - before);
    madvise(wide + before, bytes, MADV_HUGEPAGE);
    return wide + before;
}

/* Several times as quick as aligned_alloc(), which glibc serves from no per-thread cache. */
static header *allocate(size_t bytes) {
    char *allocation = malloc(bytes + CACHE_LINE - _Alignof(max_align_t));
    if (!allocation) return NULL;
    header *head = (header *)(void *)(allocation + -(uintptr_t)allocation % CACHE_LINE);
    head->allocation = allocation;
    return head;
}

static void *hand_out(run *run, header *head, size_t bytes, size_t charged) {
    if (head) {
        head->bytes = bytes;
        return head + 1;
    }
    memory_refund(run, charged);
    run_record_failure(run, BREADTH_OUT_OF_MEMORY, "ran out of memory: the system refused %.1f MiB",
                       (double)bytes / (1 << 20));
    return NULL;
}

void *memory_alloc(run *run, size_t count, size_t size) {
    size_t bytes = bytes_for(count, size);
    if (!memory_charge(run, bytes)) return NULL;
    header *head = is_mapped(bytes) ? map(bytes) : allocate(bytes);
    return hand_out(run, head, bytes, bytes);
}

void *memory_zeroed(run *run, size_t count, size_t size) {
    void *block = memory_alloc(run, count, size);
    if (block && !is_mapped(memory_size(block))) memset(block, 0, count * size);
    return block;
}

bool memory_populate(void *block, size_t page) {
    enum { POPULATE_WRITE = 23 }; /* Linux before 5.14 refuses it, which does no harm */
    const size_t bytes = memory_size(block), at = page * HUGE_PAGE;
    return is_mapped(bytes) && at < bytes &&
           madvise((char *)block - sizeof(header) + at, least_of(bytes - at, HUGE_PAGE),
                   POPULATE_WRITE) == 0;
}

uint64_t memory_size(const void *block) { return block ? ((const header *)block - 1)->bytes : 0; }

void memory_free(run *run, void *block) {
    if (!block) return;
    header *head = (header *)block - 1;
    memory_refund(run, head->bytes);
    if (is_mapped(head->bytes))
        munmap(head, head->bytes);
    else
        free(head->allocation);
}

static void *move_mapping(void *old, size_t old_bytes, size_t bytes) {
#ifdef BREADTH_THREAD_SANITIZER
    /* It does not see pages move, and would blame their new owner for the last one's writes. */
    void *moved = map(bytes);
    if (!moved) return NULL;
    memcpy(moved, old, old_bytes < bytes ? old_bytes : bytes);
    munmap(old, old_bytes);
    return moved;
#else
    void *moved = mremap(old, old_bytes, bytes, MREMAP_MAYMOVE);
    return moved == MAP_FAILED ? NULL : moved;
#endif
}

/* Moves pages rather than bytes, so a huge array never exists twice. */
static void *remap(run *run, void *block, size_t old_bytes, size_t bytes) {
    size_t growth = bytes > old_bytes ? bytes - old_bytes : 0;
    if (!memory_charge(run, growth)) return NULL;
    header *head = move_mapping((header *)block - 1, old_bytes, bytes);
    if (head && bytes < old_bytes) memory_refund(run, old_bytes - bytes);
    return hand_out(run, head, bytes, growth);
}

void *memory_resize(run *run, void *block, size_t count, size_t size) {
    size_t old_bytes = memory_size(block), bytes = bytes_for(count, size);
    size_t kept = old_bytes < bytes ? old_bytes : bytes;
    if (kept >= HUGE_PAGE) return remap(run, block, old_bytes, bytes);
    void *resized = memory_alloc(run, count, size);
    if (resized && block) {
        memcpy(resized, block, kept - sizeof(header));
        memory_free(run, block);
    }
    return resized;
}

bool memory_grow(run *run, void *array, size_t *capacity, size_t needed, size_t size) {
    /* Large arrays grow by less, since spare room counts against the limit. */
    size_t spare = *capacity * size < (size_t)8 * HUGE_PAGE ? *capacity + 8 : *capacity / 4;
    size_t grown = needed > *capacity + spare ? needed : *capacity + spare;
    void *block;
    memcpy(&block, array, sizeof block);
    block = memory_resize(run, block, grown, size);
    if (!block) return false;
    memcpy(array, &block, sizeof block);
    *capacity = grown;
    return true;
}

bool memory_extend(run *run, void *array, size_t *count, size_t needed, size_t size) {
    if (needed <= *count) return true;
    char *block;
    memcpy(&block, array, sizeof block);
    block = memory_resize(run, block, needed, size);
    if (!block) return false;
    memset(block + *count * size, 0, (needed - *count) * size);
    memcpy(array, &block, sizeof block);
    *count = needed;
    return true;
}
