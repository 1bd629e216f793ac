/* One search of a rule set across all ranks. The library divides the states; this carries them. */
#include "cli/process.h"
#include "cli/status.h"
#include "mpi/order.h"
#include "mpi/wire.h"

#include <mpi.h>
#include <stdlib.h>

static bool sum(void *context, uint64_t *values, size_t count) {
    (void)context;
    return MPI_Allreduce(MPI_IN_PLACE, values, (int)count, MPI_UINT64_T, MPI_SUM, MPI_COMM_WORLD) ==
           MPI_SUCCESS;
}

/* Fills a length for each rank, and then an offset for each. */
static void lay_out(const uint64_t *bytes, int *layout) {
    for (int rank = 0, offset = 0; rank < WORLD.ranks; offset += layout[rank++]) {
        layout[rank] = (int)bytes[rank];
        layout[WORLD.ranks + rank] = offset;
    }
}

static bool exchange(void *context, const void *outgoing, const uint64_t *outgoing_bytes,
                     void *incoming, const uint64_t *incoming_bytes) {
    int *out = context, *in = out + 2 * WORLD.ranks;
    lay_out(outgoing_bytes, out);
    lay_out(incoming_bytes, in);
    for (int rank = 0; rank < WORLD.ranks; rank++)
        if (rank != WORLD.rank) WORLD.bytes_sent += outgoing_bytes[rank];
    return MPI_Alltoallv(outgoing, out, out + WORLD.ranks, MPI_BYTE, incoming, in, in + WORLD.ranks,
                         MPI_BYTE, MPI_COMM_WORLD) == MPI_SUCCESS;
}

/* `status` says whether this rank has its space. Either all ranks search, or none does. */
static breadth_status search(breadth_status status, const breadth_space *space,
                             breadth_space_query query, const breadth_options *options,
                             breadth_result **result, breadth_error *error) {
    breadth_cluster cluster = breadth_cluster_defaults();
    cluster.rank = (unsigned)WORLD.rank;
    cluster.ranks = (unsigned)WORLD.ranks;
    cluster.sum = sum;
    cluster.exchange = exchange;
    cluster.context = calloc(4 * (size_t)WORLD.ranks, sizeof(int));
    query.cluster = &cluster;
    int worst = cluster.context ? (int)status : BREADTH_OUT_OF_MEMORY;
    MPI_Allreduce(MPI_IN_PLACE, &worst, 1, MPI_INT, MPI_MAX, MPI_COMM_WORLD);
    if (worst == BREADTH_OK)
        status = breadth_space_search(space, &query, options, result, error);
    else
        status = fail(error, worst, "a rank %s",
                      worst == BREADTH_OUT_OF_MEMORY ? "ran out of memory (see --max-memory)"
                                                     : "could not prepare the rules");
    free(cluster.context);
    return status;
}

static void pack(text *strings, const char *string) {
    text_add_bytes(strings, string, strlen(string) + 1);
}

static const char *unpack(const char **next) {
    const char *string = *next;
    *next += strlen(string) + 1;
    return string;
}

breadth_status span_lead(const problem *problem, const breadth_space_query *query,
                         const breadth_options *options, breadth_result **result,
                         breadth_error *error) {
    const breadth_rule_list *list = problem->rules;
    text strings = {0};
    for (size_t i = 0; i < list->count; i++) {
        pack(&strings, list->rules[i].left);
        pack(&strings, list->rules[i].right);
    }
    for (size_t i = 0; i < query->start_count; i++) pack(&strings, query->starts[i]);
    for (size_t i = 0; i < query->goal_count; i++) pack(&strings, query->goals[i]);
    order_give((order){.kind = ORDER_SEARCH, .rule_count = list->count, .query = *query}, &strings);
    text_free(&strings);
    return search(BREADTH_OK, problem->space, *query, options, result, error);
}

void span_follow(const request *request, const order *order, const text *strings) {
    breadth_space_query query = order->query;
    size_t end_count = query.start_count + query.goal_count;
    breadth_rule *rules = calloc(order->rule_count + 1, sizeof *rules);
    const char **ends = calloc(end_count, sizeof *ends), *next = strings->bytes;
    if (!rules || !ends) wire_abort("no memory for the rules");
    for (size_t i = 0; i < order->rule_count; i++) {
        rules[i].left = unpack(&next);
        rules[i].right = unpack(&next);
    }
    for (size_t i = 0; i < end_count; i++) ends[i] = unpack(&next);
    query.starts = ends;
    query.goals = ends + query.start_count;

    breadth_options options = request->machine;
    options.on_progress = until_interrupted;
    breadth_space *space;
    breadth_result *result = NULL;
    breadth_error error;
    breadth_status status = breadth_space_from_rules(
        rules, order->rule_count, request->both_ways ? BREADTH_RULES_BOTH_WAYS : 0, &options,
        &space, &error);
    /* The leader gets the same result and status, and reports them. */
    search(status, space, query, &options, &result, &error);
    breadth_result_free(result);
    breadth_space_free(space);
    free(ends);
    free(rules);
}
