/* Searching from both ends. In a round the two floods each do the same counted work, on threads of
 * their own and with no barrier between them, so even a frontier of one cell uses two cores.
 *
 * They are compared only between rounds. Say a round takes the forward flood from level a0 to a
 * and the backward one from b0 to b, and no path is shorter than a0 + b0. If one is shorter than
 * a + b0, it crosses the backward level b0 at a cell that the forward flood marked in this round.
 * Failing that, if one is shorter than a + b, it crosses the forward level a at a cell that the
 * backward flood marked in this round. Either way, the trail of the flood that marked those cells
 * tells which it reached first, and when. */
#include "core/team.h"
#include "grid/bound.h"
#include "grid/trace.h"

enum { FORWARD, BACKWARD };

/* Rounds grow with the work done, so the floods overshoot each other by a small share of it. */
enum {
    OVERSHOOT_SHARE = 16,
    LEAST_VISITS = 8,
    AMPLE_VISITS = 8192,
    AMPLE_STRIDES = 8,
    VISITS_A_THREAD = 256
};

typedef struct meeter {
    grid_search *search;
    flood *floods;
    bound bound;
    uint64_t last_visits; /* in the latest stride or so, of both floods */
    table crossings;      /* in blocks, not patches */
    breadth_cell cell;    /* where a shortest path passes */
    uint64_t levels[2];   /* that cell's, in each flood */
} meeter;

static uint64_t visits_for_round(const meeter *meeter) {
    uint64_t visits = (meeter->floods[0].visits + meeter->floods[1].visits) / 2 / OVERSHOOT_SHARE;
    uint64_t ample = AMPLE_STRIDES * meeter->last_visits;
    if (ample < AMPLE_VISITS) ample = AMPLE_VISITS;
    return LEAST_VISITS + (visits < ample ? visits : ample);
}

static unsigned width_wanted(void *state) {
    const meeter *meeter = state;
    run *run = meeter->search->run;
    if (team_width(run, 2 * visits_for_round(meeter), VISITS_A_THREAD) == 1) return 1;
    unsigned forward = flood_useful_width(&meeter->floods[FORWARD]);
    unsigned backward = flood_useful_width(&meeter->floods[BACKWARD]);
    unsigned useful = 2 * (forward > backward ? forward : backward);
    return useful < team_limit(run) ? useful : team_limit(run);
}

static void advance_both(void *state, unsigned member, unsigned members) {
    flood *floods = ((meeter *)state)->floods;
    unsigned forward_width = members > 1 ? floods[FORWARD].width : 0;
    if (member < forward_width || members == 1) flood_advance(&floods[FORWARD], member);
    if (member >= forward_width) flood_advance(&floods[BACKWARD], member - forward_width);
}

static void add_crossings(meeter *meeter, const marks *marks, place at, const block *patch) {
    if (!marks_near(marks, at)) return;
    for (unsigned part = 0; part < WINDOW_BLOCKS; part++) {
        place holder = window_part(at, part);
        block cells = block_and(patch_part(*patch, part), marks_in_any_plane(marks, holder));
        if (block_any(cells))
            table_merge(meeter->search->run, &meeter->crossings, holder, &cells, 1);
    }
}

/* The backward level b0 is at the head of its trails. */
static bool forward_has_crossed(meeter *meeter, uint64_t b0) {
    const flood *backward = &meeter->floods[BACKWARD];
    for (unsigned i = 0; i < backward->width; i++) {
        const trail *trail = &backward->lanes[i].trail;
        for (size_t k = 0; k < trail->count && trail->prints[k].level == b0; k++)
            add_crossings(meeter, &meeter->floods[FORWARD].marks, trail->prints[k].at,
                          &trail->prints[k].cells);
    }
    return meeter->crossings.list.count > 0;
}

static bool backward_has_crossed(meeter *meeter) {
    const flood *forward = &meeter->floods[FORWARD];
    for (unsigned i = 0; i < forward->width; i++) {
        const list *frontier = &forward->lanes[i].frontier;
        for (size_t k = 0; k < frontier->count; k++)
            add_crossings(meeter, &meeter->floods[BACKWARD].marks, frontier->places[k],
                          &frontier->blocks[k]);
    }
    return meeter->crossings.list.count > 0;
}

static bool begin_flood(grid_search *search, flood *flood, ends ends) {
    flood_setup setup = search_flood_setup(search);
    setup.keep_trail = true;
    /* Among several ends, only the path tells which was nearest. */
    if (search->query.want & BREADTH_WANT_PATH || ends.count > 1) setup.planes = PLANES_TO_TRACE;
    return flood_begin(flood, &setup, ends.cells, ends.count);
}

static bool begin_floods(meeter *meeter) {
    grid_search *search = meeter->search;
    table_clear(&meeter->crossings);
    return begin_flood(search, &meeter->floods[FORWARD], search->starts) &&
           begin_flood(search, &meeter->floods[BACKWARD], search->goals);
}

