/* What follows from the distances: each cell's step towards a nearest start, and which that is. */
#ifndef BREADTH_GRID_FIELDS_DERIVE_H
#define BREADTH_GRID_FIELDS_DERIVE_H

#include "grid/search.h"

/* Gives the answer those that the query wants. */
bool fields_derive(grid_search *search);

/* The answer has its directions. Gives it the nearest starts, and keeps only what is wanted. */
bool fields_follow_directions(grid_search *search);

/* A stored move as the directions have it, from the low byte. */
uint32_t direction_bytes(breadth_shape shape, unsigned move);

/* A move from the cells of a run, in a field. */
typedef struct field_move {
    size_t offset, beside[6]; /* to where it ends, and to the cells that must be open too */
    unsigned beside_count;
    uint32_t step; /* its bytes, as the directions have them */
} field_move;

typedef struct direction_kernel {
    /* Gives each cell of a run the step of the last move that leads one nearer, if any does. */
    void (*point_nearer)(distance_field field, size_t first, size_t count, const field_move *moves,
                         size_t move_count, uint32_t *steps);
} direction_kernel;

extern const direction_kernel direction_kernel_portable, direction_kernel_avx2,
    direction_kernel_avx512;

#endif
