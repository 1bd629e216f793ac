/* Each cell's step to a neighbour that is one nearer, in plain loops that compilers vectorise. */
#ifndef BREADTH_GRID_KERNELS_DIRECTIONS_H
#define BREADTH_GRID_KERNELS_DIRECTIONS_H

#include "core/cpu.h"
#include "grid/distances.h"

#include <breadth/grid.h>

/* These give masks, of all ones or none. Unreached is -1, which
 * only a start could take for one nearer. */
INLINE int32_t is_nearer(distance_field field, size_t cell, size_t than) {
    if (field.bytes_each == sizeof(int64_t))
        return -(distances_get(field, cell) == distances_get(field, than) - 1);
    return -((int32_t)distances_get(field, cell) == (int32_t)distances_get(field, than) - 1);
}

INLINE int32_t is_at_least(distance_field field, size_t cell, int32_t least) {
    return -(distances_get(field, cell) >= least);
}

/* The two bytes of a step, if the mask is set, and otherwise the step that was chosen before. */
INLINE int32_t step_if(int32_t mask, int8_t rows, int8_t cols, int32_t otherwise) {
    return (mask & ((uint8_t)rows | (uint8_t)cols << 8)) | (~mask & otherwise);
}

/* Where a neighbour is off the grid, its offset is 0. A cell is never nearer than itself, and a
 * diagonal step that this makes look possible loses to the straight step that it really is. */
typedef struct neighbour_offsets {
    size_t up, down, left, right;
} neighbour_offsets;

INLINE void point_cells(distance_field field, size_t first, size_t end, neighbour_offsets to,
                        breadth_moves moves, uint16_t *restrict steps) {
    const int32_t cut = -(moves == BREADTH_MOVES_DIAGONAL_CUT);
    for (size_t at = first; at < end; at++) {
        const size_t up = at - to.up, down = at + to.down, left = at - to.left,
                     right = at + to.right;
        int32_t step = 0;
        if (moves != BREADTH_MOVES_STRAIGHT) {
            /* An open cell beside a diagonal step has been reached too. */
            const int32_t north = is_at_least(field, up, 0) | cut,
                          south = is_at_least(field, down, 0) | cut;
            const int32_t west = is_at_least(field, left, 0) | cut,
                          east = is_at_least(field, right, 0) | cut;
            step = step_if(is_nearer(field, down + to.right, at) & south & east, 1, 1, step);
            step = step_if(is_nearer(field, down - to.left, at) & south & west, 1, -1, step);
            step = step_if(is_nearer(field, up + to.right, at) & north & east, -1, 1, step);
            step = step_if(is_nearer(field, up - to.left, at) & north & west, -1, -1, step);
        }
        step = step_if(is_nearer(field, down, at), 1, 0, step);
        step = step_if(is_nearer(field, right, at), 0, 1, step);
        step = step_if(is_nearer(field, left, at), 0, -1, step);
        step = step_if(is_nearer(field, up, at), -1, 0, step);
        steps[at - first] = (uint16_t)(step & is_at_least(field, at, 1));
    }
}

static void point_any_cells(distance_field field, size_t first, size_t end, neighbour_offsets to,
                            breadth_moves moves, uint16_t *steps) {
    const distance_field usual = {field.values, sizeof(int32_t)};
    if (field.bytes_each != usual.bytes_each)
        point_cells(field, first, end, to, moves, steps);
    else if (moves == BREADTH_MOVES_STRAIGHT)
        point_cells(usual, first, end, to, BREADTH_MOVES_STRAIGHT, steps);
    else
        point_cells(usual, first, end, to, moves, steps);
}

static void point_row(distance_field field, uint64_t rows, uint64_t cols, uint64_t row,
                      breadth_moves moves, int8_t *directions) {
    const size_t first = row * cols, last = first + cols - 1, up = row ? cols : 0,
                 down = row + 1 < rows ? cols : 0;
    uint16_t *steps = (uint16_t *)(void *)directions;
    point_any_cells(field, first, first + 1, (neighbour_offsets){up, down, 0, cols > 1}, moves,
                    steps);
    if (cols == 1) return;
    point_any_cells(field, first + 1, last, (neighbour_offsets){up, down, 1, 1}, moves, steps + 1);
    point_any_cells(field, last, last + 1, (neighbour_offsets){up, down, 1, 0}, moves,
                    steps + cols - 1);
}

#endif
