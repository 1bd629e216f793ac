/* A way to bound the steps between two states from below, in a puzzle of one orbit whose pieces all
 * differ. It sees a state as its key's values, which are then one for each piece. */
#ifndef BREADTH_PUZZLE_BOUNDS_ESTIMATOR_H
#define BREADTH_PUZZLE_BOUNDS_ESTIMATOR_H

#include "puzzle/encoding/keys.h"

/* Where a piece is bound for, in the estimator's own terms. */
typedef struct destination {
    int16_t x, y;
} destination;

typedef struct estimator {
    bool (*suits)(const key_layout *layout);
    /* Gives each piece its destination in this state. */
    void (*aim)(const key_layout *layout, const uint32_t *values, destination *target);
    /* Returns the state's own bound, and gives that after each step: UINT32_MAX if the step cannot
     * be taken. */
    uint32_t (*estimate)(const key_layout *layout, const destination *target,
                         const uint32_t *values, direction way, uint32_t *after);
    unsigned stride;       /* as in a graph, between two states */
    unsigned most_a_piece; /* no bound comes to more than this for each */
} estimator;

#endif
