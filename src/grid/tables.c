#include "grid/tables.h"

#include "core/batch/batch.h"
#include "core/cpu.h"

enum {
    LEAST_TABLES = 8,   /* in a group, to gain over floods */
    LEAST_QUERIES = 24, /* in all, to repay making the graph */
    /* Winding ways take many passes. A group's floods cost about as much as relaxing so many nodes
     * for each cell of the table, and so many more for each cell of a chunk that has open ones. */
    NODES_A_CELL = 4,
    NODES_A_CHUNK_CELL = 12,
    DISTRICTS_A_POLL = 1 << 12
};

struct tables {
    const breadth_grid *grid;
    const breadth_grid_query *queries;
    size_t count, bytes_each;
    breadth_moves moves;
    strategy_use use;
    const table_kernel *kernel;
    table_graph graph;
    uint64_t memory;
    pthread_mutex_t lock; /* guards the list */
    table_group *groups;
    /* Relaxed: a hint, and both ways give the same answers. */
    atomic_bool given_up;
};

struct table_group {
    table_group *next;
    table_pool pool;
    node_distances *distances;
    bool *unsettled; /* for each district */
    int16_t *packed;
    size_t pitch;
    uint64_t first_query; /* of the tables in hand */
    uint32_t ready;       /* a bit for each of them */
    uint32_t states[TABLES_AT_ONCE];
    node_distances depths;
};

static size_t bytes_asked(const breadth_grid_query *query) {
    return query->distance_bytes ? query->distance_bytes : sizeof(int32_t);
}

/* Whether the query asks for nothing but a whole table, and gives no cause for a message. */
static bool is_plain_table(const breadth_grid *grid, const breadth_grid_query *given,
                           breadth_grid_query *query) {
    run quiet = {0};
    if (!grid_accept_query(&quiet, grid, given, query)) return false;
    bool plain = query->want == BREADTH_WANT_DISTANCES && query->max_steps >= UNREACHED &&
                 !ends_given(query_goals(query)) && !query->start_region.rectangle_count &&
                 !query->start_region.mask;
    for (size_t i = 0; plain && i < query->start_count; i++)
        plain = breadth_grid_is_open(grid, query->starts[i]);
    return plain;
}

tables *tables_new(run *batch, const breadth_grid *grid, const breadth_grid_query *queries,
                   size_t count, strategy_use use) {
    breadth_grid_query query;
    size_t first = 0;
    if (use == NEVER || (use == WHERE_IT_PAYS && count < LEAST_QUERIES)) return NULL;
    while (first < least_of(count, LEAST_QUERIES) && !is_plain_table(grid, &queries[first], &query))
        first++;
    run attempt;
    breadth_kernel chosen;
    run_begin(&attempt, &batch->options, NULL);
    if (first == least_of(count, LEAST_QUERIES) || !cpu_choose_kernel(&attempt, &chosen))
        return NULL;
    /* Floods must still have room, if it comes to that. */
    attempt.options.max_memory = memory_room(&attempt) / 4 + 1;
    atomic_init(&attempt.memory_limit, attempt.options.max_memory);
    tables *made = memory_alloc(&attempt, 1, sizeof *made);
    if (!made) return NULL;
    *made = (tables){grid,
                     queries,
                     count,
                     bytes_asked(&query),
                     query.moves,
                     use,
                     KERNEL_FOR(kernel, chosen)->tables,
                     .lock = PTHREAD_MUTEX_INITIALIZER};
    if (!table_graph_make(&attempt, grid, query.moves, &made->graph)) {
        tables_free(made);
        return NULL;
    }
    made->memory = attempt.memory_held;
    return made;
}

uint64_t tables_memory(const tables *tables) { return tables ? tables->memory : 0; }

void tables_free(tables *tables) {
    if (!tables) return;
    for (table_group *group = tables->groups, *next; group; group = next) {
        next = group->next;
        table_pool_empty(&group->pool);
        memory_free(NULL, group->distances);
        memory_free(NULL, group);
    }
    table_graph_free(NULL, &tables->graph);
    memory_free(NULL, tables);
}

/* NULL unless the job's share of memory holds the group and all of its tables twice over. */
static table_group *group_new(run *run, tables *tables) {
    const table_graph *graph = &tables->graph;
    /* An odd number of cache lines, so that the tables do not fight over a few sets of the cache.
     */
    const size_t pitch =
        (divide_up((size_t)graph->chunk_count * CHUNK_CELLS, TABLES_AT_ONCE) | 1) * TABLES_AT_ONCE;
    const size_t lines = graph->wall + 1 + pitch + divide_up(graph->district_count, CACHE_LINE);
    const uint64_t results =
        TABLES_AT_ONCE * tables->grid->rows * tables->grid->cols * tables->bytes_each;
    if (2 * (lines * CACHE_LINE + results + tables->memory) > memory_room(run)) return NULL;
    table_group *group = memory_zeroed(run, 1, sizeof *group);
    if (!group) return NULL;
    pthread_mutex_lock(&tables->lock);
    group->next = tables->groups;
    tables->groups = group;
    pthread_mutex_unlock(&tables->lock);
    group->distances = memory_alloc(run, lines, sizeof(node_distances));
    if (!group->distances) return NULL;
    group->packed = group->distances[graph->wall + 1].in;
    group->unsettled = (bool *)(group->distances + graph->wall + 1 + pitch);
    group->pitch = pitch;
    group->first_query = UINT64_MAX;
    return group;
}

