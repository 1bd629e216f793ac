/* libpng, with its memory counted against the run that is given as its mem_ptr. */
#ifndef BREADTH_IO_PNG_MEMORY_H
#define BREADTH_IO_PNG_MEMORY_H

#include "core/memory.h"

#include <png.h>

static inline void *counted_png_alloc(png_structp png, png_alloc_size_t bytes) {
    return memory_alloc(png_get_mem_ptr(png), bytes, 1);
}

static inline void counted_png_free(png_structp png, void *block) {
    memory_free(png_get_mem_ptr(png), block);
}

/* Its warnings are about ancillary details, and by default would be printed. */
static inline void ignore_png_warning(png_structp png, const char *message) {
    (void)png;
    (void)message;
}

#endif
