/* Searching from both ends. In a round the two floods each mark about as many cells, on threads of
 * their own and with no barrier between them, so even a frontier of one cell uses two cores.
 *
 * They are compared only between rounds. Say a round takes the forward flood from level a0 to a
 * and the backward one from b0 to b, and no path is shorter than a0 + b0. If one has at most a + b0
 * steps, it crosses the backward level b0 at a cell that the forward flood reached in this round.
 * Failing that, if one has at most a + b, it crosses the forward level a at a cell that the
 * backward flood reached in this round. Either way, the log of the flood that reached those cells
 * tells which it reached first, and when. */
#include "grid/pair/meet.h"

#include "core/team.h"
#include "grid/pair/trace.h"

enum { FORWARD = TO_START, BACKWARD = TO_GOAL };

/* Rounds grow with the work done, so the floods overshoot each other by a small share of it. */
enum {
    OVERSHOOT_SHARE = 16,
    LEAST_CELLS = 128,
    AMPLE_CELLS = 1 << 17,
    AMPLE_STRIDES = 64,
    MOST_CELLS = 1 << 26,
    CELLS_A_THREAD = 4096,
    STEPS_A_TRACER = 1 << 12,
    /* The width of so thin a frontier changes from one moment to the next, so its legs are short.
     */
    THIN_CELLS_A_STRIDE = 512,
    THIN_STRIDES = 48
};

typedef struct meeting {
    grid_search *search;
    flood *floods;
    const grid_ends *ends[2];
    bound bound;
    shortcut *shortcut;
    /* Of the round. */
    unsigned widths[2];
    uint64_t cells_wanted[2];
    bool planned[2];
    atomic_bool crossed[2]; /* relaxed: read after the team has joined */
    crossings crossings;
    point cell;         /* where a shortest path passes */
    uint64_t levels[2]; /* that cell's, in each flood */
} meeting;

static uint64_t cells_a_stride(const flood *flood) {
    return flood->leg.strides ? flood->leg.cells / flood->leg.strides + 1
                              : flood->cells * stride_levels(flood->marks.axes);
}

static uint64_t cells_for_round(const meeting *meeting) {
    const flood *floods = meeting->floods;
    const uint64_t share = (floods[0].cells + floods[1].cells) / 2 / OVERSHOOT_SHARE;
    const uint64_t ample =
        AMPLE_STRIDES * least_of(cells_a_stride(&floods[0]), cells_a_stride(&floods[1]));
    return LEAST_CELLS + least_of(share, most_of(AMPLE_CELLS, least_of(ample, MOST_CELLS)));
}

/* Where windows are dropped, the cells that are marked depend on the order of the visits. So such a
 * flood keeps to one thread, and its frontier is narrow anyway. */
static unsigned width_wanted(void *state) {
    const meeting *meeting = state;
    run *run = meeting->search->run;
    if (team_width(run, 2 * cells_for_round(meeting), CELLS_A_THREAD) == 1) return 1;
    const uint64_t each = meeting->bound.steps != BREADTH_NO_LIMIT
                              ? 1
                              : most_of(flood_useful_width(&meeting->floods[FORWARD]),
                                        flood_useful_width(&meeting->floods[BACKWARD]));
    return (unsigned)least_of(2 * each, team_limit(run));
}

/* This follows only the counts of cells, and so is the same for any team. */
static bool plan_leg(meeting *meeting, int side) {
    flood *flood = &meeting->floods[side];
    const uint64_t rate = cells_a_stride(flood), wanted = meeting->cells_wanted[side];
    const bool has_begun = flood->strides >= flood->setup.first_of_round;
    if (flood->cells >= wanted || (has_begun && rate >= THIN_CELLS_A_STRIDE)) return false;
    const uint64_t most = rate < THIN_CELLS_A_STRIDE
                              ? least_of(THIN_STRIDES, 1 + flood->strides / 4)
                              : 1 + flood->strides / 2;
    return flood_plan_leg(flood, meeting->widths[side],
                          least_of(divide_up(wanted - flood->cells, rate), most));
}

