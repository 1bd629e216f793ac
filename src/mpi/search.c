#include "mpi/search.h"

#include "cli/problems/kinds.h"
#include "cli/support/process.h"
#include "cli/support/status.h"
#include "mpi/transport.h"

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
static breadth_status search(breadth_status status, const problem *problem,
                             const breadth_options *options, breadth_result **result,
                             breadth_error *error) {
    breadth_cluster cluster = breadth_cluster_defaults();
    cluster.rank = (unsigned)WORLD.rank;
    cluster.ranks = (unsigned)WORLD.ranks;
    cluster.sum = sum;
    cluster.exchange = exchange;
    cluster.context = calloc(4 * (size_t)WORLD.ranks, sizeof(int));
    breadth_space_query query = problem->query.space;
    query.cluster = &cluster;
    int worst = cluster.context ? (int)status : BREADTH_OUT_OF_MEMORY;
    MPI_Allreduce(MPI_IN_PLACE, &worst, 1, MPI_INT, MPI_MAX, MPI_COMM_WORLD);
    if (worst == BREADTH_OK)
        status = breadth_space_search(problem->space, &query, options, result, error);
    else
        status = fail(error, worst, "a rank %s",
                      worst == BREADTH_OUT_OF_MEMORY ? "ran out of memory (see --max-memory)"
                                                     : "could not read or prepare the input");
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

breadth_status search_lead(const problem *problem, const breadth_options *options,
                           breadth_result **result, breadth_error *error) {
    const breadth_rule_list *list = problem->rules ? problem->rules : &(breadth_rule_list){0};
    text names = problem->inputs->names, strings = {0};
    for (size_t i = 0; i < list->count; i++) {
        pack(&strings, list->rules[i].left);
        pack(&strings, list->rules[i].right);
    }
    if (list->start) pack(&strings, list->start);
    if (list->goal) pack(&strings, list->goal);
    order_share(&(order){.kind = ORDER_SEARCH,
                         .rule_count = list->count,
                         .has_start = list->start,
                         .has_goal = list->goal,
                         .is_judges_form = list->is_judges_form,
                         .epsilon_is_empty = list->epsilon_is_empty});
    order_share_text(&names);
    order_share_text(&strings);
    text_free(&strings);
    return search(BREADTH_OK, problem, options, result, error);
}

void search_follow(const inputs *inputs, const order *order, const text *strings) {
    breadth_rule *rules = calloc(order->rule_count + 1, sizeof *rules);
    if (!rules) transport_abort("no memory for the rules");
    const char *next = strings->bytes;
    for (size_t i = 0; i < order->rule_count; i++) {
        rules[i].left = unpack(&next);
        rules[i].right = unpack(&next);
    }
    breadth_rule_list list = {.rules = rules,
                              .count = order->rule_count,
                              .is_judges_form = order->is_judges_form,
                              .epsilon_is_empty = order->epsilon_is_empty};
    if (order->has_start) list.start = unpack(&next);
    if (order->has_goal) list.goal = unpack(&next);

    const request *request = inputs->request;
    breadth_options options = request->machine;
    options.on_progress = until_interrupted;
    breadth_error error;
    problem problem;
    problem_init(&problem, problem_kind_of(request->command), inputs, 0);
    problem.rules = &list;
    breadth_status status =
        request->command == REWRITE ? BREADTH_OK : problem.kind->load(&problem, &options, &error);
    if (!status) status = problem.kind->prepare(&problem, &options, &error);
    /* The leader gets the same result and status, and reports them. */
    breadth_result *result = NULL;
    search(status, &problem, &options, &result, &error);
    breadth_result_free(result);
    problem_free(&problem);
    free(rules);
}
