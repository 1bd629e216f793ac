#include "grid/search.h"

#include "core/cpu.h"
#include "grid/direct.h"
#include "grid/explore.h"
#include "grid/fields.h"
#include "grid/line.h"
#include "grid/meet.h"

breadth_workspace *breadth_workspace_new(void) {
    run run;
    run_begin(&run, NULL, NULL);
    return memory_zeroed(&run, 1, sizeof(breadth_workspace));
}

static void empty_workspace(run *run, breadth_workspace *workspace) {
    for (int side = 0; side < 2; side++) {
        flood_free(run, &workspace->floods[side]);
        block_map_free(run, &workspace->ends[side].patches);
    }
}

void breadth_workspace_free(breadth_workspace *workspace) {
    if (workspace) empty_workspace(NULL, workspace);
    memory_free(NULL, workspace);
}

/* What an earlier query left in the workspace counts too, so what this one cannot use must go. */
static bool charge_workspace(run *run, breadth_workspace *workspace, bool exploring) {
    for (int side = 0; exploring && side < 2; side++)
        if (workspace->floods[side].setup.keep_log) flood_free(NULL, &workspace->floods[side]);
    uint64_t bytes = 0;
    for (int side = 0; side < 2; side++)
        bytes += flood_memory(&workspace->floods[side]) +
                 block_map_memory(&workspace->ends[side].patches);
    if (!run->options.max_memory || bytes <= memory_room(run)) return memory_charge(run, bytes);
    empty_workspace(NULL, workspace);
    return true;
}

typedef struct end_collector {
    run *run;
    end_cells *ends;
} end_collector;

static void note_ends(end_cells *ends, uint64_t row, size_t word, uint64_t cells) {
    const uint64_t black = UINT64_C(0x5555555555555555) << row % 2;
    const breadth_cell first = {row, 64 * word + (uint64_t)__builtin_ctzll(cells)};
    const uint64_t last_col = 64 * word + 63 - (uint64_t)__builtin_clzll(cells);
    if (!ends->colours) ends->bounds.first = ends->bounds.last = ends->first = first;
    ends->several |=
        first.row != ends->first.row || first.col != ends->first.col || last_col != first.col;
    ends->colours |= (cells & black ? 1U << BLACK : 0) | (cells & ~black ? 1U << WHITE : 0);
    const breadth_rectangle old = ends->bounds;
    ends->bounds =
        (breadth_rectangle){{least_of(old.first.row, row), least_of(old.first.col, first.col)},
                            {most_of(old.last.row, row), most_of(old.last.col, last_col)}};
}

static bool collect_ends(void *context, uint64_t row, size_t word, uint64_t cells) {
    const end_collector *into = context;
    note_ends(into->ends, row, word, cells);
    for (size_t col = 64 * word; cells; col += BLOCK_SIDE, cells >>= BLOCK_SIDE) {
        const uint16_t inside = (uint16_t)cells;
        if (!inside) continue;
        /* A patch has its halves the other way round. */
        block patch = {0};
        blocks_set_row(&patch, 1, (row + MARGIN) % BLOCK_SIDE,
                       (uint16_t)(inside << MARGIN | inside >> MARGIN));
        if (!block_map_merge(into->run, &into->ends->patches,
                             patch_holding((breadth_cell){row, col}), &patch, 1))
            return false;
    }
    return true;
}

static const end_cells *gather_ends(grid_search *search, query_ends given, end_cells *ends) {
    block_map_clear(&ends->patches);
    *ends = (end_cells){.patches = ends->patches};
    ends_visit(search->run, search->grid, given, collect_ends, &(end_collector){search->run, ends});
    return ends;
}

/* False if the distances were too narrow. */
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
        !charge_workspace(search->run, workspace, search->loop.exploring))
        return;
    if (!search->grid->line) {
        search->starts = gather_ends(search, query_starts(query), &workspace->ends[0]);
        search->goals = gather_ends(search, query_goals(query), &workspace->ends[1]);
    }
    if (!run_ok(search->run)) return;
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
    if (!workspace) empty_workspace(&run, &own);
    return result_deliver(&run, search.loop.result, result);
}

breadth_status breadth_grid_search(const breadth_grid *grid, const breadth_grid_query *query,
                                   const breadth_options *options, breadth_result **result,
                                   breadth_error *error) {
    return grid_search_with((grid_tactics){0}, NULL, grid, query, options, result, error);
}
