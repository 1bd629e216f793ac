/* Makes the tables with which a kernel chooses canonical keys. */
#ifndef BREADTH_PUZZLE_SYMMETRY_CANONICAL_H
#define BREADTH_PUZZLE_SYMMETRY_CANONICAL_H

#include "puzzle/symmetry/kernel.h"

/* The most symmetries that the tables have room for. */
size_t canonizer_capacity(const key_layout *layout);

/* Call canonizer_free() whether or not it succeeds. */
bool canonizer_prepare(run *run, canonizer *canonizer, const key_layout *layout,
                       const points *points, const symmetry_group *group);
void canonizer_free(run *run, canonizer *canonizer);

#endif
