#include "grid/fields/groups.h"

#include "core/cpu.h"

enum {
    LEAST_FIELDS = 8, /* in a group, to gain over floods */
    /* Winding ways take many passes. A group's floods cost about as much as relaxing so many nodes
     * for each cell of the field, and so many more for each cell of an octet that has open ones. */
    NODES_A_CELL = 4,
    NODES_AN_OCTET_CELL = 12,
    TILES_A_POLL = 1 << 12
};

struct field_batch {
    const breadth_grid *grid;
    const breadth_grid_query *queries;
    size_t count, bytes_each;
    breadth_moves moves;
    bool forced;
    const group_kernel *kernel;
    contraction graph;
    uint64_t memory;
    /* Relaxed: a hint, and both ways give the same answers. */
    atomic_bool given_up;
};

struct field_group {
    field_pool *pool;
    node_distances *distances;
    bool *unsettled; /* for each tile */
    int16_t *packed;
    size_t pitch;
    uint64_t first_query; /* of the fields in hand */
    uint32_t ready;       /* a bit for each of them */
    uint32_t states[FIELDS_AT_ONCE];
    node_distances depths;
};

static size_t bytes_asked(const breadth_grid_query *query) {
    return query->distance_bytes ? query->distance_bytes : sizeof(int32_t);
}

/* Whether the query asks for nothing but a whole field, and gives no cause for a message. */
static bool is_plain_field(const breadth_grid *grid, const breadth_grid_query *given) {
    run quiet = {0};
    breadth_grid_query query;
    if (!grid_accept_query(&quiet, grid, given, &query)) return false;
    bool plain = query.want == BREADTH_WANT_DISTANCES && query.max_steps >= UNREACHED &&
                 !ends_given(query_goals(&query)) && !query.start_region.rectangle_count &&
                 !query.start_region.mask;
    for (size_t i = 0; plain && i < query.start_count; i++)
        plain = breadth_grid_is_open(grid, query.starts[i]);
    return plain;
}

field_batch *field_batch_new(run *batch, const breadth_grid *grid,
                             const breadth_grid_query *queries, size_t count, bool forced) {
    const breadth_grid_query *first = queries, *end = queries + least_of(count, FIELDS_AT_ONCE);
    while (first < end && !is_plain_field(grid, first)) first++;
    run attempt;
    breadth_kernel chosen;
    run_begin(&attempt, &batch->options, NULL);
    if (first == end || !cpu_choose_kernel(&attempt, &chosen)) return NULL;

    /* Floods must still have room, if it comes to that. */
    attempt.options.max_memory = memory_room(&attempt) / 4 + 1;
    atomic_init(&attempt.memory_limit, attempt.options.max_memory);
    field_batch *made = memory_alloc(&attempt, 1, sizeof *made);
    if (!made) return NULL;
    *made = (field_batch){grid,
                          queries,
                          count,
                          bytes_asked(first),
                          first->moves,
                          forced,
                          .kernel = KERNEL_FOR(group_kernel, chosen)};
    if (!contraction_make(&attempt, grid, first->moves, &made->graph)) {
        field_batch_free(made);
        return NULL;
    }
    made->memory = attempt.memory_held;
    return made;
}

uint64_t field_batch_memory(const field_batch *batch) { return batch ? batch->memory : 0; }

void field_batch_free(field_batch *batch) {
    if (batch) contraction_free(NULL, &batch->graph);
    memory_free(NULL, batch);
}

uint64_t field_group_memory(const field_group *group) {
    return group
               ? memory_size(group) + memory_size(group->distances) + field_pool_memory(group->pool)
               : 0;
}

void field_group_free(field_group *group) {
    if (!group) return;
    field_pool_close(group->pool);
    memory_free(NULL, group->distances);
    memory_free(NULL, group);
}

/* NULL unless the job's share of memory holds the group and all of its fields twice over. */
static field_group *group_new(run *run, const field_batch *batch) {
    const contraction *graph = &batch->graph;
    /* An odd number of cache lines, so that the fields do not fight over a few sets of the cache.
     */
    const size_t pitch =
        (divide_up((size_t)graph->octet_count * OCTET, FIELDS_AT_ONCE) | 1) * FIELDS_AT_ONCE;
    const size_t lines = graph->wall + 1 + pitch + divide_up(graph->tile_count, CACHE_LINE);
    const uint64_t field_bytes = point_count(batch->grid->size) * batch->bytes_each;
    if (2 * (lines * CACHE_LINE + FIELDS_AT_ONCE * field_bytes) > memory_room(run)) return NULL;
    field_group *group = memory_zeroed(run, 1, sizeof *group);
    if (!group) return NULL;
    group->pool = field_pool_new(run, field_bytes);
    group->distances = memory_alloc(run, lines, sizeof(node_distances));
    if (!group->pool || !group->distances) {
        field_group_free(group);
        return NULL;
    }
    group->packed = group->distances[graph->wall + 1].in;
    group->unsettled = (bool *)(group->distances + graph->wall + 1 + pitch);
    group->pitch = pitch;
    return group;
}

