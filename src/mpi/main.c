#include "cli/args/parse.h"
#include "cli/output/console.h"
#include "cli/program.h"
#include "cli/support/process.h"
#include "cli/support/status.h"
#include "mpi/batch.h"
#include "mpi/search.h"
#include "mpi/transport.h"

#include <inttypes.h>
#include <mpi.h>

enum { STATS_TAG = 3 };

typedef struct rank_stats {
    uint64_t jobs_run, bytes_sent, peak_memory;
} rank_stats;

static rank_stats own_stats(void) {
    return (rank_stats){WORLD.jobs_run, WORLD.bytes_sent, peak_resident_bytes()};
}

static void print_stats(void) {
    text lines = {0}, message = {0};
    text_format(&lines, "ranks    %d\n", WORLD.ranks);
    for (int rank = 0; rank < WORLD.ranks; rank++) {
        rank_stats stats = own_stats();
        if (rank != LEADER) {
            transport_receive(rank, STATS_TAG, &message, false);
            memcpy(&stats, message.bytes, sizeof stats);
        }
        text_format(&lines, "rank %-3d %" PRIu64 " jobs, %" PRIu64 " bytes of states sent, ", rank,
                    stats.jobs_run, stats.bytes_sent);
        text_add_size(&lines, stats.peak_memory);
        text_add(&lines, " at peak\n");
    }
    console_write(&lines);
    text_free(&message);
    text_free(&lines);
}

static int lead(int argc, char **argv) {
    const ranks ranks = {WORLD.share, batch_lead, search_lead};
    request request;
    int status = program_run(&request, argc, argv, WORLD.ranks > 1 ? &ranks : NULL);
    order_share(&(order){.kind = ORDER_END, .wants_stats = request.output.stats});
    if (request.output.stats) print_stats();
    request_free(&request);
    return status;
}

static void obey(const request *request, const order *order) {
    inputs inputs = {.request = request};
    text rules = {0};
    breadth_error error;
    order_share_text(&inputs.names);
    if (inputs_index(&inputs, &error)) transport_abort(error.message);
    if (order->kind == ORDER_SEARCH) {
        order_share_text(&rules);
        search_follow(&inputs, order, &rules);
    } else {
        batch_follow(&inputs, order);
    }
    text_free(&rules);
    inputs_free(&inputs);
}

static void follow(int argc, char **argv) {
    request request;
    breadth_error error;
    /* A fault in the command line is the leader's to report, and then no work is ordered. */
    bool ready = !request_parse(&request, argc, argv, &error) &&
                 !machine_resolve(&request, &WORLD.share, &error);
    catch_signals();
    order order = {0};
    for (order_share(&order); order.kind != ORDER_END; order_share(&order)) {
        if (!ready) transport_abort(error.message);
        obey(&request, &order);
    }
    rank_stats stats = own_stats();
    if (order.wants_stats) transport_send(LEADER, STATS_TAG, &stats, sizeof stats);
    request_free(&request);
}

int main(int argc, char **argv) {
    transport_open(&argc, &argv);
    int status = EXIT_ANSWERED;
    if (WORLD.rank == LEADER)
        status = lead(argc, argv);
    else
        follow(argc, argv);
    MPI_Finalize();
    return status;
}
