#include "cli/problems/maze.h"

#include "cli/args/settle_maze.h"
#include "cli/support/status.h"

static breadth_status check_frame(const problem *problem, breadth_error *error) {
    if (!problem->request->search.world || problem_frame(problem)) return BREADTH_OK;
    return refuse(error, "%s: --world needs a ROS map, whose description gives the frame",
                  problem->name);
}

breadth_status maze_load(problem *problem, const breadth_options *options, breadth_error *error) {
    const input_request *input = &problem->request->input;
    const inputs *inputs = problem->inputs;
    if (input->cases)
        return breadth_read_maze_cases(problem->name, &input->how, options, &problem->cases, error);
    breadth_status status =
        input->specs.count
            ? breadth_grid_generate(inputs_spec(inputs, problem->input),
                                    inputs_seed(inputs, problem->input), options,
                                    &problem->generated, error)
            : breadth_read_maze(problem->name, &input->how, options, &problem->maze_file, error);
    problem->maze = problem->maze_file;
    problem->grid = problem->given_grid = problem->maze ? problem->maze->grid : problem->generated;
    return status ? status : check_frame(problem, error);
}

static bool may_use_margin(const problem *problem) {
    return problem->maze && !problem->request->search.explore &&
           breadth_maze_has_margin(problem->maze);
}

static unsigned wants(const problem *problem) {
    const search_request *search = &problem->request->search;
    const output_request *output = &problem->request->output;
    if (search->explore)
        return (search->levels ? BREADTH_WANT_LEVELS : 0) |
               (search->tortuosity ? BREADTH_WANT_TORTUOSITY : 0) |
               (output->distances || output->image ? BREADTH_WANT_DISTANCES : 0);
    return search->path || search->moves || output->image || may_use_margin(problem)
               ? BREADTH_WANT_PATH
               : 0;
}

/* The request's ends or, where it gives none, the file's or the corners. */
static breadth_status choose_ends(problem *problem, breadth_grid_query *query,
                                  breadth_error *error) {
    const search_request *search = &problem->request->search;
    const breadth_shape shape = breadth_grid_shape(problem->grid);
    placed_ends *starts = &problem->starts, *goals = &problem->goals;
    placed_ends_free(starts);
    placed_ends_free(goals);
    breadth_status status =
        ends_place(&search->starts, shape, problem_frame(problem), starts, error);
    if (!status) status = ends_place(&search->goals, shape, problem_frame(problem), goals, error);
    if (status) return status;

    breadth_cell *corners = problem->corners;
    corners[1] = (breadth_cell){shape.layers * shape.rows - 1, shape.cols - 1};
    const breadth_maze usual = {
        .starts = corners, .goals = corners + 1, .start_count = 1, .goal_count = 1};
    const breadth_maze *own = problem->maze ? problem->maze : &usual;
    query->starts = search->from.count ? starts->cells : own->starts;
    query->start_count = search->from.count ? starts->cell_count : own->start_count;
    query->start_region = (breadth_region){starts->boxes, starts->box_count, NULL};
    if (!search->explore) {
        query->goals = search->to.count ? goals->cells : own->goals;
        query->goal_count = search->to.count ? goals->cell_count : own->goal_count;
        query->goal_region = (breadth_region){goals->boxes, goals->box_count, NULL};
    }
    return problem_check_ends(problem, query->start_count + starts->box_count,
                              query->goal_count + goals->box_count, error);
}

/* The spacing is the request's or, for true lengths, the file's. */
static void choose_lengths(const problem *problem, breadth_grid_query *query) {
    const search_request *search = &problem->request->search;
    const breadth_frame *frame = problem_frame(problem);
    query->euclidean = search->euclidean;
    query->has_max_cost = search->has_max_cost;
    query->max_cost = search->max_cost;
    if (search->spacing.count)
        memcpy(query->spacing, search->spacing.each, sizeof query->spacing);
    else if (frame)
        query->spacing[0] = query->spacing[1] = frame->resolution;
    else if (problem->maze && search->euclidean)
        memcpy(query->spacing, problem->maze->cell_size, sizeof problem->maze->cell_size);
}