/* Returns a bit for each query of the group that can be answered here. */
static uint32_t place_starts(const field_batch *batch, field_group *group) {
    const contraction *graph = &batch->graph;
    node_distances unreached;
    for (unsigned i = 0; i < FIELDS_AT_ONCE; i++) unreached.in[i] = UNREACHED;
    for (size_t node = 0; node <= graph->wall; node++) group->distances[node] = unreached;
    uint32_t taken = 0;
    for (unsigned field = 0; field < least_of(FIELDS_AT_ONCE, batch->count - group->first_query);
         field++) {
        const breadth_grid_query *query = &batch->queries[group->first_query + field];
        if (!is_plain_field(batch->grid, query) || query->moves != batch->moves ||
            bytes_asked(query) != batch->bytes_each)
            continue;
        taken |= UINT32_C(1) << field;
        for (const breadth_cell *start = query->starts; start < query->starts + query->start_count;
             start++)
            group
                ->distances[contraction_node(graph,
                                             start->row * batch->grid->shape.cols + start->col)]
                .in[field] = 0;
    }
    return taken;
}

/* False if it takes too long, or the run fails. */
static bool settle_core(run *run, const field_batch *batch, field_group *group) {
    const contraction *graph = &batch->graph;
    const uint64_t flood_cost = NODES_A_CELL * point_count(batch->grid->size) +
                                (uint64_t)graph->octet_count * OCTET * NODES_AN_OCTET_CELL;
    const uint64_t most = batch->forced ? UINT64_MAX : flood_cost;
    const uint32_t count = graph->tile_count;
    uint64_t nodes = 0, tiles = 0;
    memset(group->unsettled, true, count);
    for (unsigned pass = 0; memchr(group->unsettled, true, count); pass++) {
        /* A way bends more often than it doubles back, so half the passes turn a quarter. */
        static const unsigned orders[] = {0, 2, 3, 1};
        const unsigned order = orders[pass % 4];
        for (uint32_t turn = 0; turn < count; turn++) {
            uint32_t number = order & 1 ? count - 1 - turn : turn;
            if (order & 2) number = graph->tiles[number].mirrored;
            if (!group->unsettled[number]) continue;
            const core_tile *tile = &graph->tiles[number];
            nodes += tile->end_node - tile->first_node;
            if (nodes > most || !run_poll_every(run, tiles++, TILES_A_POLL)) return false;
            group->unsettled[number] = false;
            if (!batch->kernel->relax(graph, tile, order, group->distances)) continue;
            for (uint32_t i = tile->first_adjacent; i < tile->end_adjacent; i++)
                group->unsettled[graph->adjacent[i]] = true;
        }
    }
    return true;
}

static void compute_group(run *run, field_batch *batch, field_group *group, uint64_t first_query) {
    const contraction *graph = &batch->graph;
    group->first_query = first_query;
    group->ready = 0;
    const uint32_t taken = place_starts(batch, group);
    if (__builtin_popcount(taken) < (batch->forced ? 1 : LEAST_FIELDS)) return;
    batch->kernel->carry_to_core(graph, group->distances);
    if (settle_core(run, batch, group)) {
        batch->kernel->carry_from_core(graph, group->distances);
        batch->kernel->transpose(graph, group->distances, group->packed, group->pitch,
                                 group->states, &group->depths);
        /* A field that reaches the greatest distance may have lost cells beyond it. */
        for (unsigned field = 0; field < FIELDS_AT_ONCE; field++)
            group->ready |= (uint32_t)(group->depths.in[field] < UNREACHED - 1) << field & taken;
    }
    if (!group->ready) atomic_store_explicit(&batch->given_up, true, memory_order_relaxed);
}

static void fill_result(run *run, const field_batch *batch, field_group *group, uint64_t index,
                        breadth_result *result) {
    const size_t field = index - group->first_query, cells = point_count(batch->grid->size);
    void *room = batch->queries[index].distances;
    grid_answer *answer = answer_attach(run, result, batch->grid);
    if (!answer) return;
    answer->method = BY_GROUP;
    answer->distances =
        (distance_field){room ? room : field_pool_take(run, group->pool), batch->bytes_each};
    if (!answer->distances.values || (room && !distances_clear(run, answer->distances, cells)))
        return;
    answer->pool = room ? NULL : group->pool;
    batch->kernel->unpack(&batch->graph, group->packed + field * group->pitch,
                          answer->distances.values, batch->bytes_each, cells);
    level_loop loop = {.run = run, .result = result, .exploring = true};
    levels_reach(&loop, (uint64_t)group->depths.in[field] + 1, group->states[field]);
    levels_exhausted(&loop);
    result->detail_bytes = answer_memory(answer);
}

bool field_group_answer(field_batch *batch, field_group **group, breadth_job *job) {
    const uint64_t field = job->index % FIELDS_AT_ONCE;
    /* After any failure here, the search that takes over meets it again and reports it. */
    run run;
    run_begin(&run, job->options, NULL);
    memory_charge(&run,
                  breadth_grid_memory(batch->grid) + batch->memory + field_group_memory(*group));
    if (!*group || (*group)->first_query != job->index - field) {
        const bool given_up = atomic_load_explicit(&batch->given_up, memory_order_relaxed);
        if (!*group && !given_up) *group = group_new(&run, batch);
        if (!*group || given_up) {
            atomic_store_explicit(&batch->given_up, true, memory_order_relaxed);
            field_group_free(*group);
            *group = NULL;
            return false;
        }
        compute_group(&run, batch, *group, job->index - field);
    }
    if (!((*group)->ready >> field & 1)) return false;
    breadth_result *result = result_new(&run);
    if (result) fill_result(&run, batch, *group, job->index, result);
    if (!run_ok(&run)) {
        breadth_result_free(result);
        return false;
    }
    job->status = result_deliver(&run, result, &job->result);
    return true;
}
