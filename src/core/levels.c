#include "core/levels.h"

#include "core/memory.h"
#include "core/slowdown.h"
#include "core/team.h"

typedef struct search {
    level_loop *loop;
    const level_engine *engine;
    void *state;
    slowdown_guard guard;
} search;

uint64_t levels_left(const level_loop *loop) {
    if (loop->proved > loop->max_steps) return 0;
    uint64_t beyond_next = loop->max_steps - loop->proved;
    return beyond_next == UINT64_MAX ? beyond_next : beyond_next + 1;
}

void levels_reach(level_loop *loop, uint64_t proved, uint64_t states) {
    loop->proved = proved;
    loop->run->progress.depth = loop->result->depth = proved ? proved - 1 : 0;
    loop->run->progress.states = loop->result->states = states;
}

static void announce(level_loop *loop) {
    const breadth_options *options = &loop->run->options;
    for (; options->on_level && loop->announced < loop->result->level_count; loop->announced++)
        options->on_level(loop->announced, loop->result->levels[loop->announced], options->context);
}

bool levels_count(level_loop *loop, uint64_t states) {
    breadth_result *result = loop->result;
    if (loop->keep_levels) {
        if (!memory_reserve(loop->run, &result->levels, &result->level_capacity,
                            result->level_count + 1, sizeof *result->levels))
            return false;
        result->levels[result->level_count++] = states;
        announce(loop);
    }
    levels_reach(loop, loop->proved + 1, result->states + states);
    return true;
}

void levels_count_all(level_loop *loop, uint64_t *sizes, uint64_t count, uint64_t states) {
    breadth_result *result = loop->result;
    memory_free(loop->run, result->levels);
    result->levels = sizes;
    result->level_count = result->level_capacity = count;
    announce(loop);
    levels_reach(loop, count, states);
}

void levels_restart(level_loop *loop) {
    loop->result->level_count = 0;
    levels_reach(loop, 0, 0);
}

static void end(level_loop *loop, bool complete) {
    breadth_outcome no_path = complete ? BREADTH_UNREACHABLE : BREADTH_LIMIT;
    loop->result->outcome = loop->exploring ? BREADTH_EXPLORED : no_path;
    loop->result->complete = complete;
    loop->ended = true;
}

void levels_exhausted(level_loop *loop) { end(loop, !loop->pruned); }

void levels_found(level_loop *loop, uint64_t steps) {
    end(loop, false);
    if (steps > loop->max_steps) return;
    loop->result->outcome = BREADTH_FOUND;
    loop->result->steps = steps;
}

static bool fail_as_another_rank(run *run, breadth_status status) {
    switch (status) {
    case BREADTH_INVALID: return run_fail(run, status, "another rank was given bad input");
    case BREADTH_IO_FAILED: return run_fail(run, status, "another rank could not read or write");
    case BREADTH_OUT_OF_MEMORY:
        return run_fail(run, status, "another rank ran out of memory (see {max_memory})");
    case BREADTH_TIMED_OUT:
        return run_fail(run, status, "another rank ran out of time (see {timeout_seconds})");
    default: return run_fail(run, status, "another rank was interrupted");
    }
}

bool levels_agree(level_loop *loop) {
    enum { STATUSES = BREADTH_CANCELLED + 1 };
    run *run = loop->run;
    if (!loop->cluster) return run_ok(run);
    uint64_t ranks_with[STATUSES] = {0};
    ranks_with[run_status(run)] = 1;
    if (!loop->cluster->sum(loop->cluster->context, ranks_with, STATUSES))
        return run_fail(run, BREADTH_IO_FAILED, "lost contact with another rank");
    for (breadth_status status = BREADTH_INVALID; (unsigned)status < STATUSES; status++) {
        if (!ranks_with[status]) continue;
        if (run_status(run) == status) return false;
        /* Relaxed: no task is running. Ranks that failed differently settle on one cause. */
        atomic_store_explicit(&run->status, BREADTH_OK, memory_order_relaxed);
        return fail_as_another_rank(run, status);
    }
    return true;
}

static void run_rounds(void *context) {
    search *search = context;
    level_loop *loop = search->loop;
    /* Starting the threads can take milliseconds, but says nothing of how fast they will be. */
    search->guard.now = clock_seconds();
    while (!loop->ended && !loop->paused) {
        run_poll(loop->run);
        if (!levels_agree(loop)) return;
        if (levels_left(loop) == 0) {
            bool more = !loop->exploring || search->engine->has_more(search->state);
            end(loop, !more && !loop->pruned);
            return;
        }
        unsigned width =
            slowdown_allows_team(&search->guard) ? search->engine->width(search->state) : 1;
        /* Threads start with the first round that wants them, and stay until the end. */
        if (width > 1 && !loop->run->team && !loop->cluster) {
            team_hold(loop->run, run_rounds, search);
            return;
        }
        width = team_gather(loop->run, width);
        if (width > 1) search->guard.now = clock_seconds(); /* as above, for a team that grew */
        loop->work = 0;
        search->engine->round(search->state, loop, width);
        if (loop->work && !loop->run->options.stress)
            slowdown_note(&search->guard, width, loop->work, clock_seconds());
        else
            search->guard.now = clock_seconds();
    }
}

void levels_search(level_loop *loop, const level_engine *engine, void *state) {
    search search = {.loop = loop, .engine = engine, .state = state};
    loop->run->progress.activity = "searching";
    loop->paused = false;
    /* Ranks must make the same collective calls, whenever each first wants its threads. */
    if (loop->cluster)
        team_hold(loop->run, run_rounds, &search);
    else
        run_rounds(&search);
    levels_agree(loop);
}
