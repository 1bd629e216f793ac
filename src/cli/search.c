/* The commands maze, rewrite and ladder. */
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/guard.h"
#include "cli/process.h"
#include "cli/session.h"
#include "cli/status.h"

#include <inttypes.h>
#include <unistd.h>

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
    console_write(&stats);
    text_free(&stats);
}

static int answer_all(const inputs *inputs, const crew *crew) {
    const request *request = inputs->request;
    double began = now();
    session session = {.request = request, .inputs = inputs, .crew = crew};
    if (request->output && request->json) resume_fingerprint(request, session.fingerprint);
    const char *why_idle;
    if (crew && crew_use_for(inputs, &why_idle) == CREW_IDLES) warn_of_idle_crew(request, why_idle);
    /* The progress line would overwrite what is being typed, or written by the library. */
    bool typing = inputs->paths && is_standard(inputs->paths[0]) && isatty(STDIN_FILENO);
    bool listing = is_standard(request->distances) && isatty(STDOUT_FILENO);
    if (!request->quiet && !typing && !listing) console_allow_progress();

    ledger ledger;
    ledger_init(&ledger);
    if (sink_open(&ledger.sink, inputs, session.fingerprint)) session_run(&session, &ledger);
    sink_close(&ledger.sink);
    int status = console_conclude(ledger.sink.status, &ledger.sink.error);
    if (ledger.tally.exit_status > status) status = ledger.tally.exit_status;
    if (interrupted() && status != EXIT_INTERRUPTED) {
        console_say("", "interrupted");
        status = EXIT_INTERRUPTED;
    }
    if (request->stats) print_stats(request, &ledger.tally, now() - began);
    return status;
}

int command_search(const request *request, const crew *crew) {
    inputs inputs;
    breadth_error error;
    breadth_status status = inputs_gather(&inputs, request, &error);
    if (!status) status = guard_outputs(&inputs, &error);
    int exit = status ? console_conclude(status, &error) : answer_all(&inputs, crew);
    inputs_free(&inputs);
    return exit;
}
