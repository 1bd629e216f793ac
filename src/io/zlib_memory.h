/* zlib, with its memory counted against a run. */
#ifndef BREADTH_IO_ZLIB_MEMORY_H
#define BREADTH_IO_ZLIB_MEMORY_H

#include "core/memory.h"

#define ZLIB_CONST
#include <zlib.h>

enum { GZIP_WINDOW_BITS = MAX_WBITS + 16 }; /* the 16 asks for a gzip header and checksum */

static inline void *zlib_alloc(void *run, unsigned count, unsigned size) {
    return memory_alloc(run, count, size);
}

static inline void zlib_free(void *run, void *block) { memory_free(run, block); }

static inline z_stream zlib_stream(run *run) {
    return (z_stream){.zalloc = zlib_alloc, .zfree = zlib_free, .opaque = run};
}

#endif
