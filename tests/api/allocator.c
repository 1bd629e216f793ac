#include "api/allocator.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

/* The linker's names for these are reserved in C, so they are given as labels. */
__typeof__(malloc) real_malloc __asm__("__real_malloc"), wrap_malloc __asm__("__wrap_malloc");
__typeof__(free) real_free __asm__("__real_free"), wrap_free __asm__("__wrap_free");
__typeof__(mmap) real_mmap __asm__("__real_mmap"), wrap_mmap __asm__("__wrap_mmap");
__typeof__(mremap) real_mremap __asm__("__real_mremap"), wrap_mremap __asm__("__wrap_mremap");
__typeof__(munmap) real_munmap __asm__("__real_munmap"), wrap_munmap __asm__("__wrap_munmap");

enum { MOST_BLOCKS = 1 << 16 };

/* Sequentially consistent, since speed does not matter here. */
static atomic_size_t requests, bytes_mapped;
static size_t first_refused = SIZE_MAX, last_refused;

/* free() also sees blocks from calloc() and the like, so ours are listed. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *blocks[MOST_BLOCKS];
static size_t block_count;

void allocator_refuse(size_t first, size_t last) {
    requests = 0;
    first_refused = first;
    last_refused = last;
}

bool allocator_has_refused(void) { return requests > first_refused; }
size_t allocator_blocks_held(void) { return block_count; }
size_t allocator_bytes_mapped(void) { return bytes_mapped; }

static bool refuses(void) {
    size_t request = requests++;
    return request >= first_refused && request <= last_refused;
}

void *wrap_malloc(size_t bytes) {
    void *block = refuses() ? NULL : real_malloc(bytes);
    pthread_mutex_lock(&lock);
    if (block_count == MOST_BLOCKS) abort();
    if (block) blocks[block_count++] = block;
    pthread_mutex_unlock(&lock);
    return block;
}

void wrap_free(void *block) {
    pthread_mutex_lock(&lock);
    size_t after = block_count;
    while (after && blocks[after - 1] != block) after--;
    if (after) blocks[after - 1] = blocks[--block_count];
    pthread_mutex_unlock(&lock);
    real_free(block);
}

void *wrap_mmap(void *place, size_t bytes, int protection, int flags, int file, off_t offset) {
    void *range = refuses() ? MAP_FAILED : real_mmap(place, bytes, protection, flags, file, offset);
    if (range != MAP_FAILED) bytes_mapped += bytes;
    return range;
}

void *wrap_mremap(void *old_range, size_t old_bytes, size_t bytes, int flags, ...) {
    void *range = refuses() ? MAP_FAILED : real_mremap(old_range, old_bytes, bytes, flags);
    if (range != MAP_FAILED) bytes_mapped += bytes - old_bytes;
    return range;
}

int wrap_munmap(void *range, size_t bytes) {
    bytes_mapped -= bytes;
    return real_munmap(range, bytes);
}