/* A flood with one thread needs no other's help to go on to its next leg. */
static void run_side(meeting *meeting, int side, unsigned member, unsigned first_member) {
    flood *flood = &meeting->floods[side];
    if (meeting->planned[side] && meeting->widths[side] > 1)
        flood_run_leg(flood, member, first_member);
    if (meeting->widths[side] > 1) return;
    for (bool planned = meeting->planned[side]; planned;
         planned = run_ok(flood->setup.run) && plan_leg(meeting, side)) {
        flood_run_leg(flood, member, first_member);
        flood_collect_leg(flood);
    }
}

static void run_member(void *state, unsigned member, unsigned members) {
    meeting *meeting = state;
    const unsigned first_backward = members > 1 ? meeting->widths[FORWARD] : 0;
    if (member < first_backward || members == 1) run_side(meeting, FORWARD, member, 0);
    if (member >= first_backward) run_side(meeting, BACKWARD, member, first_backward);
}

/* Returns the visits made. */
static uint64_t run_floods(meeting *meeting, unsigned width) {
    run *run = meeting->search->run;
    flood *floods = meeting->floods;
    const uint64_t cells = cells_for_round(meeting), visits = floods[0].visits + floods[1].visits;
    meeting->widths[FORWARD] = (width + 1) / 2;
    meeting->widths[BACKWARD] = width > 1 ? width / 2 : 1;
    for (int side = FORWARD; side <= BACKWARD; side++) {
        meeting->cells_wanted[side] = floods[side].cells + cells;
        bound_prune(meeting->bound, &floods[side], meeting->ends[!side]->bounds);
        flood_populate(&floods[side], meeting->widths[side]);
        flood_begin_round(&floods[side]);
        meeting->planned[side] = plan_leg(meeting, side);
    }
    while ((meeting->planned[FORWARD] || meeting->planned[BACKWARD]) && run_ok(run)) {
        team_run(run, width, run_member, meeting);
        for (int side = FORWARD; side <= BACKWARD; side++) {
            const bool shared = meeting->planned[side] && meeting->widths[side] > 1;
            if (shared) flood_collect_leg(&floods[side]);
            meeting->planned[side] = shared && run_ok(run) && plan_leg(meeting, side);
        }
    }
    return floods[0].visits + floods[1].visits - visits;
}

/* Looks through one of `shares` shares of the level that this flood may have crossed: the backward
 * level b0, which is in the first logs, or the forward level a, which is at the frontier. */
static bool has_crossed(const meeting *meeting, int crosser, unsigned share, unsigned shares,
                        crossings *found) {
    const flood *other = &meeting->floods[!crosser], *own = &meeting->floods[crosser];
    const size_t entry_words = LOGGED_SEEDS + block_words(own->marks.axes);
    bool met = false;
    for (size_t i = share; crosser == FORWARD && i < other->worker_count; i += shares) {
        const word_list log = other->workers[i].logs[0];
        for (size_t k = 0; k < log.count; k += entry_words) {
            const uint64_t *entry = &log.words[k];
            if (marks_are_near(&own->marks, entry[LOGGED_WINDOW]))
                met |= trace_crossings(own, entry[LOGGED_WINDOW], entry + LOGGED_SEEDS, found);
        }
    }
    for (size_t i = share; crosser == BACKWARD && i < other->frontier.count; i += shares) {
        const word_list windows = other->frontier.parts[i].windows;
        for (size_t k = 0; k < windows.count; k++) {
            const place *at = &windows.words[k];
            uint64_t marked[MOST_BLOCK_WORDS];
            if (!marks_are_near(&own->marks, *at)) continue;
            marks_in_middle(&other->marks, *at, marked);
            met |= trace_crossings(own, *at, marked, found);
        }
    }
    return met;
}

