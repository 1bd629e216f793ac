/* A distance for every cell, in reading order. */
#ifndef BREADTH_GRID_FIELDS_DISTANCES_H
#define BREADTH_GRID_FIELDS_DISTANCES_H

#include "core/run.h"

typedef struct distance_field {
    void *values; /* signed; NULL if there is no field */
    size_t bytes_each;
} distance_field;

/* Sets all to -1. */
bool distances_clear(run *run, distance_field field, uint64_t cells);

static inline void distances_set(distance_field field, size_t index, uint64_t level) {
    if (field.bytes_each == sizeof(int32_t))
        ((int32_t *)field.values)[index] = (int32_t)level;
    else if (field.bytes_each == sizeof(int16_t))
        ((int16_t *)field.values)[index] = (int16_t)level;
    else
        ((int64_t *)field.values)[index] = (int64_t)level;
}

/* For values that threads may write or read at once. Relaxed: a value is all that they share. */
static inline void distances_set_shared(distance_field field, size_t index, uint64_t level) {
    if (field.bytes_each == sizeof(int32_t))
        __atomic_store_n((int32_t *)field.values + index, (int32_t)level, __ATOMIC_RELAXED);
    else if (field.bytes_each == sizeof(int16_t))
        __atomic_store_n((int16_t *)field.values + index, (int16_t)level, __ATOMIC_RELAXED);
    else
        __atomic_store_n((int64_t *)field.values + index, (int64_t)level, __ATOMIC_RELAXED);
}

static inline int64_t distances_get(distance_field field, size_t index) {
    if (field.bytes_each == sizeof(int32_t)) return ((const int32_t *)field.values)[index];
    if (field.bytes_each == sizeof(int16_t)) return ((const int16_t *)field.values)[index];
    return ((const int64_t *)field.values)[index];
}

#endif