static breadth_status inflate(problem *problem, const breadth_options *options,
                              breadth_error *error) {
    const double *spacing = problem->query.grid.spacing;
    breadth_grid_free(problem->inflated);
    const breadth_status status =
        breadth_grid_inflate(problem->given_grid, problem->request->search.radius,
                             *spacing > 0 ? spacing : NULL, options, &problem->inflated, error);
    problem->grid = status ? problem->given_grid : problem->inflated;
    return status;
}

breadth_status maze_prepare(problem *problem, const breadth_options *options,
                            breadth_error *error) {
    if (problem->cases) return BREADTH_OK; /* each is a problem of its own */
    const search_request *search = &problem->request->search;
    breadth_grid_query *query = &problem->query.grid;
    *query = breadth_grid_query_defaults();
    query->max_steps = search->max_steps;
    query->moves = search->neighbours;
    query->want = wants(problem);
    query->distance_bytes = search->weighted ? 0 : problem->request->output.distance_bytes;
    query->axis = search->tortuosity ? (unsigned)(*search->tortuosity - '0') : 0;
    choose_lengths(problem, query);

    breadth_status status = check_frame(problem, error);
    if (!status) status = check_maze_shape(search, breadth_grid_shape(problem->grid), error);
    if (!status && !search->tortuosity) status = choose_ends(problem, query, error);
    return !status && search->radius > 0 ? inflate(problem, options, error) : status;
}

static void pose(const problem *problem, uint64_t number, void *made) {
    breadth_grid_query *query = made;
    *query = problem->query.grid;
    if (!number) return;
    const search_request *search = &problem->request->search;
    const breadth_cell *ends[] = {problem->queries->start_cells, problem->queries->goal_cells};
    query->starts = &ends[search->reverse][number - 1];
    query->start_count = 1;
    if (search->explore) return;
    query->goals = &ends[!search->reverse][number - 1];
    query->goal_count = 1;
}

bool maze_start_is_blocked(const problem *problem, uint64_t number) {
    breadth_grid_query query;
    pose(problem, number, &query);
    for (size_t i = 0; i < query.start_count; i++)
        if (breadth_grid_is_open(problem->grid, query.starts[i])) return false;
    return query.start_count && !query.start_region.rectangle_count;
}

/* A search warns only of ends on walls, which a summary counts instead. */
static breadth_status search(const problem *problem, void **workspace,
                             const breadth_options *options, breadth_result **result,
                             breadth_error *error) {
    breadth_grid_query query = problem->query.grid;
    if (workspace && !*workspace) *workspace = breadth_workspace_new();
    query.workspace = workspace ? *workspace : NULL;
    breadth_options own = *options;
    if (problem->request->output.summary) own.on_warning = NULL;
    return breadth_grid_search(problem->grid, &query, &own, result, error);
}

static breadth_status search_many(const problem *problem, const void *queries, size_t count,
                                  const breadth_batch *batch, const breadth_options *options,
                                  breadth_error *error) {
    breadth_batch own = *batch;
    if (problem->request->output.summary) own.on_warning = NULL;
    return breadth_grid_search_many(problem->grid, queries, count, &own, options, error);
}

static breadth_status review(const problem *problem, const breadth_result *result,
                             const char **notice, breadth_error *error) {
    *notice = NULL;
    if (!may_use_margin(problem) || !breadth_maze_path_uses_margin(problem->maze, result))
        return BREADTH_OK;
    return refuse(error,
                  "the shortest path runs round the outside of the maze; crop the picture to "
                  "its outer wall, or give --threshold 128 if that way counts");
}

static breadth_status verify(const problem *problem, const any_query *query,
                             const breadth_result *result, const breadth_options *options,
                             breadth_error *error) {
    return breadth_grid_verify(problem->grid, &query->grid, result, options, error);
}

const search_calls GRID_CALLS = {
    sizeof(breadth_grid_query), pose, search, search_many, review, verify};
