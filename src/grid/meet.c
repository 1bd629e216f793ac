/* Searching from both ends. In a round the two floods each do the same counted work, on threads of
 * their own and with no barrier between them, so even a frontier of one cell uses two cores.
 *
 * They are compared only between rounds. Say a round takes the forward flood from level a0 to a
 * and the backward one from b0 to b, and no path is shorter than a0 + b0. If one is shorter than
 * a + b0, it crosses the backward level b0 at a cell that the forward flood marked in this round.
 * Failing that, if one is shorter than a + b, it crosses the forward level a at a cell that the
 * backward flood marked in this round. Either way, the log of the flood that marked those cells
 * tells which it reached first, and when. */
#include "grid/meet.h"

#include "core/team.h"
#include "grid/bound.h"
#include "grid/trace.h"

enum { FORWARD = TO_START, BACKWARD = TO_GOAL };

/* Rounds grow with the work done, so the floods overshoot each other by a small share of it. */
enum {
    OVERSHOOT_SHARE = 16,
    LEAST_VISITS = 8,
    AMPLE_VISITS = 8192,
    MOST_VISITS = 1 << 20,
    VISITS_A_THREAD = 256,
    STEPS_A_TRACER = 1 << 12
};

typedef struct meeting {
    grid_search *search;
    flood *floods;
    const end_cells *ends[2];
    bound bound;
    /* Relaxed: set within a round, and read after the team has joined. */
    atomic_bool crossed[2];
    block_map crossings; /* in blocks, not patches */
    breadth_cell cell;   /* where a shortest path passes */
    uint64_t levels[2];  /* that cell's, in each flood */
} meeting;

static uint64_t visits_for_round(const meeting *meeting) {
    const flood *floods = meeting->floods;
    const uint64_t share = (floods[0].visits + floods[1].visits) / 2 / OVERSHOOT_SHARE;
    const uint64_t full_plan =
        MOST_STRIDES_AT_ONCE * least_of(floods[0].visits_a_stride, floods[1].visits_a_stride);
    return LEAST_VISITS + least_of(share, most_of(AMPLE_VISITS, least_of(full_plan, MOST_VISITS)));
}

static unsigned width_wanted(void *state) {
    const meeting *meeting = state;
    run *run = meeting->search->run;
    if (team_width(run, 2 * visits_for_round(meeting), VISITS_A_THREAD) == 1) return 1;
    const uint64_t each = most_of(flood_useful_width(&meeting->floods[FORWARD]),
                                  flood_useful_width(&meeting->floods[BACKWARD]));
    return (unsigned)least_of(2 * each, team_limit(run));
}

/* Whether a patch has marked cells. Given a map, adds them to it. */
static bool meets_marks(run *run, const marks *marks, place at, const block *patch,
                        block_map *crossings) {
    if (!marks_are_near(marks, at)) return false;
    bool met = false;
    for (unsigned part = 0; part < WINDOW_BLOCKS; part++) {
        const place holder = window_part(at, part);
        const block cells = block_and(patch_part(*patch, part), marks_in_any_plane(marks, holder));
        if (!block_any(cells)) continue;
        met = true;
        if (crossings) block_map_merge(run, crossings, holder, &cells, 1);
    }
    return met;
}

/* Looks through one of `shares` shares of the level that this flood may have crossed: the backward
 * level b0, which is in the first logs, or the forward level a, which is the frontier. */
static bool has_crossed(const meeting *meeting, int crosser, unsigned share, unsigned shares,
                        block_map *crossings) {
    const flood *other = &meeting->floods[!crosser];
    const marks *marks = &meeting->floods[crosser].marks;
    run *run = meeting->search->run;
    bool met = false;
    for (size_t i = share; crosser == FORWARD && i < other->round.width; i += shares) {
        const patch_log log = other->workers[i].logs[0];
        for (size_t k = 0; k < log.count; k++)
            met |= meets_marks(run, marks, log.patches[k].at, &log.patches[k].cells, crossings);
    }
    for (size_t i = share; crosser == BACKWARD && i < other->frontier.count; i += shares) {
        const block_list patches = other->frontier.parts[i].patches;
        for (size_t k = 0; k < patches.count; k++)
            met |= meets_marks(run, marks, patches.places[k], &patches.blocks[k], crossings);
    }
    return met;
}

static void look_for_crossing(meeting *meeting, int crosser, unsigned share) {
    if (has_crossed(meeting, crosser, share, meeting->floods[!crosser].round.width, NULL))
        atomic_store_explicit(&meeting->crossed[crosser], true, memory_order_relaxed);
}

static void run_member(void *state, unsigned member, unsigned members) {
    meeting *meeting = state;
    const unsigned first_backward = members > 1 ? meeting->floods[FORWARD].round.width : 0;
    const bool forward = member < first_backward || members == 1,
               backward = member >= first_backward;
    if (forward) flood_run_round(&meeting->floods[FORWARD], member, 0);
    if (backward) flood_run_round(&meeting->floods[BACKWARD], member, first_backward);
    if (members > 1) team_barrier(meeting->search->run, members);
    if (forward) look_for_crossing(meeting, BACKWARD, member);
    if (backward) look_for_crossing(meeting, FORWARD, member - first_backward);
}

static bool begin_floods(meeting *meeting) {
    const grid_search *search = meeting->search;
    const uint64_t most_steps = least_of(search->query.max_steps, 2 * BREADTH_MAX_GRID_CELLS);
    flood_setup setup =
        search_flood_setup(search, stride_first_level(divide_up(most_steps, STRIDE_LEVELS) + 1));
    setup.keep_log = true;
    setup.bounded = meeting->bound.steps != BREADTH_NO_LIMIT;
    for (int side = FORWARD; side <= BACKWARD; side++) {
        /* Among several ends, only the path tells which was nearest. */
        const bool traced = search->query.want & BREADTH_WANT_PATH || meeting->ends[side]->several;
        setup.planes = traced ? PLANES_TO_TRACE : PLANES_TO_SEARCH;
        atomic_init(&meeting->crossed[side], false);
        if (!flood_begin(&meeting->floods[side], &setup, meeting->ends[side])) return false;
    }
    return true;
}

