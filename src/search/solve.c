#include "search/solve.h"

#include "search/answer.h"
#include "search/ranks.h"
#include "search/rounds.h"

/* Collective. Ranks that read different copies of a file would count states of neither. */
static bool same_on_all_ranks(search *search) {
    const breadth_space_query *query = search->query;
    uint64_t mine = query_fingerprint(search->space, query);
    mine = scramble(scramble(mine + query->max_steps) + query->want) + !query->checkpoint +
           2 * (uint64_t)!query->spill + 4 * (uint64_t)query->ignore_symmetry;
    uint64_t totals[] = {mine, search->stress};
    if (!ranks_sum(&search->loop, totals, 2)) return false;
    search->stress = totals[1] == search->loop.cluster->ranks;
    return totals[0] == mine * search->loop.cluster->ranks ||
           run_fail(search->run, BREADTH_INVALID, "the ranks were given different rules or ends");
}

static bool check_cluster(run *run, const breadth_cluster *cluster) {
    return (cluster->rank < cluster->ranks && cluster->sum && cluster->exchange) ||
           run_fail(run, BREADTH_INVALID, "the cluster lacks a function, or has no such rank");
}

/* Classes are counted from the start, and under every symmetry. Where a space has none to offer,
 * the flag does not apply. */
static bool prepare_classes(search *search) {
    graph *graph = search->graph;
    if (!graph->find_symmetry) search->query->want &= ~(unsigned)BREADTH_WANT_CLASSES;
    if (!graph->find_symmetry || !(search->query->want & BREADTH_WANT_CLASSES)) return true;
    if (!graph->find_symmetry(graph, search->run)) return false;
    search->loop.result->symmetries = graph->symmetries;
    return graph->canonize ||
           run_fail(search->run, BREADTH_INVALID,
                    "{BREADTH_WANT_CLASSES} needs starts that make up whole classes");
}

/* The answer borrows the perimeter's graph. */
static bool answer_from_perimeter(search *search, const perimeter *perimeter) {
    if (!perimeter_find_path(search->run, perimeter, search->query, &search->path) ||
        !search->path.count)
        return false;
    const uint64_t steps = search->path.count / perimeter->table.words - 1;
    search->graph = perimeter->graph;
    search->loop.result->symmetries_used = search->graph->symmetries_used;
    search->loop.result->storage.store = "set";
    levels_reach(&search->loop, steps, steps + 1);
    levels_found(&search->loop, steps);
    answer_build(search, search->query->want);
    search->graph = NULL;
    return true;
}

/* False if there is nothing left to do. */
static bool prepare(search *search, const perimeter *perimeter) {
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
    search->stress = run->options.stress;
    loop->max_steps = query->max_steps;
    loop->exploring = query_explores(space, query);
    loop->keep_levels = query->want & BREADTH_WANT_LEVELS;
    search->keep_history = answer_needs_history(space, query);
    loop->result = result_new(run);
    if (!loop->result || !memory_charge(run, space->memory + perimeter->memory)) return false;
    if (perimeter->graph && (answer_from_perimeter(search, perimeter) || !run_ok(run)))
        return false;
    search->graph = space->kind->make_graph(run, space, query);
    return search->graph && prepare_classes(search) && rounds_open(search);
}

static void solve(search *search) {
    if (search->loop.cluster && !same_on_all_ranks(search)) return;
    rounds_run(search);
    if (run_ok(search->run) && search->store->plan.keep_last_level)
        store_last_level(search->store, &search->histories[FORWARD]);
    rounds_close(search);
    if (!levels_agree(&search->loop)) return;
    answer_build(search, search->query->want);
    levels_agree(&search->loop);
}

static void free_search(search *search) {
    checkpoint_close(search->checkpoint);
    rounds_close(search);
    memory_free(search->run, search->path.items);
    history_free(search->run, &search->histories[FORWARD]);
    history_free(search->run, &search->histories[BACKWARD]);
    memory_free(search->run, search->met.items);
    if (search->graph) search->graph->free(search->graph, search->run);
}

breadth_status solve_query(const breadth_space *space, const breadth_space_query *query,
                           const perimeter *perimeter, const breadth_options *options,
                           breadth_result **result, breadth_error *error) {
    run run;
    breadth_space_query asked;
    search search = {.run = &run, .loop.run = &run, .space = space, .query = &asked};
    breadth_result *unwanted;
    run_begin(&run, options, error);
    if (!result) run_record_failure(&run, BREADTH_INVALID, "an argument is NULL");
    bool accepted = query_accept(&run, space, query, &asked);
    /* Even a rank with bad input must tell the others. */
    if (asked.cluster && check_cluster(&run, asked.cluster)) search.loop.cluster = asked.cluster;
    bool prepared = accepted && run_ok(&run) && prepare(&search, perimeter);
    if (levels_agree(&search.loop) && prepared) solve(&search);
    free_search(&search);
    return result_deliver(&run, search.loop.result, result ? result : &unwanted);
}

breadth_status breadth_space_search(const breadth_space *space, const breadth_space_query *query,
                                    const breadth_options *options, breadth_result **result,
                                    breadth_error *error) {
    return solve_query(space, query, &(perimeter){0}, options, result, error);
}
