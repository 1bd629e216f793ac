/* Times a workload at each thread count. */
#include "cli/commands/scale.h"

#include "cli/batch/session.h"
#include "cli/output/console.h"
#include "cli/output/paths.h"
#include "cli/output/save.h"
#include "cli/problems/kinds.h"
#include "cli/support/process.h"
#include "cli/support/status.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/utsname.h>

typedef struct bench {
    const request *request;
    scale_setting setting;
    thread_counts counts;
    double *seconds; /* `repeats` for each count */
    writer writer;
    scale_series series[STANDARD_WORKLOADS];
    size_t series_count;
} bench;

/* A workload made ready to run again and again. */
typedef struct trial {
    request request;
    inputs inputs;
    session session;
    problem problem; /* loaded once, unless the workload is a batch */
} trial;

static void name_cpu(char *name, size_t size) {
    struct utsname system;
    snprintf(name, size, "%s", uname(&system) == 0 ? system.machine : "unknown CPU");
    FILE *file = fopen("/proc/cpuinfo", "re");
    if (!file) return;
    char line[256], model[100];
    while (fgets(line, sizeof line, file)) {
        if (sscanf(line, "model name : %99[^\n]", model) != 1) continue;
        snprintf(name, size, "%s", model);
        break;
    }
    fclose(file);
}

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
    if (machine_clamp_threads(&request->machine, last) < last && !request->output.quiet)
        console_say("warning: ", "no more threads run than there are CPUs");
    return counts;
}

/* One search is timed as --json times it; a batch or a list of queries, by the clock. */
static double run_once(trial *trial, collector *collector) {
    collector_init(collector);
    double began = trial->problem.began = now();
    bool is_batch = trial->request.output.is_batch;
    if (is_batch)
        session_run(&trial->session, collector);
    else if (run_prepare(&trial->session, &trial->problem, &collector->receiver))
        session_ask(&trial->session, &trial->problem, collector);
    trial->request.output.quiet = true; /* each warning once */
    return is_batch || trial->request.search.queries ? now() - began
                                                     : collector->tally.search_seconds;
}