/* The steps on the shortest path through the level that was crossed. */
static uint64_t steps_through(meeting *meeting, int crosser, uint64_t level_crossed) {
    block_map_clear(&meeting->crossings);
    has_crossed(meeting, crosser, 0, 1, &meeting->crossings);
    const breadth_rectangle ends[2] = {meeting->ends[0]->bounds, meeting->ends[1]->bounds};
    const uint64_t level =
        trace_first_reached(&meeting->floods[crosser], &meeting->crossings, ends, &meeting->cell);
    meeting->levels[!crosser] = level_crossed;
    meeting->levels[crosser] = level;
    return level == BREADTH_NO_LIMIT ? level : level + level_crossed;
}

/* After a round that began at levels a0 and b0 and ended with no meeting. */
static void report_progress(const meeting *meeting, level_loop *loop, uint64_t a0, uint64_t b0) {
    const flood *forward = &meeting->floods[FORWARD], *backward = &meeting->floods[BACKWARD];
    const uint64_t a = flood_level(forward), b = flood_level(backward);
    uint64_t states = a0 ? loop->result->states : 0;
    if (loop->run->options.on_progress && loop->work >= VISITS_A_THREAD)
        states += (a - a0) * flood_estimate_frontier(forward) +
                  (b - b0) * flood_estimate_frontier(backward);
    levels_reach(loop, most_of(a + b, loop->proved), states);
}

static void run_round(void *state, level_loop *loop, unsigned width) {
    meeting *meeting = state;
    flood *forward = &meeting->floods[FORWARD], *backward = &meeting->floods[BACKWARD];
    const uint64_t a0 = flood_level(forward), b0 = flood_level(backward);
    const uint64_t visits = visits_for_round(meeting);
    bound_prune(meeting->bound, forward, meeting->ends[BACKWARD]->bounds);
    bound_prune(meeting->bound, backward, meeting->ends[FORWARD]->bounds);
    if (!flood_begin_round(forward, (width + 1) / 2, visits) ||
        !flood_begin_round(backward, width > 1 ? width / 2 : 1, visits))
        return;
    team_run(loop->run, width, run_member, meeting);
    flood_end_round(forward);
    flood_end_round(backward);
    if (!run_ok(loop->run)) return;
    loop->work = forward->round.visits + backward->round.visits;

    const uint64_t a = flood_level(forward), levels = a + flood_level(backward);
    uint64_t steps = BREADTH_NO_LIMIT;
    if (atomic_load_explicit(&meeting->crossed[FORWARD], memory_order_relaxed)) {
        steps = steps_through(meeting, FORWARD, b0);
    } else if (atomic_load_explicit(&meeting->crossed[BACKWARD], memory_order_relaxed)) {
        steps = steps_through(meeting, BACKWARD, a);
    } else if (flood_is_live(forward) && flood_is_live(backward) &&
               levels <= meeting->bound.steps) {
        report_progress(meeting, loop, a0, b0);
        return;
    }
    if (!run_ok(loop->run)) return;
    if (steps > meeting->bound.steps) {
        bound_loosen(&meeting->bound, levels, steps);
        begin_floods(meeting);
    } else if (steps == BREADTH_NO_LIMIT) {
        levels_exhausted(loop);
    } else {
        levels_found(loop, steps);
    }
}

static void trace_halves(void *state, unsigned member, unsigned members) {
    const meeting *meeting = state;
    grid_answer *answer = meeting->search->answer;
    for (unsigned side = member; side <= BACKWARD; side += members) {
        const flood *flood = &meeting->floods[side];
        walk *walk = answer->has_path ? &answer->walks[side] : NULL;
        *(side == FORWARD ? &answer->from : &answer->to) =
            flood->setup.planes == PLANES_TO_TRACE
                ? trace_back(flood, meeting->cell, meeting->levels[side], walk, member)
                : meeting->ends[side]->first;
    }
}

static void trace_path(meeting *meeting) {
    const grid_search *search = meeting->search;
    const uint64_t *levels = meeting->levels;
    const bool wanted = search->query.want & BREADTH_WANT_PATH;
    if (wanted && !answer_begin_path(search->run, search->answer, levels[FORWARD], levels[BACKWARD],
                                     search->query.moves))
        return;
    const unsigned width =
        wanted ? team_width(search->run, 2 * least_of(levels[0], levels[1]), STEPS_A_TRACER) : 1;
    team_run(search->run, (unsigned)least_of(width, 2), trace_halves, meeting);
}

void meet_search(grid_search *search) {
    static const level_engine engine = {width_wanted, run_round, NULL};
    flood *floods = search->workspace->floods;
    meeting meeting = {
        search, floods, {search->starts, search->goals}, .bound = bound_first(search)};
    level_loop *loop = &search->loop;
    if (!begin_floods(&meeting)) return;
    levels_search(loop, &engine, &meeting);
    if (run_ok(search->run) && loop->result->outcome == BREADTH_FOUND) trace_path(&meeting);
    /* Only a stopped search promises a count, and counting costs a pass over the marks. */
    uint64_t states = 0;
    if (!run_ok(search->run))
        states = flood_count_marked(&floods[FORWARD]) + flood_count_marked(&floods[BACKWARD]);
    levels_reach(loop, loop->proved, states);
    block_map_free(search->run, &meeting.crossings);
}
