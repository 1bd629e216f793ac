/* Exploring: one flood, run until it dies out or reaches max_steps. */
#include "core/team.h"
#include "grid/distances.h"
#include "grid/search.h"

/* A round is long enough to bury its overheads, and short enough to keep the bands even. */
enum { LEAST_VISITS_A_ROUND = 2048, STRIDES_A_ROUND = 24 };

typedef struct explorer {
    grid_search *search;
    flood *flood;
    uint64_t end_level; /* the first that the distances cannot hold */
    bool outgrown;
} explorer;

static unsigned width_wanted(void *state) {
    const explorer *explorer = state;
    return flood_useful_width(explorer->flood);
}

static bool has_more(void *state) {
    const explorer *explorer = state;
    return flood_is_live(explorer->flood);
}

static void advance_lane(void *flood, unsigned member, unsigned members) {
    (void)members;
    flood_advance(flood, member);
}

static void report_counts(const flood *flood, level_loop *loop) {
    for (unsigned stride = 0; stride < flood->round.strides; stride++) {
        uint64_t before = 0;
        for (unsigned level = 0; level < STRIDE_LEVELS; level++) {
            uint64_t within = 0;
            for (unsigned i = 0; i < flood->width; i++)
                within += flood->lanes[i].within[stride][level];
            if (within == before) break;
            if (!levels_count(loop, within - before)) return;
            before = within;
        }
    }
}

/* Without a survey, states are estimated on the way and counted from the marks at the end. */
static void report_progress(flood *flood, level_loop *loop, bool live) {
    uint64_t levels = flood_level(flood), states = loop->result->states, last;
    /* Among several lanes, a failed allocation can leave a stride half done. */
    bool sound = run_ok(loop->run) || flood->width == 1;
    if (sound && !live) {
        sound = flood_last_level(flood, &last);
        levels = last + 1;
    }
    if (!sound)
        levels_reach(loop, 0, 0);
    else if (live && levels <= loop->max_steps)
        levels_reach(loop, levels,
                     states + (levels - loop->proved) * flood_estimate_frontier(flood));
    else
        levels_reach(loop, levels, flood_count_marked(flood));
}

static void run_round(void *state, level_loop *loop, unsigned width) {
    explorer *explorer = state;
    flood *flood = explorer->flood;
    uint64_t visits = STRIDES_A_ROUND * flood_patches(flood),
             room = explorer->end_level - loop->proved;
    if (room == 0) {
        explorer->outgrown = loop->ended = true;
        return;
    }
    if (visits < LEAST_VISITS_A_ROUND && !loop->run->options.stress) visits = LEAST_VISITS_A_ROUND;
    if (room > levels_left(loop)) room = levels_left(loop);
    if (!flood_plan(flood, width, visits, loop->proved + room)) return;
    team_run(loop->run, width, advance_lane, flood);
    loop->work = flood->round.visits;
    bool live = flood_is_live(flood);
    if (!flood->setup.count_levels)
        report_progress(flood, loop, live);
    else if (run_ok(loop->run))
        report_counts(flood, loop);
    if (!live) levels_exhausted(loop);
}

/* False if the distances turned out to need 64 bits. */
static bool explore_as(grid_search *search, bool wide) {
    static const level_engine engine = {width_wanted, run_round, has_more};
    explorer explorer = {search, &search->workspace->floods[0], UINT64_MAX, false};
    level_loop *loop = &search->loop;
    flood_setup setup = search_flood_setup(search);
    const bool want_distances = search->query.want & BREADTH_WANT_DISTANCES;
    setup.count_levels = loop->keep_levels || want_distances;
    /* The flood comes first, since it may give up larger marks that an earlier query left. */
    if (search->starts.count > 0)
        flood_begin(explorer.flood, &setup, search->starts.cells, search->starts.count);
    if (want_distances && run_ok(search->run)) {
        search->answer->distances = distances_new(search->run, search->grid, wide);
        explorer.flood->setup.distances = search->answer->distances;
        if (!wide) explorer.end_level = search->tactics.narrow_levels;
    }
    if (search->starts.count == 0) {
        levels_exhausted(loop);
    } else if (run_ok(search->run)) {
        levels_search(loop, &engine, &explorer);
        if (!run_ok(search->run) && !setup.count_levels && loop->proved)
            levels_reach(loop, loop->proved, flood_count_marked(explorer.flood));
    }
    return !explorer.outgrown;
}

void explore_search(grid_search *search) {
    if (explore_as(search, false)) return;
    /* Starting again costs less than giving every huge grid a table of twice the size. */
    memory_free(search->run, search->answer->distances.values);
    search->answer->distances.values = NULL;
    search->loop.ended = false;
    search->loop.result->level_count = 0;
    levels_reach(&search->loop, 0, 0);
    explore_as(search, true);
}
