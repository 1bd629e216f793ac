#include "grid/explore.h"

#include "core/team.h"
#include "grid/tree.h"

enum {
    /* A round is long enough to bury its overheads, and short enough to notice a stop. */
    LEAST_VISITS_A_ROUND = 2048,
    MOST_VISITS_A_THREAD = 1 << 17,
    /* Until a search has done this much, it is not worth asking whether the grid is a tree. */
    VISITS_BEFORE_TREE = 1024,
    LEAST_BLOCKS_TO_SHARE = 1 << 13,
    /* On a few threads a flood is the quicker, unless its strides have fewer patches than this. */
    THIN_FRONTIER = 6,
    /* A maze's frontier takes a while to reach its usual width: some visits for every so many
     * blocks of the grid. */
    BLOCKS_A_VISIT = 8,
    /* With so many threads the tree always wins, as a maze's frontier cannot keep them busy. */
    MANY_THREADS = 4
};

typedef struct explorer {
    grid_search *search;
    flood *flood;
    bool may_be_tree;
} explorer;

static unsigned width_wanted(void *state) {
    const explorer *explorer = state;
    return flood_useful_width(explorer->flood);
}

static bool has_more(void *state) {
    const explorer *explorer = state;
    return flood_is_live(explorer->flood);
}

static void run_member(void *flood, unsigned member, unsigned members) {
    (void)members;
    flood_run_round(flood, member, 0);
}

static void report_counts(const flood *flood, level_loop *loop) {
    for (uint64_t stride = 0; stride < flood->next_stride - flood->round.first_stride; stride++) {
        uint64_t within[STRIDE_LEVELS] = {0}, before = 0;
        for (unsigned i = 0; i < flood->round.width; i++)
            for (unsigned level = 0; level < STRIDE_LEVELS; level++)
                within[level] += flood->workers[i].within[stride][level];
        for (unsigned level = 0; level < STRIDE_LEVELS && within[level] > before;
             before = within[level++])
            if (!levels_count(loop, within[level] - before)) return;
    }
}

/* Without level sets, states are estimated on the way and counted from the marks at the end. */
static void report_progress(flood *flood, level_loop *loop, bool live) {
    uint64_t levels = flood_level(flood), states = loop->result->states, last;
    /* Among several threads, a failed allocation can leave a stride half done. */
    bool sound = run_ok(loop->run) || (flood->round.width == 1 && live);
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

static bool tree_would_pay(const explorer *explorer) {
    const grid_search *search = explorer->search;
    const flood *flood = explorer->flood;
    if (!explorer->may_be_tree || search->tactics.tree == ALWAYS) return explorer->may_be_tree;
    if (flood->visits < VISITS_BEFORE_TREE) return false;
    /* A single corridor shows at once. Any other maze gains only by sharing its branches. */
    if (flood->visits < flood->next_stride + flood->next_stride / 4) return true;
    const uint64_t blocks = search->grid->block_rows * search->grid->pitch;
    if (search->loop.keep_levels || blocks < LEAST_BLOCKS_TO_SHARE) return false;
    const unsigned threads = team_limit(search->run);

    return threads >= MANY_THREADS || (threads > 1 && flood->visits >= blocks / BLOCKS_A_VISIT &&
                                       flood->visits < THIN_FRONTIER * flood->next_stride);
}

static void run_round(void *state, level_loop *loop, unsigned width) {
    explorer *explorer = state;
    flood *flood = explorer->flood;
    uint64_t visits = least_of(MOST_STRIDES_AT_ONCE * flood->visits_a_stride,
                               (uint64_t)MOST_VISITS_A_THREAD * width);
    if (!loop->run->options.stress) visits = most_of(visits, LEAST_VISITS_A_ROUND);
    if (!flood_begin_round(flood, width, visits)) return;
    team_run(loop->run, width, run_member, flood);
    flood_end_round(flood);
    loop->work = flood->round.visits;
    const bool live = flood_is_live(flood);
    if (!flood->setup.count_levels)
        report_progress(flood, loop, live);
    else if (run_ok(loop->run))
        report_counts(flood, loop);
    if (!live)
        levels_exhausted(loop);
    else if (levels_left(loop) &&
             (flood_level(flood) == flood->setup.end_level || tree_would_pay(explorer)))
        levels_pause(loop);
}

static bool suits_tree_search(const grid_search *search) {
    return search->tactics.tree != NEVER && !search->starts->several &&
           search->query.moves == BREADTH_MOVES_STRAIGHT &&
           search->query.max_steps >= search->grid->rows * search->grid->cols;
}

bool explore_search(grid_search *search) {
    static const level_engine engine = {width_wanted, run_round, has_more};
    explorer explorer = {search, &search->workspace->floods[0], suits_tree_search(search)};
    level_loop *loop = &search->loop;
    flood *flood = explorer.flood;
    flood_setup setup =
        search_flood_setup(search, least_of(levels_left(loop), search_distances_end(search)));
    setup.distances = search->answer->distances;
    setup.count_levels = loop->keep_levels || setup.distances.values;
    if (!flood_begin(flood, &setup, search->starts)) return true;
    for (;;) {
        levels_search(loop, &engine, &explorer);
        if (loop->ended || !run_ok(search->run)) break;
        if (flood_level(flood) == setup.end_level) return false;
        explorer.may_be_tree = false;
        const tree_outcome outcome = tree_search(search);
        if (outcome == TREE_DONE) break;
        if (outcome == NOT_A_TREE) continue;
        levels_restart(loop);
        if (!distances_clear(search->run, setup.distances,
                             search->grid->rows * search->grid->cols) ||
            !flood_begin(flood, &setup, search->starts))
            return true;
    }
    if (!run_ok(search->run) && !setup.count_levels && loop->proved)
        levels_reach(loop, loop->proved, flood_count_marked(flood));
    return true;
}
