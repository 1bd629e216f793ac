#include "grid/engine/explore.h"

#include "core/team.h"

enum {
    /* A leg is long enough to bury its overheads. It is short enough to notice a stop, and that the
     * frontier has changed so much as to need a new plan. */
    LEAST_STRIDES = 32,
    MOST_STRIDES = 512,
    SHARE_OF_STRIDES_SO_FAR = 8,
    MOST_WORDS_A_THREAD = 1 << 21 /* of windows visited */
};

typedef struct explorer {
    grid_search *search;
    flood *flood;
    shortcut *shortcut;
} explorer;

static unsigned width_wanted(void *state) { return flood_useful_width(((explorer *)state)->flood); }
static bool has_more(void *state) { return flood_is_live(((explorer *)state)->flood); }

static void run_member(void *flood, unsigned member, unsigned members) {
    (void)members;
    flood_run_leg(flood, member, 0);
}

static uint64_t strides_for_leg(const flood *flood, unsigned width) {
    if (flood->setup.run->options.stress) return 1 + flood->strides % 11;
    const unsigned axes = flood->marks.axes;
    const uint64_t words = most_of(frontier_windows(&flood->frontier), 1) * window_words(axes);
    /* A team's regions go stale as soon when the frontier shrinks as when it grows. */
    const uint64_t age = width > 2 && axes == FLAT
                             ? least_of(flood->strides, 2 * frontier_windows(&flood->frontier))
                             : flood->strides;
    const uint64_t steady = least_of(LEAST_STRIDES + age / SHARE_OF_STRIDES_SO_FAR, MOST_STRIDES);
    return least_of(steady / (axes == 3 ? 4 : 1),
                    most_of((uint64_t)MOST_WORDS_A_THREAD * width / words, 8));
}

static void report_sizes(const flood *flood, level_loop *loop) {
    const uint64_t *sizes = flood_level_sizes(flood);
    for (uint64_t left = flood_level(flood) + 1 - loop->proved;
         left && *sizes && levels_count(loop, *sizes);)
        left--, sizes++;
}

static void run_leg(void *state, level_loop *loop, unsigned width) {
    explorer *explorer = state;
    flood *flood = explorer->flood;
    if (flood_populate(flood, width))
        return; /* a round of its own, as it is no sign of the team's speed */
    if (flood_plan_leg(flood, width, strides_for_leg(flood, width))) {
        team_run(loop->run, width, run_member, flood);
        flood_collect_leg(flood);
        loop->work = flood->leg.visits;
    }
    if (!run_ok(loop->run)) return;
    const bool live = flood_is_live(flood);
    const uint64_t cells = flood->cells;
    uint64_t last = flood_level(flood);
    if (flood->setup.keeps == KEEP_LEVELS)
        report_sizes(flood, loop);
    else if (live || flood_last_level(flood, &last))
        levels_reach(loop, last + 1, cells);
    if (!live)
        levels_exhausted(loop);
    else if (last < flood->setup.last_level)
        offer_shortcut(&explorer->shortcut, explorer->search, flood);
    else if (levels_left(loop))
        levels_pause(loop);
}

void explore_search(grid_search *search, shortcut *shortcut) {
    static const level_engine engine = {width_wanted, run_leg, has_more};
    const distance_field field = search->answer->distances;
    flood *flood = search->workspace->floods;
    flood_setup setup = workspace_flood_setup(
        search, search->loop.keep_levels || field.values ? KEEP_LEVELS : KEEP_GAINS,
        least_of(search->query.max_steps, search_deepest_distance(search)));
    setup.distances = field;
    if (flood_begin(flood, &setup, &search->starts) && levels_count(&search->loop, flood->cells))
        levels_search(&search->loop, &engine, &(explorer){search, flood, shortcut});
    if (field.values && run_ok(search->run))
        flood_finish_distances(flood, search->loop.ended && search->answer->method == BY_FLOOD);
}
