#include "search/perimeter/perimeter.h"

#include "search/perimeter/approach.h"

enum {
    LEAST_QUERIES = 16,
    SAMPLES = 4,
    /* The queries may need the rest for themselves. */
    SHARE_OF_MEMORY = 8,
    LEAST_ALLOWANCE = 1 << 12
};

static bool is_plain_pair(const breadth_space_query *query) {
    return query->start_count == 1 && query->goal_count == 1 && query->starts && query->goals &&
           query->starts[0] && query->goals[0] && !query->checkpoint && !query->spill &&
           !(query->want & BREADTH_WANT_ALL_PATHS);
}

static bool share_a_goal(const breadth_space *space, const breadth_space_query *queries,
                         size_t count) {
    for (const breadth_space_query *query = queries; query < queries + count; query++)
        if (!is_plain_pair(query) || query->ignore_symmetry != queries->ignore_symmetry ||
            state_compare(space->state_bytes, query->goals[0], queries->goals[0]) != 0)
            return false;
    return true;
}

/* Past this, a search from both ends would be cheaper. */
static uint64_t allowance(const perimeter *perimeter) {
    return 2 * perimeter->table.count + LEAST_ALLOWANCE;
}

/* Whether all but one of a few queries need no more work than this each. A start that is no
 * state is its own query's fault, so each has a run of its own. */
static bool samples_finish(run *run, const perimeter *perimeter, const breadth_space_query *queries,
                           size_t count, uint64_t work) {
    unsigned missed = 0;
    for (size_t i = 0; i < SAMPLES && missed < 2 && run_poll(run); i++) {
        const breadth_space_query *query = &queries[(2 * i + 1) * count / SAMPLES / 2];
        breadth_options options = breadth_options_defaults();
        options.max_memory = most_of(memory_room(run), 1);
        struct run own;
        list path = {0};
        run_begin(&own, &options, NULL);
        approach_limits limits = {query->max_steps, work + 1};
        approach_goal(&own, perimeter->graph, &perimeter->table, query->starts[0], &limits, &path);
        missed += limits.successors == 0 || run_status(&own) == BREADTH_OUT_OF_MEMORY;
        memory_free(&own, path.items);
    }
    return missed < 2 && run_ok(run);
}

/* Adds levels until the next would cost more than all the queries do without it. */
static bool grow(run *run, perimeter *perimeter, const breadth_space_query *queries, size_t count) {
    distance_table *table = &perimeter->table;
    while (table->outermost &&
           table->depth < least_of(MOST_NEAR_STEPS, queries->max_steps / 2 + 1) &&
           distances_next_bytes(table, perimeter->graph) < memory_room(run) / 4 * 3) {
        const uint64_t work = distances_next_work(table, perimeter->graph);
        if (samples_finish(run, perimeter, queries, count,
                           least_of(work / count, allowance(perimeter))))
            return true;
        run->progress.depth = table->depth;
        run->progress.states = table->count;
        if (!run_ok(run) || !distances_deepen(run, table, perimeter->graph)) return false;
    }
    return samples_finish(run, perimeter, queries, count, allowance(perimeter));
}

/* A graph that has a bound does better with that. */
static bool make(run *run, perimeter *perimeter, const breadth_space *space,
                 const breadth_space_query *queries, size_t count) {
    breadth_space_query from_goal = *queries;
    from_goal.starts = from_goal.goals;
    from_goal.want = 0;
    graph *graph = perimeter->graph = space->kind->make_graph(run, space, &from_goal);
    return graph && !graph->bound && (!graph->find_symmetry || graph->find_symmetry(graph, run)) &&
           distances_begin(run, &perimeter->table, graph) && grow(run, perimeter, queries, count);
}

bool perimeter_make(run *run, perimeter *perimeter, const breadth_space *space,
                    const breadth_space_query *queries, size_t count) {
    *perimeter = (struct perimeter){0};
    if (!space->shares_goals || count < LEAST_QUERIES || !share_a_goal(space, queries, count))
        return true;
    /* The batch goes on without it, whatever it runs out of. */
    breadth_options options = run->options;
    options.max_memory = memory_room(run) / SHARE_OF_MEMORY + 1;
    options.timeout_seconds /= 2;
    struct run own;
    run_begin(&own, &options, NULL);
    own.progress.activity = "searching";
    if (make(&own, perimeter, space, queries, count))
        perimeter->memory = options.max_memory - memory_room(&own);
    else
        perimeter_free(perimeter);
    return run_status(&own) != BREADTH_CANCELLED || run_fail(run, BREADTH_CANCELLED, "interrupted");
}

void perimeter_free(perimeter *perimeter) {
    distances_free(NULL, &perimeter->table);
    if (perimeter->graph) perimeter->graph->free(perimeter->graph, NULL);
    *perimeter = (struct perimeter){0};
}

bool perimeter_find_path(run *run, const perimeter *perimeter, const breadth_space_query *query,
                         list *path) {
    return approach_goal(run, perimeter->graph, &perimeter->table, query->starts[0],
                         &(approach_limits){query->max_steps, allowance(perimeter)}, path);
}
