#include "grid/bound.h"

/* The slack is what a bound allows beyond the unwalled length, here as a share of that. The first
 * try fails early on rough ground. Past the most, the cone is nearly all that a flood would cover.
 */
enum { FIRST_SLACK_SHARE = 512, MOST_SLACK_SHARE = 32 };

/* Between nearer ends a cone is hardly narrower than a flood. */
enum { LEAST_STEPS = 2048 };

static uint64_t gap(uint64_t from, uint64_t length, uint64_t to) {
    if (to < from) return from - to;
    return to < from + length ? 0 : to - (from + length - 1);
}

/* From the nearest cell of a square. */
static uint64_t unwalled_steps(breadth_moves moves, breadth_cell corner, uint64_t side,
                               breadth_cell to) {
    uint64_t rows = gap(corner.row, side, to.row), cols = gap(corner.col, side, to.col);
    if (moves == BREADTH_MOVES_STRAIGHT) return rows + cols;
    return rows > cols ? rows : cols;
}

bound bound_first(const grid_search *search) {
    const uint64_t unwalled =
        unwalled_steps(search->query.moves, search->starts.cells[0], 1, search->goals.cells[0]);
    const bool traced =
        search->query.want & BREADTH_WANT_PATH || search->starts.count + search->goals.count > 2;
    if (!traced && search->tactics.bound_eagerly)
        return (bound){unwalled, unwalled, unwalled, false};
    if (traced || unwalled < LEAST_STEPS) return (bound){.steps = BREADTH_NO_LIMIT};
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

void bound_prune(bound bound, flood *flood, breadth_cell target) {
    if (bound.steps == BREADTH_NO_LIMIT) return;
    for (unsigned i = 0; i < flood->width; i++) {
        list *frontier = &flood->lanes[i].frontier;
        for (size_t entry = frontier->count; entry--;) {
            const place at = frontier->places[entry];
            const breadth_cell corner = {place_row(at) * BLOCK_SIDE, place_col(at) * BLOCK_SIDE};
            if (flood_level(flood) +
                    unwalled_steps(flood->setup.moves, corner, BLOCK_SIDE, target) >
                bound.steps)
                list_remove(frontier, entry);
        }
    }
}
