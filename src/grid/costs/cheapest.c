#include "grid/costs/cheapest.h"

#include "grid/costs/bands.h"
#include "grid/costs/cells.h"
#include "grid/costs/tortuosity.h"
#include "grid/costs/trace.h"
#include "grid/fields/derive.h"
#include "grid/workspace.h"

#include <float.h>

enum { FIRST_BATCHES = 64, FIRST_PATIENCE = 4, TILES_WORTH_A_TRIAL = 16 };

/* Whether the frontier is thin is found by trying cells on it. Each time that soon fails, tiles get
 * twice as many batches before the next trial, so trials take little of the time. */
typedef struct engine {
    bands bands;
    cell_search cells;
    uint64_t patience, batches_left; /* cells have the turn while none are left */
} engine;

static unsigned engine_width(void *state) {
    const engine *engine = state;
    const bool stress = engine->bands.frontier->store.run->options.stress;
    return engine->batches_left > (stress ? 0 : TILES_WORTH_A_TRIAL) ? bands_width(&engine->bands)
                                                                     : 1;
}

static void engine_round(void *state, level_loop *loop, unsigned width) {
    engine *engine = state;
    cost_frontier *frontier = engine->bands.frontier;
    const uint64_t tile_size = point_count(frontier->store.extent);
    if (engine->batches_left) {
        const band_work work = bands_round(&engine->bands, width, engine->batches_left);
        engine->batches_left -= least_of(work.batches, engine->batches_left);
        if (!engine->batches_left) cells_resume(&engine->cells);
        loop->work = work.visits;
    } else if (!cells_round(&engine->cells)) {
        const bool paid = engine->cells.expanded >= TILES_WORTH_A_TRIAL * tile_size;
        engine->batches_left = engine->patience = paid ? FIRST_PATIENCE : 2 * engine->patience;
    }
    if (!frontier->cells.count &&
        heap_least(frontier_nearest_tile(frontier)) > frontier->shares->bound)
        levels_pause(loop);
}

static bool add_starts(void *context, point first, uint64_t cells) {
    const engine *engine = context;
    cost_frontier *frontier = engine->bands.frontier;
    tile_store *store = &frontier->store;
    for (; cells; cells &= cells - 1) {
        const point at = {first.layer, first.row, first.col + (uint64_t)__builtin_ctzll(cells)};
        double *sum = sum_of(store->grid->axes, store, at);
        if (!sum) return false;
        *sum = 0;
        if (engine->batches_left)
            frontier_wake(frontier, 0, at, 0);
        else
            cells_add_start(frontier, at);
    }
    return true;
}

static bool find_sums(grid_search *search, cost_frontier *frontier, size_t most_cells) {
    static const level_engine ENGINE = {engine_width, engine_round, NULL};
    /* Tiles go first, and a small search needs nothing else. */
    const uint64_t first = !most_cells                   ? UINT64_MAX
                           : most_cells == SIZE_MAX      ? 0
                           : search->run->options.stress ? 1
                                                         : FIRST_BATCHES;
    engine engine = {.bands = {.frontier = frontier},
                     .cells = {.frontier = frontier, .most_cells = most_cells},
                     .patience = FIRST_PATIENCE,
                     .batches_left = first};
    if (ends_visit(search->run, search->grid, search->starts.given, add_starts, &engine))
        levels_search(&search->loop, &ENGINE, &engine);
    return run_ok(search->run);
}

static bool refuse_overflow(run *run) {
    return run_fail(
        run, BREADTH_INVALID,
        "a sum of costs is too great for double precision: scale the costs down, or make "
        "walls of the greatest");
}

static void conclude_pair(grid_search *search, cost_frontier *frontier) {
    tile_store *store = &frontier->store;
    const goal_reached goal = frontier->shares->goal;
    uint64_t steps;
    if (goal.sum < INFINITY) {
        search->answer->cost = goal.sum;
        if (trace_cheapest(search, store, point_at_index(goal.index, search->grid->size), &steps))
            levels_found(&search->loop, steps);
        return;
    }
    search->loop.pruned = store->metric->limit < DBL_MAX;
    if (!search->loop.pruned && store->metric->may_overflow && tiles_have_more(store))
        refuse_overflow(search->run);
    else
        levels_exhausted(&search->loop);
}

static double read_sum(const void *store, point cell) { return tiles_read(store, cell); }

static void conclude_exploration(grid_search *search, tile_store *store) {
    const metric *metric = store->metric;
    const unsigned want = search->query.want;
    sum_tally tally;
    if ((want & (BREADTH_WANT_DIRECTIONS | BREADTH_WANT_NEAREST) &&
         !trace_directions(search, store)) ||
        !tiles_settle(store, &tally))
        return;
    search->loop.pruned =
        tally.greatest + metric->greatest_step > metric->limit && tiles_have_more(store);
    if (search->loop.pruned && metric->limit == DBL_MAX) refuse_overflow(search->run);
    if (!run_ok(search->run)) return;
    search->answer->cost = tally.greatest;
    levels_reach(&search->loop, 0, tally.reached);
    if (want & BREADTH_WANT_TORTUOSITY) tortuosity_measure(search, read_sum, store);
    levels_exhausted(&search->loop);
}

void cheapest_search(grid_search *search, const metric *metric, size_t most_cells) {
    run *run = search->run;
    grid_answer *answer = search->answer;
    const unsigned want = search->query.want;
    const bool exploring = search->loop.exploring, keep = want & BREADTH_WANT_DISTANCES;
    if (exploring && want & GRID_FIELDS &&
        !answer_begin_distances(run, answer, keep ? search->query.distances : NULL, sizeof(double)))
        return;
    cost_frontier *frontier = &search->workspace->costs;
    tile_store *store = &frontier->store;
    store->run = run;
    store->grid = search->grid;
    store->metric = metric;
    store->kernel = KERNEL_FOR(cost_kernel, search->kernel);
    store->field = answer->distances.values;
    if (!tiles_begin(store) || !frontier_begin(frontier, &search->goals) ||
        !find_sums(search, frontier, most_cells))
        return;
    answer->method = BY_BANDS;
    if (exploring)
        conclude_exploration(search, store);
    else
        conclude_pair(search, frontier);
    frontier_end(frontier);
    if (!keep) answer_drop_distances(run, answer);
    if (answer->directions && run_ok(run)) fields_follow_directions(search);
}
