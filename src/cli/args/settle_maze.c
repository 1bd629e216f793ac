#include "cli/args/settle_maze.h"

#include "cli/args/options.h"
#include "cli/support/status.h"

#include <stdlib.h>

static bool is(const char *value, const char *word) { return value && strcmp(value, word) == 0; }

static void settle_reading(request *request) {
    input_request *input = &request->input;
    breadth_read_options *how = &input->how;
    how->threshold_given = option_given(request, "threshold");
    how->unknown_is_open = is(input->unknown, "open");
    how->costs = input->costs;
    how->cost_rule.charge = is(input->costs, "mean") ? BREADTH_CHARGE_MEAN : BREADTH_CHARGE_ENTER;
    if (input->zero)
        how->cost_rule.zero = is(input->zero, "wall") ? BREADTH_ZERO_WALL : BREADTH_ZERO_FREE;
    how->phases = input->phases.each;
    how->phase_count = input->phases.count;
}

static breadth_moves moves_of(const search_request *search) {
    if (is(search->connectivity, "18")) return BREADTH_MOVES_EDGES_CUT;
    if (is(search->diagonal, "cut") || is(search->connectivity, "8") ||
        is(search->connectivity, "26"))
        return BREADTH_MOVES_DIAGONAL_CUT;
    return search->diagonal || search->check ? BREADTH_MOVES_DIAGONAL : BREADTH_MOVES_STRAIGHT;
}

static breadth_status settle_lengths(request *request, breadth_error *error) {
    search_request *search = &request->search;
    output_request *output = &request->output;
    search->neighbours = moves_of(search);
    search->euclidean |=
        search->spacing.count || search->world || search->check || search->tortuosity;
    search->weighted = search->euclidean || request->input.costs;
    search->has_max_cost = option_given(request, "max-cost");
    if (search->has_max_cost && !search->weighted)
        return refuse(error, "--max-cost needs --euclidean or --costs; steps have --max-steps");
    if (search->check && is(search->diagonal, "cut"))
        return refuse(error,
                      "--check cannot be used with --diagonal=cut: a scenario cuts no corners");

    const char *type = output->dtype ? output->dtype : search->weighted ? "float64" : "int0";
    if ((*type == 'f') != search->weighted)
        return refuse(error, "--dtype %s does not suit %s", type,
                      search->weighted ? "lengths and costs, which are float32 or float64"
                                       : "steps, which are int16, int32 or int64");
    output->distance_bytes = strtoul(type + strcspn(type, "0123456789"), NULL, 10) / 8;
    return BREADTH_OK;
}

breadth_status check_maze_shape(const search_request *search, breadth_shape shape,
                                breadth_error *error) {
    const char *grid = shape.axes == 3 ? "a volume" : "a flat grid";
    if (search->connectivity && is_listed(search->connectivity, "4 8") != (shape.axes == 2))
        return refuse(error, "--connectivity takes %s for %s, not %s",
                      shape.axes == 3 ? "6, 18 or 26" : "4 or 8", grid, search->connectivity);
    if (search->spacing.count && search->spacing.count != shape.axes)
        return refuse(error, "--spacing takes %u sizes for %s, not %zu", shape.axes, grid,
                      search->spacing.count);
    if (is(search->tortuosity, "2") && shape.axes == 2)
        return refuse(error, "--tortuosity takes 0 or 1 for a flat grid, not 2");
    return BREADTH_OK;
}

static breadth_status check_ends(const maze_ends *ends, breadth_shape shape, breadth_error *error) {
    placed_ends placed;
    const breadth_status status = ends_place(ends, shape, NULL, &placed, error);
    placed_ends_free(&placed);
    return status;
}

breadth_status settle_maze(request *request, breadth_error *error) {
    search_request *search = &request->search;
    const word_list *specs = &request->input.specs;
    settle_reading(request);
    breadth_status status = settle_lengths(request, error);
    if (!status)
        status = ends_read(&search->starts, "from", search->from.words, search->from.count,
                           search->world, error);
    if (!status)
        status = ends_read(&search->goals, "to", search->to.words, search->to.count, search->world,
                           error);

    /* A sweep may run for days, so a bad spec or end is found before the first grid is made. */
    for (size_t i = 0; !status && i < specs->count; i++) {
        breadth_shape shape;
        status = breadth_grid_spec_shape(specs->words[i], &shape, error);
        if (!status) status = check_maze_shape(search, shape, error);
        if (!status) status = check_ends(&search->starts, shape, error);
        if (!status) status = check_ends(&search->goals, shape, error);
    }
    return status;
}
