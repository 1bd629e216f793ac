#include "cli/commands/search.h"

#include "cli/batch/fingerprint.h"
#include "cli/batch/session.h"
#include "cli/output/console.h"
#include "cli/output/paths.h"
#include "cli/support/process.h"
#include "cli/support/status.h"

#include <inttypes.h>
#include <unistd.h>

static void add_traffic(text *stats, uint64_t bytes, const char *what, uint64_t states) {
    text_add_size(stats, bytes);
    text_format(stats, " %s (%.3g bytes a state)", what,
                (double)bytes / (double)(states + !states));
}

static void add_storage(text *stats, const tally *tally) {
    if (!tally->in_set && !tally->in_table) return;
    text_format(stats, "store    %s\n",
                !tally->in_table ? "set"
                : tally->in_set  ? "set and table"
                                 : "table");
    if (tally->symmetries > 1)
        text_format(stats, "symmetry %" PRIu64 " symmetries used\n", tally->symmetries);
    if (tally->bytes_written) {
        text_add(stats, "spilled  ");
        text_add_size(stats, tally->most_on_disk);
        text_add(stats, " at peak; ");
        add_traffic(stats, tally->bytes_written, "written", tally->states);
        text_add(stats, ", ");
        add_traffic(stats, tally->bytes_read, "read", tally->states);
        text_add(stats, "\n");
    }
    if (!tally->bytes_sent) return;
    text_add(stats, "ranks    ");
    add_traffic(stats, tally->bytes_sent, "sent", tally->states);
    text_add(stats, "\n");
}

static void print_stats(const request *request, const tally *tally, double elapsed) {
    bool many = tally->answers > 1;
    const char *unit, *summed = many ? ", summed" : "";
    uint64_t work = tally_work(tally, &unit);
    double seconds = many ? elapsed : tally->search_seconds;
    text stats = {0};
    text_format(&stats, "load     %.6f s%s\nsearch   %.6f s%s\nelapsed  %.6f s\n",
                tally->load_seconds, summed, tally->search_seconds, summed, elapsed);
    text_format(&stats, "%-8s %" PRIu64 "\nrate     ", unit, work);
    text_add_amount(&stats, seconds > 0 ? (double)work / seconds : 0);
    text_format(&stats, " %s/s\nmemory   ", unit);
    text_add_size(&stats, peak_resident_bytes());
    text_format(&stats, " at peak\nthreads  %u of %u\nkernel   %s\n", tally->threads,
                request->machine.threads, breadth_kernel_name(request->machine.kernel));
    add_storage(&stats, tally);
    console_write(&stats);
    text_free(&stats);
}

static int answer_all(const inputs *inputs, const ranks *ranks) {
    const request *request = inputs->request;
    const output_request *output = &request->output;
    double began = now();
    char fingerprint[FINGERPRINT_SIZE] = "";
    if (output->path && output->json) fingerprint_of(request, fingerprint);
    session session = {.inputs = inputs, .ranks = ranks, .fingerprint = fingerprint};
    const char *why_idle;
    if (ranks && ranks_use_for(inputs, &why_idle) == RANKS_IDLE)
        console_warn(output->quiet, "running on one rank: %s", why_idle);
    /* The progress line would overwrite what is being typed, or written by the library. */
    bool typing = inputs->paths && is_standard(inputs->paths[0]) && isatty(STDIN_FILENO);
    bool listing =
        (is_standard(output->distances) || is_standard(output->edges)) && isatty(STDOUT_FILENO);
    if (!output->quiet && !typing && !listing) console_allow_progress();

    collector collector;
    if (collector_open(&collector, inputs, fingerprint)) session_run(&session, &collector);
    collector_close(&collector);
    int status = console_conclude(collector.writer.status, &collector.writer.error);
    if (collector.tally.exit_status > status) status = collector.tally.exit_status;
    if (interrupted() && status != EXIT_INTERRUPTED) {
        console_say("", "interrupted");
        status = EXIT_INTERRUPTED;
    }
    if (output->stats) print_stats(request, &collector.tally, now() - began);
    return status;
}

/* A bad spec late in a list should not have to wait for the searches before it. */
static breadth_status check_puzzle_specs(const request *request, breadth_error *error) {
    const word_list *specs = &request->input.specs;
    for (size_t i = 0; request->command == PUZZLE && specs->count > 1 && i < specs->count; i++) {
        breadth_space *space;
        breadth_status status =
            breadth_puzzle_generate(specs->words[i], &request->machine, &space, error);
        breadth_space_free(space);
        if (status == BREADTH_INVALID) return status;
    }
    return BREADTH_OK;
}

int command_search(const request *request, const ranks *ranks) {
    inputs inputs;
    breadth_error error;
    breadth_status status = inputs_gather(&inputs, request, &error);
    if (!status) status = check_puzzle_specs(request, &error);
    if (!status) status = check_output_paths(&inputs, &error);
    int exit = status ? console_conclude(status, &error) : answer_all(&inputs, ranks);
    inputs_free(&inputs);
    return exit;
}
