#include "grid/costs/estimate.h"

/* A hair under 1. Then a cell's key is above that of the one before it, whatever the rounding, and
 * equally good ways are not gone over again for the sake of a last bit. */
static const double TRUSTED = 1 - 0x1p-12;

estimate estimate_for(const metric *metric, const grid_ends *goals) {
    estimate made = {goals->colours && !metric->may_overflow && metric->least_charge > 0,
                     .goals = goals->bounds};
    for (unsigned along = 1; along < AXIS_SETS; along++) {
        const unsigned one = along & -along;
        made.spans[along] = metric->moves == BREADTH_MOVES_STRAIGHT && along != one
                                ? made.spans[one] + made.spans[along ^ one]
                                : metric->lengths[along] * metric->least_charge * TRUSTED;
    }
    return made;
}
