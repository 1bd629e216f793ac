/* The entry point: checks a query and picks its strategy. */
#include "grid/search.h"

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

typedef struct collector {
    run *run;
    ends *ends;
    size_t capacity;
} collector;

static bool collect(void *context, uint64_t row, size_t word, uint64_t cells) {
    collector *into = context;
    ends *ends = into->ends;
    if (!memory_reserve(into->run, &ends->cells, &into->capacity,
                        ends->count + (size_t)__builtin_popcountll(cells), sizeof *ends->cells))
        return false;
    for (; cells; cells &= cells - 1)
        ends->cells[ends->count++] =
            (breadth_cell){row, 64 * word + (size_t)__builtin_ctzll(cells)};
    return true;
}

static bool keep_open(grid_search *search, query_ends given, ends *open) {
    return ends_visit(search->run, search->grid, given, collect,
                      &(collector){search->run, open, 0});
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
        !keep_open(search, query_starts(query), &search->starts) ||
        !keep_open(search, query_goals(query), &search->goals))
        return;
    if (search->loop.exploring)
        explore_search(search);
    else if (search->starts.count == 0 || search->goals.count == 0)
        levels_exhausted(&search->loop);
    else if (search->tactics.skip_direct || !direct_search(search))
        meet_search(search);
}

breadth_status grid_search_with(grid_tactics tactics, breadth_workspace *workspace,
                                const breadth_grid *grid, const breadth_grid_query *query,
                                const breadth_options *options, breadth_result **result,
                                breadth_error *error) {
    run run;
    grid_search search = {.run = &run, .grid = grid, .tactics = tactics};
    if (run_begin(&run, options, error) && !result)
        run_record_failure(&run, BREADTH_INVALID, "an argument is NULL");
    if (result) *result = NULL;
    if (!result || !run_ok(&run) || !grid_accept_query(&run, grid, query, &search.query))
        return run_status(&run);
    if (!tactics.kernel) search.tactics.kernel = kernel_for(&run);
    if (!search.tactics.kernel) return run_status(&run);

    const bool exploring = !ends_given(query_goals(&search.query));
    search.loop = (level_loop){.run = &run,
                               .result = result_new(&run),
                               .max_steps = search.query.max_steps,
                               .exploring = exploring,
                               .keep_levels = exploring && search.query.want & BREADTH_WANT_LEVELS};
    if (search.loop.result) search.answer = answer_attach(&run, search.loop.result, grid);
    breadth_workspace own = {0};
    if (!workspace) workspace = search.query.workspace;
    search.workspace = workspace ? workspace : &own;
    if (search.answer) answer(&search);
    if (search.answer)
        search.loop.result->detail_bytes =
            memory_size(search.answer->moves) + memory_size(search.answer->distances.values);
    empty_workspace(&run, &own);
    memory_free(&run, search.starts.cells);
    memory_free(&run, search.goals.cells);
    return result_deliver(&run, search.loop.result, result);
}

breadth_status breadth_grid_search(const breadth_grid *grid, const breadth_grid_query *query,
                                   const breadth_options *options, breadth_result **result,
                                   breadth_error *error) {
    return grid_search_with(USUAL_TACTICS, NULL, grid, query, options, result, error);
}
