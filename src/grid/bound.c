#include "grid/bound.h"

/* The slack is what a bound allows beyond the unwalled length, here as a share of that. The first
 * try fails early on a grid with many walls. Past the most, the cone is nearly all that a flood
 * would cover.
 */
enum { FIRST_SLACK_SHARE = 512, MOST_SLACK_SHARE = 32 };

/* Between nearer ends a cone is hardly narrower than a flood. */
enum { LEAST_STEPS = 2048 };

/* Nor is it if the ends are spread over more than this share of the way between them. */
enum { MOST_SPREAD_SHARE = 8 };

static uint64_t unwalled_steps(breadth_moves moves, breadth_rectangle from, breadth_rectangle to) {
    const breadth_cell gap = gap_between(from, to);
    return moves == BREADTH_MOVES_STRAIGHT ? gap.row + gap.col : most_of(gap.row, gap.col);
}

static uint64_t spread_of(breadth_rectangle ends) {
    return ends.last.row - ends.first.row + ends.last.col - ends.first.col;
}

bound bound_first(const grid_search *search) {
    const breadth_rectangle starts = search->starts->bounds, goals = search->goals->bounds;
    const uint64_t unwalled = unwalled_steps(search->query.moves, starts, goals);
    const uint64_t spread = spread_of(starts) + spread_of(goals);
    if (search->tactics.bound == ALWAYS) return (bound){unwalled, unwalled, unwalled, false};
    if (search->tactics.bound == NEVER || unwalled < LEAST_STEPS ||
        spread > unwalled / MOST_SPREAD_SHARE)
        return (bound){.steps = BREADTH_NO_LIMIT};
    return (bound){unwalled, unwalled + BLOCK_SIDE + unwalled / FIRST_SLACK_SHARE,
                   unwalled / MOST_SLACK_SHARE, false};
}

/* Detours add up steadily with distance, and each flood used all of the slack for its own share of
 * the way. A patch's size lets it use a little more. */
static uint64_t guess(const bound *bound, uint64_t levels) {
    double slack = (double)(bound->steps - bound->unwalled + BLOCK_SIDE);
    double share = levels < bound->unwalled ? (double)levels / (double)bound->unwalled : 1;
    double needed = 2 * slack / share;
    return needed < (double)bound->unwalled ? bound->unwalled + (uint64_t)needed : BREADTH_NO_LIMIT;
}

void bound_loosen(bound *bound, uint64_t levels, uint64_t steps_found) {
    if (steps_found == BREADTH_NO_LIMIT && !bound->guessed) steps_found = guess(bound, levels);
    bool worthwhile = steps_found - bound->unwalled <= bound->most_slack;
    bound->steps = worthwhile ? steps_found : BREADTH_NO_LIMIT;
    bound->guessed = true;
}

void bound_prune(bound bound, flood *flood, breadth_rectangle target) {
    if (bound.steps == BREADTH_NO_LIMIT) return;
    const uint64_t most =
        bound.steps + (flood->setup.planes == PLANES_TO_TRACE ? 2 * STRIDE_LEVELS : 0);
    const uint64_t level = flood_level(flood);
    for (size_t i = 0; i < flood->frontier.count; i++) {
        block_list *frontier = &flood->frontier.parts[i].patches;
        for (size_t entry = frontier->count; entry--;) {
            const place at = frontier->places[entry];
            const breadth_cell corner = {place_row(at) * BLOCK_SIDE, place_col(at) * BLOCK_SIDE};
            const breadth_rectangle patch = {
                corner, {corner.row + BLOCK_SIDE - 1, corner.col + BLOCK_SIDE - 1}};
            if (level + unwalled_steps(flood->setup.moves, patch, target) > most)
                block_list_remove(frontier, entry, 1);
        }
    }
}
