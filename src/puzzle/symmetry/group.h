/* Finds a puzzle's symmetries, and lists them.
 *
 * Two that permute the steps alike do the same to every state that the centre can reach, and so
 * count as one. */
#ifndef BREADTH_PUZZLE_SYMMETRY_GROUP_H
#define BREADTH_PUZZLE_SYMMETRY_GROUP_H

#include "puzzle/symmetry/drawing.h"

typedef struct symmetry_group {
    /* The whole group or a subgroup, from the identity on. */
    uint16_t *listed;
    size_t count, capacity;
    bool is_whole;
    double order; /* of the whole group, if it was asked for */
} symmetry_group;

/* Lists at most so many, or without `wants_order` perhaps none, if they are hard to find. The
 * caller frees `listed` whether or not it succeeds. */
bool group_find(run *run, const points *points, size_t most, bool wants_order,
                symmetry_group *group);

static inline const uint16_t *group_member(const symmetry_group *group, const points *points,
                                           size_t index) {
    return group->listed + index * points->width;
}

/* A hash of the listed symmetries, whatever their order. */
uint64_t group_fingerprint(const symmetry_group *group, const points *points);

#endif
