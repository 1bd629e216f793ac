#include "search/rounds.h"

#include "core/team.h"
#include "search/paths/dive.h"

enum {
    WIDE_LAST_LEVEL = 32,
    /* In states. Finding a puzzle's symmetry costs about as much as making this many. */
    WORTH_SYMMETRY = 1 << 13,
    WORTH_PROBING = 1 << 12,
    WORTH_TABLES = 1 << 19,
    /* Of a bound's tables: what a state costs in time, and what an entry needs while they are made.
     */
    ENTRIES_A_STATE = 2,
    BYTES_AN_ENTRY = 32,
    WORTH_IT_UNDER_STRESS = 4,
    LEAST_DIVE = 1 << 10,
    MOST_DIVE = 1 << 19
};

static uint64_t threshold(const search *search, uint64_t usual) {
    return search->stress ? WORTH_IT_UNDER_STRESS : usual;
}

static search_view view_of(search *search) {
    return (search_view){&search->loop, search->space, search->query,
                         search->graph, search->store, search->sides};
}

static void save_before_moving(void *context) {
    search *search = context;
    const search_view view = view_of(search);
    checkpoint_now(search->checkpoint, &view);
}

/* ---- Beginning, and beginning again ---- */

bool rounds_open(search *search) {
    const breadth_space_query *query = search->query;
    for (direction way = FORWARD; way <= BACKWARD; way++) {
        search->sides[way] = (side){0};
        search->histories[way] = (history){.key_bits = search->graph->key_bits};
    }
    search->store = store_open(&(store_plan){
        .loop = &search->loop,
        .graph = search->graph,
        .histories = search->keep_history ? search->histories : NULL,
        .met = &search->met,
        .recoverable = query->checkpoint != NULL,
        .spill = query->spill,
        .keep_last_level = query->want & BREADTH_WANT_LAST_LEVEL && !search->keep_history,
        .before_moving = save_before_moving,
        .context = search});
    return search->store;
}

void rounds_close(search *search) {
    if (search->store) search->store->kind->free(search->store);
    search->store = NULL;
}

static void restart(search *search) {
    rounds_close(search);
    history_free(search->run, &search->histories[FORWARD]);
    history_free(search->run, &search->histories[BACKWARD]);
    levels_restart(&search->loop);
    checkpoint_restart(search->checkpoint);
    rounds_open(search);
}

/* Symmetry is sought once, as the search outgrows the cost of finding it. So a small search pays
 * nothing, and a large one that was saved without it carries on as it was. A table does better
 * without. */
static void consider_symmetry(search *search, uint64_t states_before) {
    graph *graph = search->graph;
    const breadth_result *result = search->loop.result;
    const uint64_t enough = threshold(search, WORTH_SYMMETRY);
    if (!graph->find_symmetry || graph->canonize || states_before >= enough ||
        result->states < enough || search->loop.ended || !levels_left(&search->loop) ||
        !run_ok(search->run) ||
        (result->storage.store && strcmp(result->storage.store, "table") == 0))
        return;
    if (graph->find_symmetry(graph, search->run) && graph->canonize) restart(search);
}

/* Any bound keeps the states of the shortest paths, so it may change in the middle of a pass. */
static void consider_tables(search *search) {
    graph *graph = search->graph;
    const uint64_t states = search->loop.result->states;
    if (!graph->bound || !graph->sharpen || states < threshold(search, WORTH_TABLES) ||
        search->loop.ended || !run_ok(search->run))
        return;
    /* Ranks must all decide alike. */
    const uint64_t room = search->loop.cluster ? UINT64_MAX : memory_room(search->run);
    const uint64_t entries = least_of(states * ENTRIES_A_STATE, room / BYTES_AN_ENTRY);
    if (entries >= threshold(search, WORTH_TABLES) * ENTRIES_A_STATE)
        graph->sharpen(graph, search->run, entries);
}

/* ---- Levels ---- */

/* Collective: finds the cost of expanding a side's frontier. */
static bool estimate_cost(search *search, direction way) {
    side *side = &search->sides[way];
    uint64_t cost = 0;
    if (search->graph->cost && !search->store->kind->cost(search->store, way, side->states, &cost))
        return false;
    side->cost = side->states + cost;
    return true;
}

static bool estimate_both_costs(search *search) {
    return estimate_cost(search, FORWARD) && estimate_cost(search, BACKWARD);
}

