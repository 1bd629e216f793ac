#include "cli/problems/maze.h"

#include "cli/support/status.h"

#include <stdlib.h>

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
    problem->grid = problem->maze ? problem->maze->grid : problem->generated;
    return status;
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
               (output->distances || output->image ? BREADTH_WANT_DISTANCES : 0);
    return search->path || search->moves || output->image || may_use_margin(problem)
               ? BREADTH_WANT_PATH
               : 0;
}

/* The file's ends or the corners, where the request gives none. */
static void choose_cells(problem *problem, breadth_grid_query *query) {
    const search_request *search = &problem->request->search;
    breadth_cell *corners = problem->corners;
    corners[1] =
        (breadth_cell){breadth_grid_rows(problem->grid) - 1, breadth_grid_cols(problem->grid) - 1};
    const breadth_maze usual = {
        .starts = corners, .goals = corners + 1, .start_count = 1, .goal_count = 1};
    const breadth_maze *own = problem->maze ? problem->maze : &usual;
    query->starts = search->from.count ? search->starts.cells : own->starts;
    query->start_count = search->from.count ? search->starts.cell_count : own->start_count;
    if (search->explore) return;
    query->goals = search->to.count ? search->goals.cells : own->goals;
    query->goal_count = search->to.count ? search->goals.cell_count : own->goal_count;
}

static breadth_status place_areas(problem *problem, breadth_grid_query *query,
                                  breadth_error *error) {
    const maze_ends *starts = &problem->request->search.starts,
                    *goals = &problem->request->search.goals;
    if (!starts->area_count && !goals->area_count) return BREADTH_OK;
    free(problem->rectangles);
    breadth_rectangle *first = problem->rectangles =
        calloc(starts->area_count + goals->area_count, sizeof *first);
    if (!first) return no_memory(error);
    query->start_region = (breadth_region){first, starts->area_count, NULL};
    query->goal_region = (breadth_region){first + starts->area_count, goals->area_count, NULL};
    const uint64_t rows = breadth_grid_rows(problem->grid), cols = breadth_grid_cols(problem->grid);
    breadth_status status = ends_place(starts, rows, cols, first, error);
    return status ? status : ends_place(goals, rows, cols, first + starts->area_count, error);
}

breadth_status maze_prepare(problem *problem, const breadth_options *options,
                            breadth_error *error) {
    (void)options;
    if (problem->cases) return BREADTH_OK; /* each is a problem of its own */
    const search_request *search = &problem->request->search;
    breadth_grid_query *query = &problem->query.grid;
    *query = breadth_grid_query_defaults();
    query->max_steps = search->max_steps;
    query->moves = search->neighbours;
    query->want = wants(problem);
    query->distance_bytes = problem->request->output.distance_bytes;
    choose_cells(problem, query);
    breadth_status status = place_areas(problem, query, error);
    if (status) return status;
    return problem_check_ends(problem, query->start_count + search->starts.area_count,
                              query->goal_count + search->goals.area_count, error);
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

static breadth_status search(const problem *problem, void **workspace,
                             const breadth_options *options, breadth_result **result,
                             breadth_error *error) {
    breadth_grid_query query = problem->query.grid;
    if (workspace && !*workspace) *workspace = breadth_workspace_new();
    query.workspace = workspace ? *workspace : NULL;
    return breadth_grid_search(problem->grid, &query, options, result, error);
}

static breadth_status search_many(const problem *problem, const void *queries, size_t count,
                                  const breadth_batch *batch, const breadth_options *options,
                                  breadth_error *error) {
    return breadth_grid_search_many(problem->grid, queries, count, batch, options, error);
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