/* Returns a bit for each query of the group that can be answered here. */
static uint32_t place_starts(const tables *tables, table_group *group) {
    const table_graph *graph = &tables->graph;
    node_distances unreached;
    for (unsigned i = 0; i < TABLES_AT_ONCE; i++) unreached.in[i] = UNREACHED;
    for (size_t node = 0; node <= graph->wall; node++) group->distances[node] = unreached;
    uint32_t taken = 0;
    for (unsigned table = 0; table < least_of(TABLES_AT_ONCE, tables->count - group->first_query);
         table++) {
        breadth_grid_query query;
        if (!is_plain_table(tables->grid, &tables->queries[group->first_query + table], &query) ||
            query.moves != tables->moves || bytes_asked(&query) != tables->bytes_each)
            continue;
        taken |= UINT32_C(1) << table;
        for (const breadth_cell *start = query.starts; start < query.starts + query.start_count;
             start++)
            group->distances[table_graph_node(graph, start->row * tables->grid->cols + start->col)]
                .in[table] = 0;
    }
    return taken;
}

/* False if it takes too long, or the run fails. */
static bool settle_core(run *run, const tables *tables, table_group *group) {
    const table_graph *graph = &tables->graph;
    const uint64_t flood_cost = NODES_A_CELL * tables->grid->rows * tables->grid->cols +
                                (uint64_t)graph->chunk_count * CHUNK_CELLS * NODES_A_CHUNK_CELL;
    const uint64_t most = tables->use == ALWAYS ? UINT64_MAX : flood_cost;
    const uint32_t count = graph->district_count;
    uint64_t nodes = 0, districts = 0;
    memset(group->unsettled, true, count);
    for (unsigned pass = 0; memchr(group->unsettled, true, count); pass++) {
        const unsigned order = pass % 4;
        for (uint32_t turn = 0; turn < count; turn++) {
            uint32_t number = order & 1 ? count - 1 - turn : turn;
            if (order & 2) number = graph->districts[number].mirrored;
            if (!group->unsettled[number]) continue;
            const district *district = &graph->districts[number];
            nodes += district->end_node - district->first_node;
            if (nodes > most || !run_poll_every(run, districts++, DISTRICTS_A_POLL)) return false;
            group->unsettled[number] = false;
            if (!tables->kernel->relax(graph, district, order, group->distances)) continue;
            for (uint32_t i = district->first_adjacent; i < district->end_adjacent; i++)
                group->unsettled[graph->adjacent[i]] = true;
        }
    }
    return true;
}

static void compute_group(run *run, tables *tables, table_group *group, uint64_t first_query) {
    const table_graph *graph = &tables->graph;
    group->first_query = first_query;
    group->ready = 0;
    const uint32_t taken = place_starts(tables, group);
    if (__builtin_popcount(taken) < (tables->use == ALWAYS ? 1 : LEAST_TABLES)) return;
    tables->kernel->carry_to_core(graph, group->distances);
    if (settle_core(run, tables, group)) {
        tables->kernel->carry_from_core(graph, group->distances);
        tables->kernel->transpose(graph, group->distances, group->packed, group->pitch,
                                  group->states, &group->depths);
        /* A table that reaches the greatest distance may have lost cells beyond it. */
        for (unsigned table = 0; table < TABLES_AT_ONCE; table++)
            group->ready |= (uint32_t)(group->depths.in[table] < UNREACHED - 1) << table & taken;
    }
    if (!group->ready) atomic_store_explicit(&tables->given_up, true, memory_order_relaxed);
}

static void fill_result(run *run, const tables *tables, table_group *group, uint64_t index,
                        breadth_result *result) {
    const size_t table = index - group->first_query,
                 cells = tables->grid->rows * tables->grid->cols;
    grid_answer *answer = answer_attach(run, result, tables->grid);
    breadth_grid_query query;
    if (!answer || !grid_accept_query(run, tables->grid, &tables->queries[index], &query) ||
        !(query.distances ? answer_begin_distances(run, answer, query.distances, tables->bytes_each)
                          : answer_borrow_distances(run, answer, &group->pool, tables->bytes_each)))
        return;
    tables->kernel->unpack(&tables->graph, group->packed + table * group->pitch,
                           answer->distances.values, tables->bytes_each, cells);
    level_loop loop = {.run = run, .result = result, .exploring = true};
    levels_reach(&loop, (uint64_t)group->depths.in[table] + 1, group->states[table]);
    levels_exhausted(&loop);
    result->detail_bytes = answer_memory(answer);
}

bool tables_answer(tables *tables, table_group **group, breadth_job *job) {
    const uint64_t table = job->index % TABLES_AT_ONCE;
    /* After any failure here, the search that takes over meets it again and reports it. */
    run run;
    run_begin(&run, job->options, NULL);
    if (!*group || (*group)->first_query != job->index - table) {
        if (atomic_load_explicit(&tables->given_up, memory_order_relaxed)) return false;
        if (!*group) *group = group_new(&run, tables);
        if (!*group) atomic_store_explicit(&tables->given_up, true, memory_order_relaxed);
        if (*group) compute_group(&run, tables, *group, job->index - table);
    }
    if (!*group || !((*group)->ready >> table & 1)) return false;
    breadth_result *result = result_new(&run);
    if (result) fill_result(&run, tables, *group, job->index, result);
    if (!run_ok(&run)) {
        breadth_result_free(result);
        return false;
    }
    job->status = result_deliver(&run, result, &job->result);
    return true;
}