static void put_ends(search *search, direction way) {
    const graph *graph = search->graph;
    const list *ends = &graph->ends[way];
    list classes = {0};
    if (graph->canonize && list_append(search->run, &classes, ends->items, ends->count)) {
        for (size_t at = 0; at < classes.count; at += words_for(graph->key_bits))
            graph->canonize(graph, classes.items + at);
        ends = &classes;
    }
    if (run_ok(search->run))
        search->store->kind->put(search->store, way, STATES_FRONTIER, ends->items, ends->count);
    memory_free(search->run, classes.items);
}

/* Collective: makes level 0 of a side. */
static bool seed(search *search, direction way, tally *level) {
    store *store = search->store;
    search->sides[way].pruned = search->graph->ends_pruned[way];
    put_ends(search, way);
    if (!store->kind->close_level(store, way, level)) return false;
    search->sides[way].states = level->classes;
    return true;
}

/* Collective. */
static bool advance(search *search, direction way, unsigned width, level_use use, tally *level) {
    side *side = &search->sides[way];
    search->graph->reach =
        search->graph->bound ? search->deepening.limit - side->depth - 1 : BREADTH_NO_LIMIT;
    if (!search->store->kind->advance(search->store, way, width, use, level)) return false;
    if (use == LEVEL_PROBED && !level->met) return true;
    side->depth++;
    side->states = level->classes;
    side->spent += side->cost;
    side->pruned |= level->pruned;
    return true;
}

/* The side that will have cost less in all. So however widely one side branches, it never costs
 * more than the other would have alone, and a side that is finite gets to its end. */
static direction next_side(const search *search) {
    const graph *graph = search->graph;
    if (search->loop.exploring || graph->forward_only || graph->is_goal || graph->sharper_forwards)
        return FORWARD;
    const side *forward = &search->sides[FORWARD], *backward = &search->sides[BACKWARD];
    return backward->spent + backward->cost < forward->spent + forward->cost ? BACKWARD : FORWARD;
}

static unsigned width(void *state) {
    search *search = state;
    return search->store->kind->width(search->store, next_side(search));
}

static void exhausted(search *search, direction way) {
    search->loop.pruned = search->sides[way].pruned;
    levels_exhausted(&search->loop);
}

/* ---- Exploring ---- */

static bool count_classes(search *search, uint64_t count) {
    breadth_result *result = search->loop.result;
    if (!(search->query->want & BREADTH_WANT_CLASSES)) return true;
    uint64_t *classes =
        memory_resize(search->run, result->classes, result->level_count + 1, sizeof count);
    if (!classes) return false;
    result->classes = classes;
    classes[result->level_count] = count;
    return true;
}

static void explore(search *search, level_loop *loop, unsigned width) {
    tally level;
    level_use use = levels_left(loop) == 1 ? LEVEL_COUNTED : LEVEL_EXPANDED;
    bool made = loop->proved == 0 ? seed(search, FORWARD, &level)
                                  : advance(search, FORWARD, width, use, &level);
    if (!made) return;
    if (!level.states)
        exhausted(search, FORWARD);
    else if (count_classes(search, level.classes))
        levels_count(loop, level.states);
}

/* ---- Seeking a goal ---- */

/* A bound has shown that there is no path within max_steps, which says nothing of longer ones. */
static void end_at_max_steps(level_loop *loop) {
    levels_reach(loop, loop->max_steps + 1, loop->result->states);
    loop->pruned = true;
    levels_exhausted(loop);
}

/* Collective: true if the pass need not be made. The dive may cost a part of what the pass would,
 * which grows with the states that the last one dropped. */
static bool skip_pass(search *search, level_loop *loop) {
    deepening *deepening = &search->deepening;
    graph *graph = search->graph;
    while (graph->bound && deepening->limit == deepening->least &&
           !(search->query->want & BREADTH_WANT_ALL_PATHS)) {
        const uint64_t budget = LEAST_DIVE + deepening->last_states * graph->degree / 2;
        const dive_report report =
            dive(search->run, graph, deepening->least, least_of(budget, MOST_DIVE), &search->path);
        if (!levels_agree(loop)) return true;
        if (!report.needs_higher_limit) break;
        deepening_raise(deepening, graph, loop->max_steps, report.states);
    }
    if (deepening->least > loop->max_steps) {
        end_at_max_steps(loop);
        return true;
    }
    if (!search->path.count) return false;
    levels_reach(loop, deepening->least, deepening->least + 1);
    levels_found(loop, deepening->least);
    return true;
}

static void end_pass(search *search, level_loop *loop) {
    deepening_raise(&search->deepening, search->graph, loop->max_steps, loop->result->states);
    if (search->deepening.least > loop->max_steps)
        end_at_max_steps(loop);
    else if (search->sides[FORWARD].pruned || search->sides[BACKWARD].pruned)
        restart(search);
    else
        estimate_both_costs(search); /* nothing was dropped, so its levels serve the next pass */
}

