/* The rounds of a search: which side grows next, and what each new level proves. */
#include "search/search.h"

#include "core/team.h"
#include "search/answer.h"
#include "search/ranks.h"

enum { WIDE_LAST_LEVEL = 32 };

static search_view view_of(search *search) {
    return (search_view){&search->loop, search->space, search->query,
                         search->graph, search->store, search->sides};
}

static void save_before_moving(void *context) {
    search *search = context;
    const search_view view = view_of(search);
    checkpoint_now(search->checkpoint, &view);
}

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

/* Collective: makes level 0 of a side. */
static bool seed(search *search, direction way, tally *level) {
    store *store = search->store;
    const list *ends = &search->graph->ends[way];
    search->sides[way].pruned = search->graph->ends_pruned[way];
    store->kind->put(store, way, STATES_FRONTIER, ends->items, ends->count);
    if (!store->kind->close_level(store, way, level)) return false;
    search->sides[way].states = level->classes;
    return true;
}

/* Collective. */
static bool advance(search *search, direction way, unsigned width, level_use use, tally *level) {
    if (!search->store->kind->advance(search->store, way, width, use, level)) return false;
    side *side = &search->sides[way];
    side->depth++;
    side->states = level->classes;
    side->spent += side->cost;
    side->pruned |= level->pruned;
    return true;
}

/* The side that will have cost less in all. So however widely one side branches, it never costs
 * more than the other would have alone, and a side that is finite gets to its end. */
