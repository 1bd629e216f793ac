#include "cli/commands.h"
#include "cli/console.h"
#include "cli/process.h"
#include "cli/status.h"
#include "mpi/order.h"
#include "mpi/wire.h"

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
            wire_receive(rank, STATS_TAG, &message, false);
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
    crew crew = {WORLD.neighbours, share_lead, span_lead};
    request request;
    int status = program_run(&request, argc, argv, WORLD.ranks > 1 ? &crew : NULL);
    order_give((order){.kind = ORDER_END, .wants_stats = request.stats}, &(text){0});
    if (request.stats) print_stats();
    request_free(&request);
    return status;
}

static void follow(int argc, char **argv) {
    request request;
    breadth_error error;
    /* A fault in the command line is the leader's to report, and then no work is ordered. */
    bool ready = !request_parse(&request, argc, argv, &error) &&
                 !request_resolve(&request, WORLD.neighbours, &error);
    catch_signals();
    text strings;
    order order;
    while ((order = order_take(&strings)).kind != ORDER_END) {
        if (!ready) wire_abort(error.message);
        (order.kind == ORDER_SEARCH ? span_follow : share_follow)(&request, &order, &strings);
        text_free(&strings);
    }
    rank_stats stats = own_stats();
    if (order.wants_stats) wire_send(LEADER, STATS_TAG, &stats, sizeof stats);
    request_free(&request);
}

int main(int argc, char **argv) {
    wire_open(&argc, &argv);
    int status = EXIT_ANSWERED;
    if (WORLD.rank == LEADER)
        status = lead(argc, argv);
    else
        follow(argc, argv);
    MPI_Finalize();
    return status;
}
