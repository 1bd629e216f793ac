/* Puts a job's question to a grid. */
#include "cli/job.h"
#include "cli/process.h"

static void choose_ends(const job *job, breadth_cell corners[2], breadth_grid_query *query) {
    const request *request = job->request;
    const problem *problem = job->problem;
    corners[0] = (breadth_cell){0, 0};
    corners[1] =
        (breadth_cell){breadth_grid_rows(problem->grid) - 1, breadth_grid_cols(problem->grid) - 1};
    breadth_maze ends = {
        .starts = corners, .goals = corners + 1, .start_count = 1, .goal_count = 1};
    if (job->query) {
        ends.starts = &problem->queries->start_cells[job->query - 1];
        if (!request->explore) ends.goals = &problem->queries->goal_cells[job->query - 1];
    } else if (problem->maze) {
        ends = *problem->maze;
    }
    query->starts = request->from.count ? request->start_cells : ends.starts;
    query->start_count = request->from.count ? request->from.count : ends.start_count;
    if (request->explore) return;
    query->goals = request->to.count ? request->goal_cells : ends.goals;
    query->goal_count = request->to.count ? request->to.count : ends.goal_count;
}

static bool has_margin(const problem *problem) {
    return problem->maze && breadth_maze_has_margin(problem->maze);
}

static unsigned wants(const job *job) {
    const request *request = job->request;
    if (!request->explore)
        return request->path || request->image || has_margin(job->problem) ? BREADTH_WANT_PATH : 0;
    return (request->levels ? BREADTH_WANT_LEVELS : 0) |
           (request->distances || request->image ? BREADTH_WANT_DISTANCES : 0);
}

static void write_files(job *job, const breadth_grid_query *query) {
    const request *request = job->request;
    const breadth_grid *grid = job->problem->grid;
    breadth_output *tables = job->problem->session->tables;
    breadth_options options = job_options(job);
    if (tables) {
        if (worker_await_turn(job->worker))
            job->status = breadth_output_add_table(tables, grid, job->result, &job->error);
    } else if (request->distances) {
        job->status = breadth_write_grid_distances(request->distances, grid, job->result, &options,
                                                   &job->error);
    }
    if (request->image && job_may_go_on(job))
        job->status =
            breadth_write_image(request->image, grid, query, job->result, &options, &job->error);
}

void job_ask_maze(job *job) {
    const request *request = job->request;
    const problem *problem = job->problem;
    breadth_cell corners[2];
    breadth_grid_query query = breadth_grid_query_defaults();
    choose_ends(job, corners, &query);
    if (!job_has_ends(job, query.start_count, query.goal_count)) return;
    query.max_steps = request->max_steps;
    query.moves = request->moves;
    query.want = wants(job);
    query.workspace = job->worker->workspace;

    breadth_options options = job_options(job);
    double began = now();
    job->status = breadth_grid_search(problem->grid, &query, &options, &job->result, &job->error);
    job->search_seconds += now() - began;
    if (job->status) return;

    if (!request->explore && has_margin(problem) &&
        breadth_maze_path_uses_margin(problem->maze, job->result))
        job_warn(job, "the path runs through the open margin round the maze; crop the picture, or "
                      "give --from and --to inside the walls");
    if (request->verify) {
        options = job_options_for_verifying(job);
        job->status =
            breadth_grid_verify(problem->grid, &query, job->result, &options, &job->error);
    }
    if (!job->status && (request->distances || request->image)) write_files(job, &query);
}
