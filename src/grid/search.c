#include "grid/search.h"

#include "core/cpu.h"
#include "grid/direct.h"
#include "grid/explore.h"
#include "grid/fields.h"
#include "grid/line.h"
#include "grid/meet.h"

/* False only if the distances were too narrow. Failures are in the run. */
static bool run_strategy(grid_search *search) {
    if (search->grid->line) return line_search(search);
    const bool exploring = search->loop.exploring;
    if (!search->starts->colours || (!exploring && !search->goals->colours))
        levels_exhausted(&search->loop);
    else if (exploring)
        return explore_search(search);
    else if (search->tactics.direct == NEVER || !direct_search(search))
        meet_search(search);
    return true;
}

static void explore_with_fields(grid_search *search) {
    const breadth_grid_query *query = &search->query;
    const bool keep = query->want & BREADTH_WANT_DISTANCES;
    const size_t asked = keep ? query->distance_bytes : 0;
    /* Starting again costs less than giving every huge grid a table of twice the size. */
    for (size_t bytes = asked ? asked : sizeof(int32_t);; bytes = sizeof(int64_t)) {
        if (!answer_begin_distances(search->run, search->answer, keep ? query->distances : NULL,
                                    bytes))
            return;
        if (run_strategy(search)) break;
        if (asked) {
            run_record_failure(search->run, BREADTH_INVALID,
                               "a distance is too great for %zu bits (see {distance_bytes})",
                               8 * asked);
            return;
        }
        answer_drop_distances(search->run, search->answer);
        levels_restart(&search->loop);
    }
    if (run_ok(search->run)) fields_derive(search);
    if (!keep) answer_drop_distances(search->run, search->answer);
}

static void answer_query(grid_search *search) {
    const breadth_grid_query *query = &search->query;
    breadth_workspace *workspace = search->workspace;
    if (!memory_charge(search->run, breadth_grid_memory(search->grid)) ||
        !workspace_charge(search->run, workspace, search->loop.exploring))
        return;
    search->starts = &workspace->ends[0];
    search->goals = &workspace->ends[1];
    if (!search->grid->line &&
        !(end_cells_gather(search->run, search->grid, query_starts(query), &workspace->ends[0]) &&
          end_cells_gather(search->run, search->grid, query_goals(query), &workspace->ends[1])))
        return;
    if (search->loop.exploring &&
        query->want & (BREADTH_WANT_DISTANCES | BREADTH_WANT_NEAREST | BREADTH_WANT_DIRECTIONS))
        explore_with_fields(search);
    else
        run_strategy(search);
}

breadth_status grid_search_with(grid_tactics tactics, breadth_workspace *workspace,
                                const breadth_grid *grid, const breadth_grid_query *query,
                                const breadth_options *options, breadth_result **result,
                                breadth_error *error) {
    run run;
    grid_search search = {.run = &run, .grid = grid, .tactics = tactics};
    breadth_kernel kernel;
    if (run_begin(&run, options, error) && !result)
        run_record_failure(&run, BREADTH_INVALID, "an argument is NULL");
    if (result) *result = NULL;
    if (!result || !run_ok(&run) || !grid_accept_query(&run, grid, query, &search.query) ||
        !cpu_choose_kernel(&run, &kernel))
        return run_status(&run);
    search.kernel = KERNEL_FOR(kernel, kernel);

    const bool exploring = !ends_given(query_goals(&search.query));
    search.loop = (level_loop){.run = &run,
                               .result = result_new(&run),
                               .max_steps = search.query.max_steps,
                               .exploring = exploring,
                               .keep_levels = exploring && search.query.want & BREADTH_WANT_LEVELS};
    if (search.loop.result) search.answer = answer_attach(&run, search.loop.result, grid);
    breadth_workspace own;
    if (!workspace) workspace = search.query.workspace;
    search.workspace = workspace ? workspace : memset(&own, 0, sizeof own);
    if (search.loop.result && search.answer) {
        answer_query(&search);
        search.loop.result->detail_bytes = answer_memory(search.answer);
    }
    if (!workspace) workspace_empty(&run, &own);
    return result_deliver(&run, search.loop.result, result);
}

breadth_status breadth_grid_search(const breadth_grid *grid, const breadth_grid_query *query,
                                   const breadth_options *options, breadth_result **result,
                                   breadth_error *error) {
    return grid_search_with((grid_tactics){0}, NULL, grid, query, options, result, error);
}
