/* Every method gives the exact answer. `./dev bench` has a case that each one wins. */
#include "grid/plan.h"

#include "core/team.h"
#include "grid/costs/cheapest.h"
#include "grid/costs/equal_steps.h"
#include "grid/engine/explore.h"
#include "grid/engine/line.h"
#include "grid/engine/tree.h"
#include "grid/pair/direct.h"
#include "grid/pair/meet.h"

static bool chosen(method_use use, bool pays) {
    return use == ALWAYS || (use == WHERE_IT_PAYS && pays);
}

static bool is_straight_between_cells(const grid_search *search) {
    return search->query.moves == BREADTH_MOVES_STRAIGHT && !search->starts.several &&
           !search->goals.several;
}

/* A tree takes the whole maze, so it must be clear that the flood has far to go, and that it is
 * slow. A visit costs about as much as a tree spends on seven cells, or on five if each one's level
 * is wanted, and the threads share a tree far better. */
static bool tree_would_pay(const grid_search *search, const flood *flood) {
    enum { LEAST_BLOCKS = 1 << 12, LEAST_VISITS = 1024, BLOCKS_A_VISIT = 32, VISITS_A_BLOCK = 2 };
    const uint64_t blocks = point_count(search->grid->blocks);
    if (blocks < LEAST_BLOCKS || flood->visits < LEAST_VISITS) return false;
    const uint64_t threads = team_limit(search->run);
    const bool is_corridor = 2 * flood->cells < 3 * flood_level(flood);
    /* The floods of a pair have a thread each, and may meet at any moment. */
    if (!search->loop.exploring)
        return (threads >= 4 && flood->visits >= blocks * VISITS_A_BLOCK / threads) ||
               (is_corridor && flood->visits >= blocks / 2 / threads);
    const uint64_t cells_a_visit = flood->setup.keeps == KEEP_LEVELS ? 5 : 7;
    return flood->visits >= blocks / BLOCKS_A_VISIT / threads &&
           (is_corridor || flood->cells < cells_a_visit * threads * flood->visits);
}

static bool try_tree(grid_search *search, const flood *flood) {
    if (!chosen(search->overrides.tree, tree_would_pay(search, flood))) return false;
    tree_search(search);
    return true;
}

static shortcut *shortcut_for(const grid_search *search) {
    const bool wants_path = !search->loop.exploring && search->query.want & BREADTH_WANT_PATH;
    return search->grid->axes == FLAT && is_straight_between_cells(search) && !wants_path &&
                   search->query.max_steps >= point_count(search->grid->size)
               ? try_tree
               : NULL;
}

static uint64_t spread_of(box ends) {
    return steps_unwalled(BREADTH_MOVES_STRAIGHT, point_minus(ends.last, ends.first));
}

/* A cone is hardly narrower than a flood between near ends, or between ends that are spread out. */
static bound bound_for(const grid_search *search) {
    enum { LEAST_STEPS = 2048, MOST_SPREAD_SHARE = 8 };
    const box starts = search->starts.bounds, goals = search->goals.bounds;
    const uint64_t unwalled = steps_unwalled(search->query.moves, gap_between(starts, goals));
    const bool pays = unwalled >= LEAST_STEPS &&
                      spread_of(starts) + spread_of(goals) <= unwalled / MOST_SPREAD_SHARE;
    if (search->overrides.bound == ALWAYS) return (bound){unwalled, unwalled, unwalled, false};
    return chosen(search->overrides.bound, pays) ? bound_first(unwalled) : NO_BOUND;
}

static void find_path(grid_search *search) {
    const bool may_be_direct =
        search->overrides.direct != NEVER && is_straight_between_cells(search);
    if (!may_be_direct || !direct_search(search))
        meet_search(search, bound_for(search), shortcut_for(search));
}

void plan_search(grid_search *search) {
    const bool exploring = search->loop.exploring;
    if (!search->starts.colours || (!exploring && !search->goals.colours))
        levels_exhausted(&search->loop);
    else if (search->grid->line)
        line_search(search);
    else if (exploring)
        explore_search(search, shortcut_for(search));
    else
        find_path(search);
}

/* The length of every step that can be taken, or 0 if they differ. */
static double common_length(const breadth_grid *grid, const metric *metric) {
    const double length = metric->step_count ? metric->steps[0].length : 1;
    bool diagonal = false;
    for (unsigned i = 0; i < metric->step_count; i++)
        if (metric->steps[i].move >= STRAIGHT_MOVES)
            diagonal = true;
        else if (metric->steps[i].length != length)
            return 0;
    return diagonal && (metric->moves != BREADTH_MOVES_DIAGONAL || grid_has_open_square(grid))
               ? 0
               : length;
}

static size_t widest_thin_frontier(const grid_search *search) {
    enum { FEW_CELLS = 64, UNDER_STRESS = 6 };
    if (search->overrides.cells == NEVER) return 0;
    if (search->overrides.cells == ALWAYS) return SIZE_MAX;
    return search->run->options.stress ? UNDER_STRESS : FEW_CELLS;
}

void plan_weighted(grid_search *search, const metric *metric) {
    const bool may_be_equal = search->overrides.steps != NEVER && metric->charging == BY_LENGTH;
    const double length = may_be_equal ? common_length(search->grid, metric) : 0;
    if (!search->loop.exploring && (!search->starts.colours || !search->goals.colours))
        levels_exhausted(&search->loop);
    else if (length > 0)
        equal_steps_search(search, metric, length);
    else
        cheapest_search(search, metric, widest_thin_frontier(search));
}

bool plan_groups(const breadth_grid *grid, size_t queries, grid_overrides overrides) {
    enum { LEAST_QUERIES = 24 }; /* to repay the contraction */
    return grid->axes == FLAT && !grid->line && chosen(overrides.groups, queries >= LEAST_QUERIES);
}
