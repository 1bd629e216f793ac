#include "grid/pair/bound.h"

/* The slack is what a bound allows beyond the unwalled length, here as a share of that. The first
 * try fails early on a grid with many walls. Past the most, the cone is nearly all that a flood
 * would cover.
 */
enum { FIRST_SLACK_SHARE = 512, MOST_SLACK_SHARE = 32 };

bound bound_first(uint64_t unwalled) {
    return (bound){unwalled, unwalled + BLOCK_SIDE + unwalled / FIRST_SLACK_SHARE,
                   unwalled / MOST_SLACK_SHARE, false};
}

/* Detours add up steadily with distance, and each flood used all of the slack for its own share of
 * the way. A window's size lets it use a little more. */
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

void bound_prune(bound bound, flood *flood, box target) {
    if (bound.steps == BREADTH_NO_LIMIT) return;
    const unsigned axes = flood->marks.axes;
    const uint64_t most =
        bound.steps + (flood->setup.planes == PLANES_TO_TRACE ? 2 * stride_levels(axes) : 0);
    const uint64_t level = flood_level(flood);
    for (size_t part = 0; part < flood->frontier.count; part++) {
        word_list *windows = &flood->frontier.parts[part].windows;
        size_t kept = 0;
        for (size_t i = 0; i < windows->count; i++) {
            const box middle = window_middle(axes, windows->words[kept] = windows->words[i]);
            kept += level + steps_unwalled(flood->setup.moves, gap_between(middle, target)) <= most;
        }
        windows->count = kept;
    }
}