static void look_for_crossings(void *state, unsigned member, unsigned members) {
    meeting *meeting = state;
    const unsigned forward = members > 1 ? meeting->widths[FORWARD] : 1;
    if (member < forward && has_crossed(meeting, BACKWARD, member, forward, NULL))
        atomic_store_explicit(&meeting->crossed[BACKWARD], true, memory_order_relaxed);
    if ((member >= forward || members == 1) &&
        has_crossed(meeting, FORWARD, members > 1 ? member - forward : 0, meeting->widths[BACKWARD],
                    NULL))
        atomic_store_explicit(&meeting->crossed[FORWARD], true, memory_order_relaxed);
}

static bool begin_floods(meeting *meeting) {
    const grid_search *search = meeting->search;
    const uint64_t most_steps = least_of(search->query.max_steps, BREADTH_MAX_GRID_CELLS);
    flood_setup setup = workspace_flood_setup(
        search, KEEP_LOG, (most_steps / MOST_STRIDE_LEVELS + 1) * MOST_STRIDE_LEVELS);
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
    place_map_clear(&meeting->crossings.blocks);
    has_crossed(meeting, crosser, 0, 1, &meeting->crossings);
    const box ends[2] = {meeting->ends[0]->bounds, meeting->ends[1]->bounds};
    const uint64_t level =
        trace_first_reached(&meeting->floods[crosser], &meeting->crossings, ends, &meeting->cell);
    meeting->levels[!crosser] = level_crossed;
    meeting->levels[crosser] = level;
    return level == BREADTH_NO_LIMIT ? level : level + level_crossed;
}

static void run_round(void *state, level_loop *loop, unsigned width) {
    meeting *meeting = state;
    flood *forward = &meeting->floods[FORWARD], *backward = &meeting->floods[BACKWARD];
    const uint64_t b0 = flood_level(backward);
    loop->work = run_floods(meeting, width);
    if (!run_ok(loop->run)) return;
    const uint64_t a = flood_level(forward), levels = a + flood_level(backward);
    const point gap = gap_between(meeting->ends[FORWARD]->bounds, meeting->ends[BACKWARD]->bounds);
    if (levels >= steps_unwalled(forward->setup.moves, gap))
        team_run(loop->run, width, look_for_crossings, meeting);
    uint64_t steps = BREADTH_NO_LIMIT;
    if (atomic_load_explicit(&meeting->crossed[FORWARD], memory_order_relaxed)) {
        steps = steps_through(meeting, FORWARD, b0);
    } else if (atomic_load_explicit(&meeting->crossed[BACKWARD], memory_order_relaxed)) {
        steps = steps_through(meeting, BACKWARD, a);
    } else if (flood_is_live(forward) && flood_is_live(backward) && levels < meeting->bound.steps) {
        levels_reach(loop, most_of(levels + 1, loop->proved), forward->cells + backward->cells);
        offer_shortcut(&meeting->shortcut, meeting->search, forward);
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
                                     moves_allowed(search->grid->axes, search->query.moves)))
        return;
    const unsigned width =
        wanted ? team_width(search->run, 2 * least_of(levels[0], levels[1]), STEPS_A_TRACER) : 1;
    team_run(search->run, (unsigned)least_of(width, 2), trace_halves, meeting);
}

void meet_search(grid_search *search, bound first, shortcut *shortcut) {
    static const level_engine engine = {width_wanted, run_round, NULL};
    meeting meeting = {search,
                       search->workspace->floods,
                       {&search->starts, &search->goals},
                       first,
                       .shortcut = shortcut};
    level_loop *loop = &search->loop;
    if (!begin_floods(&meeting)) return;
    levels_search(loop, &engine, &meeting);
    if (run_ok(search->run) && loop->result->outcome == BREADTH_FOUND &&
        search->answer->method == BY_FLOOD)
        trace_path(&meeting);
    if (run_ok(search->run)) levels_reach(loop, 0, 0); /* only a stopped search has counts */
    place_map_free(search->run, &meeting.crossings.blocks);
}
