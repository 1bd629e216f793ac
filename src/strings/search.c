/* The rounds of a search: which side grows next, and what each new level proves. */
#include "core/team.h"
#include "strings/answer.h"
#include "strings/space.h"

enum { WORDS_A_THREAD = 768, COST_SAMPLES = 64, WIDE_LAST_LEVEL = 32 };

/* Collective: adds the cost of expanding a side's frontier, judged from a sample. The sample is
 * chosen by key, so that neither threads nor ranks can change the choice of side. */
static bool add_cost(engine *engine, direction way, uint64_t states) {
    uint64_t stride = (uint64_t)1 << bit_width(states / COST_SAMPLES / 2), cost = 0, room;
    for (unsigned i = 0; i < engine->worker_count; i++) {
        const state_list *part = &engine->workers[i].frontier[way];
        slice all = states_slice(part, 0, states_count(part));
        for (size_t at = 0; at < slice_count(&all); at++) {
            const uint64_t *key = slice_key(&all, at, &room);
            if (stride > 1 && key_hash(key) & (stride - 1)) continue;
            if (!key_is_short(key) && !run_poll(engine->run)) break;
            cost += engine->graph->cost(engine->graph, way, key);
        }
    }
    if (!ranks_sum(engine, &cost, 1)) return false;
    engine->sides[way].width = states;
    engine->sides[way].spent += states + cost * stride;
    return true;
}

/* The side that will have cost less in all. So however widely one side branches, it never costs
 * more than the other would have alone, and a side that is finite gets to its end. */
static direction next_side(const engine *engine) {
    if (engine->loop.exploring) return FORWARD;
    return engine->sides[BACKWARD].spent < engine->sides[FORWARD].spent ? BACKWARD : FORWARD;
}

static unsigned width(void *state) {
    engine *engine = state;
    return team_width(engine->run, engine->sides[next_side(engine)].work, WORDS_A_THREAD);
}

static void exhausted(engine *engine, direction way) {
    engine->loop.pruned = engine->sides[way].pruned;
    levels_exhausted(&engine->loop);
}

static void explore(engine *engine, level_loop *loop, unsigned width) {
    tally level;
    bool made = loop->proved == 0 ? level_seed(engine, FORWARD, &level)
                                  : level_advance(engine, FORWARD, width, &level);
    if (!made) return;
    if (level.states)
        levels_count(loop, level.states);
    else
        exhausted(engine, FORWARD);
}

static void seed_both_sides(engine *engine, level_loop *loop) {
    tally starts, goals;
    if (!level_seed(engine, FORWARD, &starts) || !level_seed(engine, BACKWARD, &goals)) return;
    levels_reach(loop, 1, starts.states + goals.states - goals.met);
    if (goals.met)
        levels_found(loop, 0);
    else if (starts.states == 0)
        exhausted(engine, FORWARD);
    else if (goals.states == 0)
        exhausted(engine, BACKWARD);
    else if (add_cost(engine, FORWARD, starts.states))
        add_cost(engine, BACKWARD, goals.states);
}

/* No earlier levels met, so where a new one meets the other side, it meets its frontier. */
static void approach(engine *engine, level_loop *loop, unsigned width) {
    direction way = next_side(engine);
    /* The last level allowed is most of the work, and will never be expanded. A small one is still
     * made whole, since it may prove that there is no path at all. */
    engine->meetings_only = levels_left(loop) == 1 && engine->sides[way].width >= WIDE_LAST_LEVEL;
    tally level;
    if (!level_advance(engine, way, width, &level)) return;
    uint64_t steps = loop->proved, states = loop->result->states + level.states - level.met;
    levels_reach(loop, level.met ? steps : steps + 1, states);
    if (level.met)
        levels_found(loop, steps);
    else if (level.states == 0 && !engine->meetings_only)
        exhausted(engine, way);
    else if (levels_left(loop))
        add_cost(engine, way, level.states);
}

static void run_round(void *state, level_loop *loop, unsigned width) {
    if (loop->exploring)
        explore(state, loop, width);
    else if (loop->proved == 0)
        seed_both_sides(state, loop);
    else
        approach(state, loop, width);
}

typedef struct probe {
    engine *engine;
    bool found;
} probe;

static void run_probe(void *context) {
    probe *probe = context;
    probe->found = level_has_successor(probe->engine, width(probe->engine));
}