static int compare_seconds(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

static void summarise(scale_series *series, double *seconds, size_t repeats) {
    const scale_point *first = series->points;
    for (size_t i = 0; i < series->count; i++, seconds += repeats) {
        scale_point *point = &series->points[i];
        qsort(seconds, repeats, sizeof *seconds, compare_seconds);
        point->least = seconds[0];
        point->most = seconds[repeats - 1];
        point->median = (seconds[(repeats - 1) / 2] + seconds[repeats / 2]) / 2;
        point->speedup = first->median / point->median;
        point->efficiency = point->speedup * first->threads / point->threads;
    }
}

/* The counts take turns, so that a machine whose speed drifts favours none. Round 0 warms up. */
static int measure(bench *bench, trial *trial, scale_series *series) {
    size_t repeats = bench->setting.repeats;
    uint64_t digest = 0;
    series->count = bench->counts.count;
    for (size_t run = 0; run < (repeats + 1) * series->count; run++) {
        size_t round = run / series->count, i = run % series->count;
        scale_point *point = &series->points[i];
        point->threads = bench->counts.each[i];
        trial->request.machine.threads =
            machine_clamp_threads(&bench->request->machine, point->threads);
        collector collector;
        double seconds = run_once(trial, &collector);
        if (collector.writer.status)
            return console_conclude(collector.writer.status, &collector.writer.error);
        if (collector.tally.exit_status) return collector.tally.exit_status;
        if (interrupted()) return EXIT_INTERRUPTED;
        if (run && collector.writer.digest != digest) {
            console_say("", "the answers differ between runs, so the times mean nothing");
            return EXIT_FAILED;
        }
        digest = collector.writer.digest;
        if (round) bench->seconds[i * repeats + round - 1] = seconds + 1e-9;
        if (collector.tally.threads > point->threads_used)
            point->threads_used = collector.tally.threads;
        series->work = tally_work(&collector.tally, &series->unit);
        console_progress(run + 1, (repeats + 1) * series->count, NULL);
    }
    summarise(series, bench->seconds, repeats);
    return EXIT_ANSWERED;
}

static int print_series(bench *bench, scale_series *series) {
    text figures = {0};
    if (bench->request->output.json) {
        scale_add_json(&figures, series, &bench->setting);
    } else {
        if (series == bench->series) scale_add_heading(&figures, &bench->setting);
        scale_add_table(&figures, series);
    }
    figures.failed |= series->name.failed;
    bool written = writer_write(&bench->writer, 0, &figures) && writer_flush(&bench->writer);
    text_free(&figures);
    return written ? EXIT_ANSWERED : EXIT_FAILED;
}

static void name_inputs(text *name, const inputs *inputs) {
    name_buffer storage;
    text_add(name, inputs_name(inputs, 0, &storage));
    if (inputs->count > 1) text_format(name, " and %" PRIu64 " more", inputs->count - 1);
}

static int time_inputs(bench *bench, const inputs *inputs, const scale_workload *standard) {
    trial trial = {.request = *inputs->request, .inputs = *inputs};
    trial.request.machine = bench->request->machine;
    trial.request.output.json = trial.request.output.omit_costs = true;
    trial.inputs.request = &trial.request;
    trial.session = (session){.inputs = &trial.inputs, .fingerprint = ""};
    problem_init(&trial.problem, problem_kind_of(trial.request.command), &trial.inputs, 0);
    collector loading;
    collector_init(&loading);
    if (standard && !trial.request.input.specs.count) {
        trial.problem.rules = standard->rules;
        trial.problem.words = &standard->words;
    } else if (!trial.request.output.is_batch) {
        run_load(&trial.session, &trial.problem, &loading.receiver);
    }
    scale_series *series = &bench->series[bench->series_count++];
    if (standard)
        text_add(&series->name, standard->name);
    else
        name_inputs(&series->name, inputs);
    int status = loading.tally.exit_status;
    if (!status) status = measure(bench, &trial, series);
    problem_free(&trial.problem);
    return status ? status : print_series(bench, series);
}

static int time_standard(bench *bench, size_t index) {
    scale_workload workload;
    inputs inputs = {0};
    breadth_error error;
    breadth_status status = scale_workload_init(&workload, index, &error);
    if (!status) status = inputs_gather(&inputs, &workload.request, &error);
    int exit = status ? console_conclude(status, &error) : time_inputs(bench, &inputs, &workload);
    inputs_free(&inputs);
    scale_workload_free(&workload);
    return exit;
}

static int save_plot(bench *bench) {
    text svg = {0};
    breadth_error error;
    scale_add_plot(&svg, bench->series, bench->series_count, &bench->setting);
    breadth_status status = save_text(bench->request->output.plot, &svg, &error);
    text_free(&svg);
    return console_conclude(status, &error);
}

static int time_all(bench *bench, const inputs *inputs) {
    const request *request = bench->request;
    int status = writer_open(&bench->writer, &request->output) ? EXIT_ANSWERED : EXIT_FAILED;
    if (!status && request->command) status = time_inputs(bench, inputs, NULL);
    for (size_t i = 0; !status && !request->command && i < STANDARD_WORKLOADS; i++)
        status = time_standard(bench, i);
    if (!writer_close(&bench->writer))
        return console_conclude(bench->writer.status, &bench->writer.error);
    console_clear();
    return !status && request->output.plot ? save_plot(bench) : status;
}

int command_scale(const request *request) {
    bench bench = {.request = request,
                   .setting = {.cpus = breadth_available_cpus(),
                               .kernel = breadth_kernel_name(request->machine.kernel),
                               .repeats = request->timing.repeats},
                   .counts = choose_counts(request),
                   .seconds = calloc(request->timing.repeats, MOST_THREAD_COUNTS * sizeof(double))};
    name_cpu(bench.setting.cpu, sizeof bench.setting.cpu);
    if (!request->output.quiet) console_allow_progress();
    inputs inputs;
    breadth_error error;
    breadth_status status = inputs_gather(&inputs, request, &error);
    if (!status && !bench.seconds) status = no_memory(&error);
    if (!status && inputs.has_stream && request->output.is_batch)
        status = refuse(&error, "scale reads a batch again and again, so it needs files");
    if (!status) status = check_output_paths(&inputs, &error);
    int exit = status ? console_conclude(status, &error) : time_all(&bench, &inputs);
    for (size_t i = 0; i < bench.series_count; i++) text_free(&bench.series[i].name);
    inputs_free(&inputs);
    free(bench.seconds);
    return exit;
}