static direction next_side(const search *search) {
    if (search->loop.exploring || search->graph->forward_only || search->graph->is_goal)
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

static void close_store(search *search) {
    if (search->store) search->store->kind->free(search->store);
    search->store = NULL;
}

static void explore(search *search, level_loop *loop, unsigned width) {
    tally level;
    level_use use = levels_left(loop) == 1 ? LEVEL_COUNTED : LEVEL_EXPANDED;
    bool made = loop->proved == 0 ? seed(search, FORWARD, &level)
                                  : advance(search, FORWARD, width, use, &level);
    if (!made) return;
    if (level.states)
        levels_count(loop, level.states);
    else
        exhausted(search, FORWARD);
}

static void seed_both_sides(search *search, level_loop *loop) {
    tally starts, goals;
    if (!seed(search, FORWARD, &starts) || !seed(search, BACKWARD, &goals)) return;
    levels_reach(loop, 1, starts.states + goals.states - goals.met);
    if (starts.met || goals.met)
        levels_found(loop, 0);
    else if (starts.states == 0)
        exhausted(search, FORWARD);
    else if (goals.states == 0 && !search->graph->is_goal)
        exhausted(search, BACKWARD);
    else
        estimate_both_costs(search);
}

/* No earlier levels met, so where a new one meets the other side, it meets its frontier. */
static void approach(search *search, level_loop *loop, unsigned width) {
    direction way = next_side(search);
    /* The last level allowed is most of the work, and will never be expanded. A small one is still
     * made whole, since it may prove that there is no path at all. */
    bool meetings_only = levels_left(loop) == 1 && search->sides[way].states >= WIDE_LAST_LEVEL;
    tally level;
    if (!advance(search, way, width, meetings_only ? LEVEL_MET : LEVEL_EXPANDED, &level)) return;
    uint64_t steps = loop->proved, states = loop->result->states + level.states;
    if (!search->graph->is_goal) states -= level.met;
    levels_reach(loop, level.met ? steps : steps + 1, states);
    if (level.met)
        levels_found(loop, steps);
    else if (level.states == 0 && !meetings_only)
        exhausted(search, way);
    else if (levels_left(loop))
        estimate_cost(search, way);
}

static void run_round(void *state, level_loop *loop, unsigned width) {
    if (loop->exploring)
        explore(state, loop, width);
    else if (loop->proved == 0)
        seed_both_sides(state, loop);
    else
        approach(state, loop, width);
    search *search = state;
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

/* Collective. Ranks that read different copies of a file would count states of neither. */
static bool same_on_all_ranks(search *search) {
    const breadth_space_query *query = search->query;
    uint64_t mine = query_fingerprint(search->space, query);
    mine = scramble(scramble(mine + query->max_steps) + query->want) + !query->checkpoint +
           2 * (uint64_t)!query->spill;
    uint64_t total = mine;
    if (!ranks_sum(&search->loop, &total, 1)) return false;
    return total == mine * search->loop.cluster->ranks ||
           run_fail(search->run, BREADTH_INVALID, "the ranks were given different rules or ends");
}

static bool check_cluster(run *run, const breadth_cluster *cluster) {
    return (cluster->rank < cluster->ranks && cluster->sum && cluster->exchange) ||
           run_fail(run, BREADTH_INVALID, "the cluster lacks a function, or has no such rank");
}

static bool prepare(search *search) {
    run *run = search->run;
    level_loop *loop = &search->loop;
    const breadth_space *space = search->space;
    const breadth_space_query *query = search->query;
    if (loop->cluster && space->one_process)
        return run_fail(run, BREADTH_INVALID, "a search of this kind of space cannot span ranks");
    if (loop->cluster &&
        query->want & (BREADTH_WANT_ALL_PATHS | BREADTH_WANT_DISTANCES | BREADTH_WANT_LAST_LEVEL))
        return run_fail(run, BREADTH_INVALID,
                        "a search that spans ranks gives neither all paths nor distances");
    loop->max_steps = query->max_steps;
    loop->exploring = query_explores(space, query);
    loop->keep_levels = query->want & BREADTH_WANT_LEVELS;
    search->keep_history = answer_needs_history(space, query);
    loop->result = result_new(run);
    if (!loop->result || !memory_charge(run, space->memory)) return false;
    search->graph = space->kind->make_graph(run, space, query);
    if (!search->graph) return false;
    search->histories[FORWARD].key_bits = search->histories[BACKWARD].key_bits =
        search->graph->key_bits;
    search->store = store_open(&(store_plan){
        .loop = loop,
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

static void solve(search *search) {
    static const level_engine rounds = {width, run_round, has_more};
    if (search->loop.cluster && !same_on_all_ranks(search)) return;
    search_view view = view_of(search);
    if (!checkpoint_open(&search->checkpoint, &view)) return;
    if (search->loop.proved && !search->loop.exploring && !estimate_both_costs(search)) return;
    levels_search(&search->loop, &rounds, search);
    view = view_of(search);
    checkpoint_after_stop(search->checkpoint, &view);
    if (run_ok(search->run) && search->store->plan.keep_last_level)
        store_last_level(search->store, &search->histories[FORWARD]);
    close_store(search);
    if (!levels_agree(&search->loop)) return;
    answer_build(search, search->query->want);
    levels_agree(&search->loop);
}

static void free_search(search *search) {
    checkpoint_close(search->checkpoint);
    close_store(search);
    history_free(search->run, &search->histories[FORWARD]);
    history_free(search->run, &search->histories[BACKWARD]);
    memory_free(search->run, search->met.items);
    if (search->graph) search->graph->free(search->graph, search->run);
}

breadth_status breadth_space_search(const breadth_space *space, const breadth_space_query *query,
                                    const breadth_options *options, breadth_result **result,
                                    breadth_error *error) {
    run run;
    breadth_space_query asked;
    search search = {.run = &run, .loop.run = &run, .space = space, .query = &asked};
    breadth_result *unwanted;
    run_begin(&run, options, error);
    if (!result) run_record_failure(&run, BREADTH_INVALID, "an argument is NULL");
    bool accepted = query_accept(&run, space, query, &asked);
    /* Even a rank with bad input must tell the others. */
    if (asked.cluster && check_cluster(&run, asked.cluster)) search.loop.cluster = asked.cluster;
    bool prepared = accepted && run_ok(&run) && prepare(&search);
    if (levels_agree(&search.loop) && prepared) solve(&search);
    free_search(&search);
    return result_deliver(&run, search.loop.result, result ? result : &unwanted);
}
