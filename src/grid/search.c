/* The entry point: checks a query and picks its strategy. */
#include "grid/search.h"

#include <inttypes.h>

breadth_workspace *breadth_workspace_new(void) {
    run run;
    run_begin(&run, NULL, NULL);
    return memory_zeroed(&run, 1, sizeof(breadth_workspace));
}

static void empty_workspace(run *run, breadth_workspace *workspace) {
    for (int side = 0; side < 2; side++) flood_free(run, &workspace->floods[side]);
}

void breadth_workspace_free(breadth_workspace *workspace) {
    if (workspace) empty_workspace(NULL, workspace);
    memory_free(NULL, workspace);
}

static bool check_inside(run *run, const breadth_grid *grid, const char *role,
                         const breadth_cell *cells, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (cells[i].row >= grid->rows || cells[i].col >= grid->cols)
            return run_fail(run, BREADTH_INVALID,
                            "the %s %" PRIu64 ",%" PRIu64 " is outside the grid of %" PRIu64
                            " rows and %" PRIu64 " columns (a cell is ROW,COL, counted from 0)",
                            role, cells[i].row, cells[i].col, grid->rows, grid->cols);
    return true;
}

bool grid_accept_query(run *run, const breadth_grid *grid, const breadth_grid_query *given,
                       breadth_grid_query *query) {
    *query = breadth_grid_query_defaults();
    size_t first_size = offsetof(breadth_grid_query, workspace) + sizeof(void *);
    if (!run_accept(run, query, sizeof *query, first_size, given)) return false;
    if (!grid || (query->start_count && !query->starts) || (query->goal_count && !query->goals))
        return run_fail(run, BREADTH_INVALID, "an argument is NULL");
    if (query->start_count == 0) return run_fail(run, BREADTH_INVALID, "a search needs a start");
    if ((unsigned)query->moves > BREADTH_MOVES_DIAGONAL_CUT)
        return run_fail(run, BREADTH_INVALID, "unknown moves");
    return check_inside(run, grid, "start", query->starts, query->start_count) &&
           check_inside(run, grid, "goal", query->goals, query->goal_count);
}

static bool keep_open(grid_search *search, const char *role, const breadth_cell *cells,
                      size_t count, ends *open) {
    open->cells = memory_alloc(search->run, count, sizeof *cells);
    if (!open->cells) return false;
    const breadth_cell *walled = NULL;
    for (size_t i = 0; i < count; i++)
        if (breadth_grid_is_open(search->grid, cells[i]))
            open->cells[open->count++] = cells[i];
        else if (!walled)
            walled = &cells[i];
    if (walled && count - open->count == 1)
        run_warn(search->run, "the %s %" PRIu64 ",%" PRIu64 " is on a wall", role, walled->row,
                 walled->col);
    else if (walled)
        run_warn(search->run, "%zu %ss are on a wall, the first at %" PRIu64 ",%" PRIu64,
                 count - open->count, role, walled->row, walled->col);
    return true;
}

/* What an earlier query left in the workspace counts too, so what this one cannot use must go. */
static bool charge_workspace(run *run, breadth_workspace *workspace, bool exploring) {
    if (exploring) flood_free(NULL, &workspace->floods[1]);
    uint64_t bytes = flood_memory(&workspace->floods[0]) + flood_memory(&workspace->floods[1]);
    if (!run->options.max_memory || bytes <= memory_room(run)) return memory_charge(run, bytes);
    empty_workspace(NULL, workspace);
    return true;
}

static void answer(grid_search *search) {
    const breadth_grid_query *query = &search->query;
    if (!memory_charge(search->run, breadth_grid_memory(search->grid)) ||
        !charge_workspace(search->run, search->workspace, search->loop.exploring) ||
        !keep_open(search, "start", query->starts, query->start_count, &search->starts) ||
        !keep_open(search, "goal", query->goals, query->goal_count, &search->goals))
        return;
    if (search->loop.exploring)
        explore_search(search);
    else if (search->starts.count == 0 || search->goals.count == 0)
        levels_exhausted(&search->loop);
    else if (search->tactics.skip_direct || !direct_search(search))
        meet_search(search);
}

breadth_status grid_search_with(grid_tactics tactics, const breadth_grid *grid,
                                const breadth_grid_query *query, const breadth_options *options,
                                breadth_result **result, breadth_error *error) {
    run run;
    grid_search search = {.run = &run, .grid = grid, .tactics = tactics};
    *result = NULL;
    if (!run_begin(&run, options, error) || !grid_accept_query(&run, grid, query, &search.query))
        return run_status(&run);
    if (!tactics.kernel) search.tactics.kernel = kernel_for(&run);
    if (!search.tactics.kernel) return run_status(&run);

    const bool exploring = search.query.goal_count == 0;
    search.loop = (level_loop){.run = &run,
                               .result = result_new(&run),
                               .max_steps = search.query.max_steps,
                               .exploring = exploring,
                               .keep_levels = exploring && search.query.want & BREADTH_WANT_LEVELS};
    if (search.loop.result) search.answer = answer_attach(&run, search.loop.result);
    breadth_workspace own = {0};
    search.workspace = search.query.workspace ? search.query.workspace : &own;
    if (search.answer) answer(&search);
    empty_workspace(&run, &own);
    memory_free(&run, search.starts.cells);
    memory_free(&run, search.goals.cells);
    return result_deliver(&run, search.loop.result, result);
}

breadth_status breadth_grid_search(const breadth_grid *grid, const breadth_grid_query *query,
                                   const breadth_options *options, breadth_result **result,
                                   breadth_error *error) {
    return grid_search_with(USUAL_TACTICS, grid, query, options, result, error);
}
