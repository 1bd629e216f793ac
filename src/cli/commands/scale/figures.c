#include "cli/commands/scale/figures.h"

#include "cli/output/plot.h"
#include "cli/output/rows.h"
#include "cli/support/status.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct figures {
    scale_series *series;
    const platform *platform;
    bool is_weak;
} figures;

static const char *plural(size_t count) { return count == 1 ? "" : "s"; }

static void add_machine(text *line, const platform *platform) {
    text_format(line, "%s, %u CPU%s on %u core%s, %s kernel", platform->cpu, platform->cpus,
                plural(platform->cpus), platform->cores, plural(platform->cores), platform->kernel);
}

static void add_build(text *line, const platform *platform) {
    text_format(line, "breadth %s, %s%s", platform->version, platform->compiler,
                *platform->flags ? " " : "");
    text_add_field(line, platform->flags);
    text_add(line, "; thread binding: ");
    text_add_field(line, platform->binding);
}

static void make_table_row(row *row, size_t index, const void *context) {
    const figures *figures = context;
    scale_point *point = &figures->series->points[index];
    const double median = point->medians[WHOLE_TIME];
    char rate_name[32];
    snprintf(rate_name, sizeof rate_name, "%s/s", figures->series->unit);
    row_count(row, "threads", point->threads);
    row_count(row, "used", point->threads_used);
    row_number(row, "seconds", median, 6);
    row_percent(row, "spread", (point->most - point->least) / median);
    row_amount(row, rate_name, (double)point->work / median);
    row_number(row, "speedup", point->speedup, 2);
    row_percent(row, "efficiency", point->efficiency);
    row_number(row, "ceiling", point->ceiling, 2);
    row_number(row, "serial", point->serial_fraction, 3);
    if (figures->series->is_batch) {
        row_number(row, "load", point->medians[LOAD_TIME], 6);
        row_number(row, "search", point->medians[SEARCH_TIME], 6);
    }
    if (figures->is_weak) row_text(row, "input", text_string(&point->input));
}

static void make_record(row *row, size_t index, const void *context) {
    const figures *figures = context;
    const platform *platform = figures->platform;
    scale_series *series = figures->series;
    scale_point *point = &series->points[index];
    row_text(row, "workload", text_string(&series->name));
    row_count(row, "threads", point->threads);
    row_count(row, "threads_used", point->threads_used);
    row_number(row, "median_seconds", point->medians[WHOLE_TIME], 0);
    row_number(row, "min_seconds", point->least, 0);
    row_number(row, "max_seconds", point->most, 0);
    row_count(row, "rate", (uint64_t)fmin((double)point->work / point->medians[WHOLE_TIME], 1e19));
    row_text(row, "unit", series->unit);
    row_number(row, "speedup", point->speedup, 0);
    row_number(row, "efficiency", point->efficiency, 0);
    row_count(row, "repeats", series->repeats);
    row_text(row, "kernel", platform->kernel);
    row_count(row, "cpus", platform->cpus);
    row_text(row, "cpu", platform->cpu);
    row_count(row, "cores", platform->cores);
    row_text(row, "binding", platform->binding);
    row_text(row, "version", platform->version);
    row_text(row, "compiler", platform->compiler);
    row_text(row, "flags", platform->flags);
    row_text(row, "scaling", figures->is_weak ? "weak" : "strong");
    row_text(row, "input", text_string(figures->is_weak ? &point->input : &series->name));
    row_count(row, "work", point->work);
    row_number(row, "ceiling", point->ceiling, 0);
    row_number(row, "serial_fraction", point->serial_fraction, 0);
    row_number(row, "load_seconds", point->medians[LOAD_TIME], 0);
    row_number(row, "search_seconds", point->medians[SEARCH_TIME], 0);
    row_seconds(row, "samples", point->samples[WHOLE_TIME], series->repeats);
    row_number(row, "other_load", series->other_load, 0);
}

