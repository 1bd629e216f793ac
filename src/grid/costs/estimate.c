#include "grid/costs/estimate.h"

estimate estimate_for(const breadth_grid *grid, const metric *metric, const grid_ends *goals,
                      const landmarks *landmarks) {
    estimate made = {.goals = goals->bounds};
    if (!goals->colours || metric->may_overflow) return made;
    made.is_used = metric->least_charge > 0;
    for (unsigned along = 1; along < AXIS_SETS; along++) {
        const unsigned one = along & -along;
        made.spans[along] = metric->moves == BREADTH_MOVES_STRAIGHT && along != one
                                ? made.spans[one] + made.spans[along ^ one]
                                : metric->lengths[along] * metric->least_charge * ESTIMATE_TRUSTED;
    }
    if (landmarks && !goals->several && metric_equal(metric, &landmarks->metric)) {
        made.landmarks = landmarks;
        made.at_goal = landmarks->sums[point_index(goals->first, grid->size)];
        made.backward = metric->charging == BY_CELL_ENTERED ? 0 : -1;
    }
    return made;
}