/* The steps on the shortest path through the crossings. */
static uint64_t settle(meeter *meeter, int crosser, uint64_t level_crossed) {
    uint64_t level =
        trace_first_reached(&meeter->floods[crosser], &meeter->crossings, &meeter->cell);
    meeter->levels[!crosser] = level_crossed;
    meeter->levels[crosser] = level;
    return level == BREADTH_NO_LIMIT ? level : level + level_crossed;
}

/* After a round that began at levels a0 and b0 and ended with no meeting. */
static void report_progress(meeter *meeter, level_loop *loop, uint64_t a0, uint64_t b0) {
    const flood *forward = &meeter->floods[FORWARD], *backward = &meeter->floods[BACKWARD];
    const uint64_t a = flood_level(forward), b = flood_level(backward);
    uint64_t states = a0 ? loop->result->states : 0;
    if (loop->run->options.on_progress && loop->work >= VISITS_A_THREAD)
        states += (a - a0) * flood_estimate_frontier(forward) +
                  (b - b0) * flood_estimate_frontier(backward);
    levels_reach(loop, a + b > loop->proved ? a + b : loop->proved, states);
    meeter->last_visits = loop->work / (forward->round.strides + backward->round.strides);
}

static void run_round(void *state, level_loop *loop, unsigned width) {
    meeter *meeter = state;
    flood *forward = &meeter->floods[FORWARD], *backward = &meeter->floods[BACKWARD];
    const uint64_t a0 = flood_level(forward), b0 = flood_level(backward);
    const uint64_t visits = visits_for_round(meeter);
    bound_prune(meeter->bound, forward, meeter->search->goals.cells[0]);
    bound_prune(meeter->bound, backward, meeter->search->starts.cells[0]);
    if (!flood_plan(forward, (width + 1) / 2, visits, UINT64_MAX) ||
        !flood_plan(backward, width > 1 ? width / 2 : 1, visits, UINT64_MAX))
        return;
    team_run(loop->run, width, advance_both, meeter);
    if (!run_ok(loop->run)) return;
    loop->work = forward->round.visits + backward->round.visits;

    const uint64_t a = flood_level(forward), levels = a + flood_level(backward);
    uint64_t steps = BREADTH_NO_LIMIT;
    if (forward_has_crossed(meeter, b0)) {
        steps = settle(meeter, FORWARD, b0);
    } else if (backward_has_crossed(meeter)) {
        steps = settle(meeter, BACKWARD, a);
    } else if (flood_is_live(forward) && flood_is_live(backward) && levels <= meeter->bound.steps) {
        if (run_ok(loop->run)) report_progress(meeter, loop, a0, b0);
        return;
    }
    if (steps > meeter->bound.steps) {
        bound_loosen(&meeter->bound, levels, steps);
        begin_floods(meeter);
    } else if (steps == BREADTH_NO_LIMIT) {
        levels_exhausted(loop);
    } else {
        levels_found(loop, steps);
    }
}

static void trace_path(meeter *meeter) {
    grid_search *search = meeter->search;
    grid_answer *answer = search->answer;
    const uint64_t forward = meeter->levels[FORWARD], backward = meeter->levels[BACKWARD];
    if (search->query.want & BREADTH_WANT_PATH &&
        !answer_begin_path(search->run, answer, forward + backward, search->query.moves))
        return;
    answer->from = search->starts.cells[0];
    answer->to = search->goals.cells[0];
    if (meeter->floods[FORWARD].setup.planes == PLANES_TO_TRACE)
        answer->from = trace_back(&meeter->floods[FORWARD], meeter->cell, forward,
                                  (path_writer){answer, forward, true});
    if (meeter->floods[BACKWARD].setup.planes == PLANES_TO_TRACE)
        answer->to = trace_back(&meeter->floods[BACKWARD], meeter->cell, backward,
                                (path_writer){answer, forward, false});
}

void meet_search(grid_search *search) {
    static const level_engine engine = {width_wanted, run_round, NULL};
    flood *floods = search->workspace->floods;
    meeter meeter = {.search = search, .floods = floods, .bound = bound_first(search)};
    level_loop *loop = &search->loop;
    if (!begin_floods(&meeter)) return;
    levels_search(loop, &engine, &meeter);
    if (run_ok(search->run) && loop->result->outcome == BREADTH_FOUND) trace_path(&meeter);
    /* Only a stopped search promises a count, and counting costs a pass over the marks. */
    uint64_t states = 0;
    if (!run_ok(search->run))
        states = flood_count_marked(&floods[FORWARD]) + flood_count_marked(&floods[BACKWARD]);
    levels_reach(loop, loop->proved, states);
    table_free(search->run, &meeter.crossings);
}