void figures_add(text *out, scale_series *series, bool is_first, const platform *platform,
                 const request *request) {
    const row_format format = row_format_of(&request->output);
    const figures figures = {series, platform, request->timing.weak};
    if (format == ROWS_TABLE) {
        if (is_first) {
            add_machine(out, platform);
            text_format(out, "; medians of %zu after a warm-up\n", series->repeats);
            add_build(out, platform);
            text_add(out, "\n");
        }
        text_add(out, "\n");
        text_add_field(out, text_string(&series->name));
        text_add(out, "\n");
        rows_add(out, format, true, series->count, make_table_row, &figures);
    } else {
        rows_add(out, format, is_first, series->count, make_record, &figures);
    }
    out->failed |= series->name.failed;
    for (size_t i = 0; i < series->count; i++) out->failed |= series->points[i].input.failed;
}

/* A series' speedups and then its ceilings. For weak scaling they are shown as efficiencies. */
static void trace(const scale_series *series, bool is_weak, plot_point *points) {
    for (size_t i = 0; i < series->count; i++) {
        const scale_point *point = &series->points[i];
        const double ideal = is_weak ? (double)point->threads / series->points->threads : 1;
        const double y = point->speedup / ideal, median = point->medians[WHOLE_TIME];
        points[i] =
            (plot_point){point->threads, y, y * median / point->most, y * median / point->least};
        points[series->count + i] = (plot_point){.x = point->threads, .y = point->ceiling / ideal};
    }
}

static breadth_status draw(const plot_curve *curves, size_t count, const scale_series *series,
                           const platform *platform, const request *request, breadth_error *error) {
    const bool is_weak = request->timing.weak;
    const unsigned first = series->points->threads;
    char title[64], method[96];
    snprintf(title, sizeof title,
             is_weak ? "Weak scaling from %u thread%s" : "Speedup over %u thread%s", first,
             plural(first));
    snprintf(method, sizeof method, "Medians of %zu run%s; bars reach the slowest and the fastest",
             series->repeats, plural(series->repeats));
    text machine = {0}, build = {0};
    add_machine(&machine, platform);
    add_build(&build, platform);
    const plot plot = {.title = title,
                       .notes = {text_string(&machine), text_string(&build), method},
                       .x = {"threads", .whole_ticks = true},
                       .y = {is_weak ? "efficiency" : "speedup", .from_zero = true},
                       .curves = curves,
                       .count = count};
    const breadth_status status = machine.failed || build.failed
                                      ? no_memory(error)
                                      : plot_save(&plot, request->output.plot, error);
    text_free(&machine);
    text_free(&build);
    return status;
}

breadth_status figures_plot(scale_series *series, size_t count, const platform *platform,
                            const request *request, breadth_error *error) {
    const bool is_weak = request->timing.weak;
    const size_t length = series->count;
    const double first = series->points->threads, last = series->points[length - 1].threads;
    const plot_point ideal[] = {{.x = first, .y = 1}, {.x = last, .y = is_weak ? 1 : last / first}};
    plot_point *points = calloc(count, 2 * length * sizeof *points);
    plot_curve *curves = calloc(2 * count + 2, sizeof *curves);
    breadth_status status = points && curves ? BREADTH_OK : no_memory(error);
    if (!status) {
        curves[0] = (plot_curve){"ideal", PLOT_GREY, PLOT_DASHED, ideal, COUNT_OF(ideal)};
        curves[1] = (plot_curve){"ceiling (independent runs)", PLOT_GREY, .line = PLOT_DOTTED};
        for (size_t i = 0; i < count; i++) {
            plot_point *own = points + 2 * length * i;
            trace(&series[i], is_weak, own);
            curves[2 + i] = (plot_curve){NULL, i, PLOT_DOTTED, own + length, length};
            curves[2 + count + i] =
                (plot_curve){text_string(&series[i].name), i, PLOT_SOLID, own, length};
        }
        status = draw(curves, 2 * count + 2, series, platform, request, error);
    }
    free(curves);
    free(points);
    return status;
}
