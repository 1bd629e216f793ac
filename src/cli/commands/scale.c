#include "cli/commands/scale.h"

#include "cli/args/machine.h"
#include "cli/batch/writer.h"
#include "cli/commands/scale/figures.h"
#include "cli/commands/scale/standard.h"
#include "cli/output/console.h"
#include "cli/output/paths.h"
#include "cli/support/status.h"

#include <stdlib.h>

typedef struct bench {
    const request *request;
    platform platform;
    thread_counts counts;
    writer writer;
    scale_series series[STANDARD_WORKLOADS];
    size_t series_count;
} bench;

static bool is_wanted(const request *request, unsigned threads) {
    const thread_counts *given = &request->timing.threads;
    unsigned most = request->machine.threads;
    for (size_t i = 0; i < given->count; i++)
        if ((given->each[i] ? given->each[i] : most) == threads) return true;
    return !given->count && (threads == most || (threads < most && !(threads & (threads - 1))));
}

static thread_counts choose_counts(const request *request) {
    thread_counts counts = {0};
    unsigned last = 1;
    for (unsigned threads = 1; threads <= BREADTH_MAX_THREADS; threads++)
        if (is_wanted(request, threads)) last = counts.each[counts.count++] = threads;
    if (machine_clamp_threads(&request->machine, last) < last)
        console_warn(request->output.quiet, "no more threads run than there are CPUs");
    return counts;
}

static int print_series(bench *bench, scale_series *series) {
    text figures = {0};
    figures_add(&figures, series, series == bench->series, &bench->platform, bench->request);
    bool written = writer_write(&bench->writer, 0, &figures) && writer_confirm(&bench->writer) &&
                   writer_flush(&bench->writer);
    text_free(&figures);
    return written ? EXIT_ANSWERED : EXIT_FAILED;
}

/* Under --weak each count has a workload of its own. The ceiling is that of the first, unless a
 * smaller form of a standard workload is given for it. */
static int time_inputs(bench *bench, const inputs *inputs, const standard *timed,
                       const standard *smaller) {
    const thread_counts *counts = &bench->counts;
    const size_t sizes = bench->request->timing.weak ? counts->count : 1;
    const size_t total = sizes + (smaller != NULL);
    workload *workloads = calloc(total, sizeof *workloads);
    breadth_error error;
    if (!workloads) return console_conclude(no_memory(&error), &error);
    breadth_status status = BREADTH_OK;
    for (size_t i = 0; !status && i < sizes; i++)
        status =
            workload_init(&workloads[i], inputs, (double)counts->each[i] / counts->each[0], &error);
    if (!status && smaller) status = workload_init(&workloads[sizes], &smaller->inputs, 1, &error);
    int exit = console_conclude(status, &error);
    if (!exit) {
        if (timed) standard_lend(timed, workloads);
        if (smaller) standard_lend(smaller, &workloads[sizes]);
        scale_series *series = &bench->series[bench->series_count++];
        text_add(&series->name, timed ? timed->name : text_string(&workloads->name));
        series->count = counts->count;
        for (size_t i = 0; i < counts->count; i++)
            series->points[i] = (scale_point){counts->each[i], .workload = &workloads[i % sizes]};
        exit = series_measure(series, smaller ? &workloads[sizes] : workloads, bench->request);
        if (!exit) exit = print_series(bench, series);
    }
    for (size_t i = 0; i < total; i++) workload_free(&workloads[i]);
    free(workloads);
    return exit;
}

/* A copy of a doubled workload for each thread would not fit, so the ceiling is the plain one's. */
static int time_standard(bench *bench, size_t index) {
    const request *request = bench->request;
    const unsigned most = bench->counts.each[bench->counts.count - 1];
    const unsigned doublings =
        request->timing.weak ? 0
                             : standard_doublings(machine_clamp_threads(&request->machine, most));
    standard timed, plain = {0};
    breadth_error error;
    breadth_status status = standard_init(&timed, index, doublings, request, &error);
    if (!status && doublings) status = standard_init(&plain, index, 0, request, &error);
    const int exit = status ? console_conclude(status, &error)
                            : time_inputs(bench, &timed.inputs, &timed, doublings ? &plain : NULL);
    standard_free(&plain);
    standard_free(&timed);
    return exit;
}

static int time_all(bench *bench, const inputs *inputs) {
    const request *request = bench->request;
    const size_t standards = request->command       ? 0
                             : request->timing.weak ? STANDARD_GRIDS
                                                    : STANDARD_WORKLOADS;
    int status = writer_open(&bench->writer, &request->output) ? EXIT_ANSWERED : EXIT_FAILED;
    if (!status && request->command) status = time_inputs(bench, inputs, NULL, NULL);
    for (size_t i = 0; !status && i < standards; i++) status = time_standard(bench, i);
    if (!writer_close(&bench->writer))
        return console_conclude(bench->writer.status, &bench->writer.error);
    console_clear();
    if (status || !request->output.plot) return status;
    breadth_error error;
    return console_conclude(
        figures_plot(bench->series, bench->series_count, &bench->platform, request, &error),
        &error);
}

int command_scale(const request *request) {
    bench bench = {request, platform_describe(request), .counts = choose_counts(request)};
    if (!request->output.quiet) console_allow_progress();
    inputs inputs;
    breadth_error error;
    breadth_status status = inputs_gather(&inputs, request, &error);
    const char *queries = request->search.queries;
    if (!status && inputs.has_stream && request->output.is_batch)
        status = refuse(&error, "scale reads a batch again and again, so it needs files");
    if (!status && request->timing.weak && queries && is_stream(queries))
        status = refuse(&error, "--weak reads --queries for each size, so it needs a file");
    if (!status) status = check_output_paths(&inputs, &error);
    int exit = status ? console_conclude(status, &error) : time_all(&bench, &inputs);
    for (size_t i = 0; i < bench.series_count; i++) series_free(&bench.series[i]);
    inputs_free(&inputs);
    return exit;
}