static void seed_both_sides(search *search, level_loop *loop) {
    if (search->graph->bound && skip_pass(search, loop)) return;
    tally starts, goals;
    if (!seed(search, FORWARD, &starts) || !seed(search, BACKWARD, &goals)) return;
    levels_reach(loop, 1, starts.states + goals.states - goals.met);
    if (starts.met || goals.met)
        levels_found(loop, 0);
    else if (starts.states == 0)
        exhausted(search, FORWARD);
    else if (goals.states == 0 && !search->graph->is_goal)
        exhausted(search, BACKWARD);
    else if (search->graph->bound && search->deepening.limit == 0)
        end_pass(search, loop);
    else
        estimate_both_costs(search);
}

/* Where each level is many times the last, the one in which the sides meet would take most of the
 * memory. So a level is first only tried against the other side, and made if that finds nothing. */
static bool worth_probing(const search *search, direction way) {
    const graph *graph = search->graph;
    const side *side = &search->sides[way];
    return graph->in_order && !graph->is_goal && !graph->bound &&
           side->states >= threshold(search, WORTH_PROBING) &&
           (side->states / 4 >= side->spent || search->stress);
}

/* No earlier levels met, so where a new one meets the other side, it meets its frontier. */
static void approach(search *search, level_loop *loop, unsigned width) {
    direction way = next_side(search);
    /* The last level allowed is most of the work, and will never be expanded. A small one is still
     * made whole, since it may prove that there is no path at all. */
    bool meetings_only = levels_left(loop) == 1 && search->sides[way].states >= WIDE_LAST_LEVEL;
    tally level = {0};
    if (!meetings_only && worth_probing(search, way) &&
        !advance(search, way, width, LEVEL_PROBED, &level))
        return;
    if (!level.met &&
        !advance(search, way, width, meetings_only ? LEVEL_MET : LEVEL_EXPANDED, &level))
        return;
    uint64_t steps = loop->proved, states = loop->result->states + level.states;
    if (!search->graph->is_goal) states -= level.met;
    levels_reach(loop, level.met ? steps : steps + 1, states);
    const bool ran_dry = level.states == 0 && !meetings_only;
    if (level.met)
        levels_found(loop, steps);
    else if (ran_dry && !(search->graph->bound && search->sides[way].pruned))
        exhausted(search, way);
    else if (search->graph->bound && (ran_dry || steps == search->deepening.limit))
        end_pass(search, loop);
    else if (levels_left(loop))
        estimate_cost(search, way);
}

/* ---- The level loop's engine ---- */

static void run_round(void *state, level_loop *loop, unsigned width) {
    search *search = state;
    const uint64_t states_before = loop->result->states;
    if (loop->exploring)
        explore(search, loop, width);
    else if (loop->proved == 0)
        seed_both_sides(search, loop);
    else
        approach(search, loop, width);
    consider_symmetry(search, states_before);
    consider_tables(search);
    const search_view view = view_of(search);
    checkpoint_after_level(search->checkpoint, &view);
}

typedef struct probe {
    search *search;
    bool found;
} probe;

static void run_probe(void *context) {
    probe *probe = context;
    store *store = probe->search->store;
    probe->found = store->kind->has_more(store, width(probe->search));
}

static bool has_more(void *state) {
    probe probe = {.search = state};
    if (probe.search->sides[FORWARD].pruned) return true;

    /* A level is dealt to exactly `width` members, which only a held team can promise. */
    if (width(state) > 1)
        team_hold(probe.search->run, run_probe, &probe);
    else
        run_probe(&probe);
    return probe.found;
}

void rounds_run(search *search) {
    static const level_engine rounds = {width, run_round, has_more};
    level_loop *loop = &search->loop;
    graph *graph = search->graph;
    search_view view = view_of(search);
    if (!checkpoint_open(&search->checkpoint, &view)) return;
    if (graph->bound) deepening_begin(&search->deepening, graph, loop->max_steps);
    if (loop->proved && !loop->exploring && !estimate_both_costs(search)) return;
    levels_search(loop, &rounds, search);
    view = view_of(search);
    checkpoint_after_stop(search->checkpoint, &view);
    graph->reach = BREADTH_NO_LIMIT;
    loop->result->symmetries_used = graph->symmetries_used;
    if (!loop->ended && search->deepening.least > loop->proved)
        loop->result->depth = search->deepening.least - 1;
}