static bool has_more(void *state) {
    probe probe = {.engine = state};
    /* A level is dealt to exactly `width` members, which only a held team can promise. */
    if (width(state) > 1)
        team_hold(probe.engine->run, run_probe, &probe);
    else
        run_probe(&probe);
    return probe.found;
}

static uint64_t stir(uint64_t hash, const char *bytes, size_t count) {
    for (size_t i = 0; i < count; i++) hash = (hash ^ (unsigned char)bytes[i]) * 0x100000001b3U;
    return scramble(hash + count);
}

/* Collective. Ranks that read different copies of a file would count states of neither. */
static bool same_on_all_ranks(engine *engine, const breadth_space *space,
                              const breadth_space_query *query) {
    const uint64_t figures[] = {space->flags, query->max_steps,   query->max_length,
                                query->want,  query->start_count, query->goal_count};
    uint64_t mine = stir(0, space->source.bytes, space->source.length);
    for (size_t i = 0; i < sizeof figures / sizeof *figures; i++)
        mine = scramble(mine + figures[i]);
    for (size_t i = 0; i < query->start_count + query->goal_count; i++) {
        const char *end =
            i < query->start_count ? query->starts[i] : query->goals[i - query->start_count];
        mine = stir(mine, end, strlen(end));
    }
    uint64_t total = mine;
    if (!ranks_sum(engine, &total, 1)) return false;
    return total == mine * engine->loop.cluster->ranks ||
           run_fail(engine->run, BREADTH_INVALID, "the ranks were given different rules or ends");
}

static bool accept_cluster(run *run, const breadth_cluster *given, breadth_cluster *cluster) {
    size_t first_size = offsetof(breadth_cluster, context) + sizeof(void *);
    *cluster = breadth_cluster_defaults();
    if (!run_accept(run, cluster, sizeof *cluster, first_size, given)) return false;
    return (cluster->rank < cluster->ranks && cluster->sum && cluster->exchange) ||
           run_fail(run, BREADTH_INVALID, "the cluster lacks a function, or has no such rank");
}

static bool prepare(engine *engine, const breadth_space *space, const breadth_space_query *query) {
    run *run = engine->run;
    level_loop *loop = &engine->loop;
    if (loop->cluster && space->words)
        return run_fail(run, BREADTH_INVALID, "only a search of rules can span ranks");
    if (loop->cluster && query->want & (BREADTH_WANT_ALL_PATHS | BREADTH_WANT_DISTANCES))
        return run_fail(run, BREADTH_INVALID,
                        "a search that spans ranks gives neither all paths nor distances");
    loop->max_steps = query->max_steps;
    loop->exploring = query->goal_count == 0;
    loop->keep_levels = query->want & BREADTH_WANT_LEVELS;
    engine->keep_history = answer_needs_history(query);
    loop->result = result_new(run);
    if (!loop->result || !memory_charge(run, space->memory)) return false;
    engine->graph = (space->rules ? rewriting_graph : ladder_graph)(run, space, query);
    return engine->graph && engine_hire(engine, 1) && (!loop->cluster || ranks_prepare(engine));
}

static void search(engine *engine, const breadth_space *space, const breadth_space_query *query) {
    static const level_engine rounds = {width, run_round, has_more};
    if (engine->loop.cluster && !same_on_all_ranks(engine, space, query)) return;
    levels_search(&engine->loop, &rounds, engine);
    engine_free_shards(engine);
    if (!levels_agree(&engine->loop)) return;
    answer_build(engine, query->want);
    levels_agree(&engine->loop);
}

breadth_status breadth_space_search(const breadth_space *space, const breadth_space_query *query,
                                    const breadth_options *options, breadth_result **result,
                                    breadth_error *error) {
    run run;
    engine engine = {.run = &run, .loop.run = &run};
    breadth_space_query asked;
    breadth_cluster cluster;
    breadth_result *unwanted;
    run_begin(&run, options, error);
    if (!result) run_record_failure(&run, BREADTH_INVALID, "an argument is NULL");
    bool accepted = query_accept(&run, space, query, &asked);
    /* Even a rank with bad input must tell the others. */
    if (asked.cluster && accept_cluster(&run, asked.cluster, &cluster))
        engine.loop.cluster = &cluster;
    bool prepared = accepted && run_ok(&run) && prepare(&engine, space, &asked);
    if (levels_agree(&engine.loop) && prepared) search(&engine, space, &asked);
    engine_free(&engine);
    return result_deliver(&run, engine.loop.result, result ? result : &unwanted);
}
