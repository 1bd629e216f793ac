/* A grid's distances are signed integers of 2, 4 or 8 bytes. */
#ifndef BREADTH_IO_OUTPUT_DISTANCES_H
#define BREADTH_IO_OUTPUT_DISTANCES_H

#include <stddef.h>
#include <stdint.h>

static inline int64_t distance_at(const void *distances, size_t size, uint64_t index) {
    if (size == sizeof(int16_t)) return ((const int16_t *)distances)[index];
    if (size == sizeof(int32_t)) return ((const int32_t *)distances)[index];
    return ((const int64_t *)distances)[index];
}

#endif
