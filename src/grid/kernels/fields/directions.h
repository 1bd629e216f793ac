/* Each cell's step to a neighbour that is one nearer, in plain loops that compilers vectorise. */
#ifndef BREADTH_GRID_KERNELS_FIELDS_DIRECTIONS_H
#define BREADTH_GRID_KERNELS_FIELDS_DIRECTIONS_H

#include "core/cpu.h"
#include "grid/fields/derive.h"

/* These give masks, of all ones or none. Unreached is -1, which only a start could take for one
 * nearer. */
INLINE uint32_t is_nearer(distance_field field, size_t cell, size_t than) {
    if (field.bytes_each == sizeof(int64_t))
        return -(uint32_t)(distances_get(field, cell) == distances_get(field, than) - 1);
    return -(uint32_t)((int32_t)distances_get(field, cell) ==
                       (int32_t)distances_get(field, than) - 1);
}

INLINE uint32_t is_at_least(distance_field field, size_t cell, int32_t least) {
    return -(uint32_t)(distances_get(field, cell) >= least);
}

/* An open cell beside a diagonal step has been reached too. */
INLINE void try_move(distance_field field, size_t first, size_t count, field_move move,
                     unsigned beside, uint32_t *restrict steps) {
    for (size_t i = 0; i < count; i++) {
        uint32_t taken = is_nearer(field, first + i + move.offset, first + i);
#pragma GCC unroll 6
        for (unsigned k = 0; k < beside; k++)
            taken &= is_at_least(field, first + i + move.beside[k], 0);
        steps[i] = (move.step & taken) | (steps[i] & ~taken);
    }
}

INLINE void point_nearer_as(distance_field field, size_t first, size_t count,
                            const field_move *moves, size_t move_count, uint32_t *restrict steps) {
    memset(steps, 0, count * sizeof *steps);
    for (const field_move *move = moves; move < moves + move_count; move++)
        if (move->beside_count == 0)
            try_move(field, first, count, *move, 0, steps);
        else if (move->beside_count == 2)
            try_move(field, first, count, *move, 2, steps);
        else
            try_move(field, first, count, *move, 6, steps);
    for (size_t i = 0; i < count; i++) steps[i] &= is_at_least(field, first + i, 1);
}

static void point_nearer(distance_field field, size_t first, size_t count, const field_move *moves,
                         size_t move_count, uint32_t *steps) {
    if (field.bytes_each == sizeof(int32_t))
        point_nearer_as((distance_field){field.values, sizeof(int32_t)}, first, count, moves,
                        move_count, steps);
    else
        point_nearer_as(field, first, count, moves, move_count, steps);
}

#endif
