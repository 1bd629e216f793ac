#include "cli/commands/scale/measure.h"

#include "cli/args/machine.h"
#include "cli/batch/collector.h"
#include "cli/commands/scale/load.h"
#include "cli/output/console.h"
#include "cli/support/process.h"
#include "cli/support/status.h"

#include <math.h>
#include <stdlib.h>

typedef struct measurement {
    scale_series *series;
    const workload *reference;
    const request *request;
    uint64_t digests[MOST_THREAD_COUNTS];
} measurement;

/* Round 0 warms up, and the next overwrites its times. */
static int take_sample(measurement *measurement, size_t round, size_t index) {
    scale_series *series = measurement->series;
    scale_point *point = &series->points[index];
    const unsigned threads = machine_clamp_threads(&measurement->request->machine, point->threads);
    timing timing;
    const int status = workload_run(point->workload, threads, &timing);
    if (status) return status;
    if (!round) measurement->digests[index] = timing.digest;
    if (timing.digest !=
        measurement->digests[point->workload == series->points->workload ? 0 : index]) {
        console_say("", "the answers differ between runs, so the times mean nothing");
        return EXIT_FAILED;
    }
    if (timing.tally.threads > point->threads_used) point->threads_used = timing.tally.threads;
    point->work = tally_work(&timing.tally, &series->unit);

    const size_t at = round ? round - 1 : 0;
    point->samples[WHOLE_TIME][at] = timing.seconds;
    point->samples[LOAD_TIME][at] = timing.tally.load_seconds;
    point->samples[SEARCH_TIME][at] = timing.tally.search_seconds;
    double *copies = point->samples[COPIES_TIME];
    if (series->count == 1 || (threads == 1 && point->workload == measurement->reference))
        copies[at] = timing.seconds;
    else if (!isnan(copies[0]))
        copies[at] = workload_run_copies(measurement->reference, threads);
    if (isnan(copies[at])) copies[0] = NAN;
    return interrupted() ? EXIT_INTERRUPTED : EXIT_ANSWERED;
}

static int compare_seconds(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

static double median_of(const double *samples, size_t count, double *sorted) {
    if (isnan(samples[0])) return NAN;
    memcpy(sorted, samples, count * sizeof *sorted);
    qsort(sorted, count, sizeof *sorted, compare_seconds);
    return (sorted[(count - 1) / 2] + sorted[count / 2]) / 2;
}

/* The share of the work that would have to be serial for Amdahl's law to give this speedup. From
 * one thread, this is Karp and Flatt's metric. */
static double serial_fraction(double speedup, double from, double to) {
    if (to <= from) return NAN;
    return (1 / from - speedup / to) / (speedup * (1 - 1 / to) - (1 - 1 / from));
}

static void summarise(scale_series *series, const breadth_options *machine, double *sorted) {
    const scale_point *first = series->points;
    for (scale_point *point = series->points; point < first + series->count; point++) {
        for (size_t kind = TIME_KINDS; kind--;)
            point->medians[kind] = median_of(point->samples[kind], series->repeats, sorted);
        point->least = sorted[0];
        point->most = sorted[series->repeats - 1];
        point->growth = point->workload == first->workload
                            ? 1
                            : point->workload->cells / first->workload->cells;
        point->speedup = point->growth * first->medians[WHOLE_TIME] / point->medians[WHOLE_TIME];
        point->efficiency = point->speedup * first->threads_used / point->threads_used;
        point->ceiling = first->medians[COPIES_TIME] / point->medians[COPIES_TIME] *
                         machine_clamp_threads(machine, point->threads) /
                         machine_clamp_threads(machine, first->threads);
        point->serial_fraction =
            serial_fraction(point->speedup, first->threads_used, point->threads_used);
    }
}

/* The counts take turns, so that a machine whose speed drifts favours none. */
int series_measure(scale_series *series, workload *reference, const request *request) {
    const size_t repeats = series->repeats = request->timing.repeats;
    double *next = series->storage =
        calloc(repeats, (series->count * TIME_KINDS + 1) * sizeof *next);
    breadth_error error;
    if (!next) return console_conclude(no_memory(&error), &error);
    series->is_batch = reference->request.output.is_batch;
    int status = workload_load(reference);
    for (size_t i = 0; !status && i < series->count; i++) {
        scale_point *point = &series->points[i];
        for (size_t kind = 0; kind < TIME_KINDS; kind++, next += repeats)
            point->samples[kind] = next;
        text_add(&point->input, text_string(&point->workload->name));
        status = workload_load(point->workload);
    }
    measurement measurement = {series, reference, .request = request};
    const size_t runs = (repeats + 1) * series->count;
    const load_reading before = load_read();
    for (size_t run = 0; !status && run < runs; run++) {
        status = take_sample(&measurement, run / series->count, run % series->count);
        console_progress(run + 1, runs, NULL);
    }
    if (status) return status;
    const double NOTICEABLE_LOAD = 0.25;
    series->other_load = load_since(before);
    if (series->other_load > NOTICEABLE_LOAD)
        console_warn(request->output.quiet,
                     "the machine is busy: other programs used %.1f CPUs while this was timed",
                     series->other_load);
    summarise(series, &request->machine, next);
    for (size_t i = 0; i < series->count; i++) {
        if (!isnan(series->points[i].medians[COPIES_TIME])) continue;
        console_warn(request->output.quiet,
                     "no ceiling at %u threads: so many runs at once met a limit on memory, time "
                     "or threads",
                     series->points[i].threads);
    }
    return EXIT_ANSWERED;
}

void series_free(scale_series *series) {
    for (size_t i = 0; i < series->count; i++) text_free(&series->points[i].input);
    text_free(&series->name);
    free(series->storage);
}
