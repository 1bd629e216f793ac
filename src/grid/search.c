#include "grid/search.h"

#include "core/cpu.h"
#include "grid/costs/tortuosity.h"
#include "grid/fields/derive.h"
#include "grid/plan.h"
#include "grid/workspace.h"

#include <float.h>

static void explore_with_fields(grid_search *search) {
    const breadth_grid_query *query = &search->query;
    run *run = search->run;
    const bool keep = query->want & BREADTH_WANT_DISTANCES;
    const size_t asked = keep ? query->distance_bytes : 0;
    /* Starting again costs less than giving every huge grid a field of twice the size. */
    for (size_t bytes = asked ? asked : sizeof(int32_t);; bytes = sizeof(int64_t)) {
        if (!answer_begin_distances(run, search->answer, keep ? query->distances : NULL, bytes) ||
            !distances_clear(run, search->answer->distances, answer_cells(search->answer)))
            return;
        plan_search(search);
        if (search->loop.ended || !run_ok(run)) break;
        if (asked) {
            run_record_failure(run, BREADTH_INVALID,
                               "a distance is too great for %zu bits (see {distance_bytes})",
                               8 * asked);
            return;
        }
        answer_drop_distances(run, search->answer);
        levels_restart(&search->loop);
    }
    if (run_ok(run)) fields_derive(search);
    if (!keep) answer_drop_distances(run, search->answer);
}

void search_by_steps(grid_search *search) {
    if (search->loop.exploring && search->query.want & GRID_FIELDS)
        explore_with_fields(search);
    else
        plan_search(search);
}

static void search_by_weights(grid_search *search) {
    metric metric;
    metric_init(&metric, search->grid, &search->query);
    search->answer->weighted = true;
    plan_weighted(search, &metric);
    if (search->answer->has_tortuosity && run_ok(search->run)) tortuosity_count_spanning(search);
    /* Whether a search runs dry before its limit depends on how it was steered. */
    breadth_result *result = search->loop.result;
    if (result->outcome == BREADTH_UNREACHABLE && metric.limit < DBL_MAX) {
        result->outcome = BREADTH_LIMIT;
        result->complete = false;
    }
}

static void answer_query(grid_search *search, uint64_t bytes_held) {
    const breadth_grid_query *query = &search->query;
    run *run = search->run;
    if (!memory_charge(run, breadth_grid_memory(search->grid) + bytes_held) ||
        !workspace_charge(run, search->workspace, search->loop.exploring) ||
        !ends_survey(run, search->grid, query_starts(query), &search->starts) ||
        !ends_survey(run, search->grid, query_goals(query), &search->goals))
        return;
    if (query_is_weighted(search->grid, query))
        search_by_weights(search);
    else
        search_by_steps(search);
}

breadth_status grid_search_in(const grid_context *context, const breadth_grid *grid,
                              const breadth_grid_query *query, const breadth_options *options,
                              breadth_result **result, breadth_error *error) {
    run run;
    grid_search search = {.run = &run, .grid = grid, .overrides = context->overrides};
    if (result) *result = NULL;
    if (!run_begin(&run, options, error) || !run_require(&run, result) ||
        !grid_accept_query(&run, grid, query, &search.query) ||
        !cpu_choose_kernel(&run, &search.kernel))
        return run_status(&run);

    breadth_rectangle first_face;
    if (search.query.want & BREADTH_WANT_TORTUOSITY) {
        first_face = shape_face(grid->shape, search.query.axis, false);
        search.query.start_region = (breadth_region){&first_face, 1, NULL};
    }
    const bool exploring = !ends_given(query_goals(&search.query));
    search.loop = (level_loop){.run = &run,
                               .result = result_new(&run),
                               .max_steps = search.query.max_steps,
                               .exploring = exploring,
                               .keep_levels = exploring && search.query.want & BREADTH_WANT_LEVELS};
    if (search.loop.result) search.answer = answer_attach(&run, search.loop.result, grid);

    breadth_workspace own,
        *workspace = context->workspace ? context->workspace : search.query.workspace;
    search.workspace = workspace ? workspace : memset(&own, 0, sizeof own);
    if (search.loop.result && search.answer) {
        answer_query(&search, context->bytes_held);
        search.loop.result->detail_bytes = answer_memory(search.answer);
    }
    /* After a failure its lists may be half filled, and not all of it is counted. */
    if (!workspace || !run_ok(&run)) workspace_empty(NULL, search.workspace);
    return result_deliver(&run, search.loop.result, result);
}

breadth_status breadth_grid_search(const breadth_grid *grid, const breadth_grid_query *query,
                                   const breadth_options *options, breadth_result **result,
                                   breadth_error *error) {
    return grid_search_in(&(grid_context){0}, grid, query, options, result, error);
}
