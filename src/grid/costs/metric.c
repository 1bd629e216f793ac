#include "grid/costs/metric.h"

#include <float.h>

static unsigned axes_moved(unsigned move) {
    const struct move_step by = MOVE_STEPS[move];
    return (by.layer ? ALONG_LAYERS : 0U) | (by.row ? ALONG_ROWS : 0U) | (by.col ? ALONG_COLS : 0U);
}

static void measure_moves(metric *metric, breadth_shape shape, const breadth_grid_query *query) {
    const cell_sides sides = grid_cell_sides(shape, query->spacing);
    for (unsigned along = 1; along < AXIS_SETS; along++) {
        double squares = 0;
        for (unsigned axis = 0; axis < 3; axis++)
            if (along & ALONG_LAYERS >> axis) squares += sides.along[axis] * sides.along[axis];
        metric->lengths[along] = query_has_lengths(query) ? sqrt(squares) : 1;
    }
}

static bool is_part_of(unsigned part, unsigned move) {
    const point origin = {0};
    return same_point(point_after(origin, part), point_part_way(origin, move, axes_moved(part)));
}

static void list_steps(metric *metric, const breadth_grid *grid) {
    const point size = grid->size;
    const unsigned room = (size.layer > 1 ? ALONG_LAYERS : 0U) | (size.row > 1 ? ALONG_ROWS : 0U) |
                          (size.col > 1 ? ALONG_COLS : 0U);
    for (uint32_t left = moves_allowed(grid->axes, metric->moves); left; left &= left - 1) {
        const unsigned move = (unsigned)__builtin_ctz(left), index = metric->step_count;
        if (axes_moved(move) & ~room) continue;
        uint32_t passes = 0;
        for (unsigned i = 0; metric->moves == BREADTH_MOVES_DIAGONAL && i < index; i++)
            passes |= (uint32_t)is_part_of(metric->steps[i].move, move) << i;
        metric->steps[metric->step_count++] =
            (metric_step){move, passes, point_index(point_after((point){0}, move), size),
                          metric->lengths[axes_moved(move)]};
    }
}

void metric_init(metric *metric, const breadth_grid *grid, const breadth_grid_query *query) {
    *metric = (struct metric){.moves = query->moves,
                              .limit = query->has_max_cost ? lower_of(query->max_cost, DBL_MAX)
                                                           : DBL_MAX};
    if (!(query->want & BREADTH_WANT_TORTUOSITY)) metric->costs = grid->costs;
    metric->charging = !metric->costs.bytes_each                           ? BY_LENGTH
                       : metric->costs.charge == BREADTH_CHARGE_MEAN       ? BY_MEAN
                       : query->inwards && !ends_given(query_goals(query)) ? BY_CELL_LEFT
                                                                           : BY_CELL_ENTERED;
    measure_moves(metric, grid->shape, query);
    list_steps(metric, grid);

    double shortest = metric->step_count ? INFINITY : 1, longest = metric->step_count ? 0 : 1;
    for (unsigned i = 0; i < metric->step_count; i++) {
        shortest = lower_of(shortest, metric->steps[i].length);
        longest = higher_of(longest, metric->steps[i].length);
    }
    const cost_range range = metric->costs.bytes_each ? metric->costs.range : (cost_range){1, 1, 0};
    /* Steps this small lose their precision, so nothing is assumed of them. */
    const double tiny = 0x1p-900;
    metric->least_charge = range.least > tiny && shortest * range.least > tiny ? range.least : 0;
    metric->least_step = shortest * metric->least_charge;
    metric->greatest_step = longest * higher_of(range.greatest, tiny);
    metric->may_overflow = metric->greatest_step > DBL_MAX / 8 / (double)point_count(grid->size);
}
