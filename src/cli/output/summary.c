#include "cli/output/summary.h"

#include "cli/output/paths.h"
#include "cli/output/rows.h"
#include "cli/output/save.h"
#include "cli/output/summary_plot.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

typedef struct summary {
    const request *request;
    const totals *totals;
    const char *const *names;
    bool any_blocked;
} summary;

void summary_add_name(text *name, const inputs *inputs) {
    name_buffer buffer;
    text_add(name, inputs->count ? inputs_name(inputs, 0, &buffer) : "");
    if (inputs->count > 1) text_format(name, " and %" PRIu64 " more", inputs->count - 1);
}

static void add_measure(row *row, const search_request *search, average is) {
    row_number(row, search->tortuosity ? "mean_tortuosity" : "mean_cost", is.mean, 4);
    row_number(row, search->tortuosity ? "sd_tortuosity" : "sd_cost", is.sd, 4);
    row_number(row, search->tortuosity ? "se_tortuosity" : "se_cost", is.se, 4);
}

static void add_spec(row *row, const char *spec) {
    char kind[MOST_SPEC_BYTES + 1];
    breadth_shape shape;
    snprintf(kind, sizeof kind, "%.*s", (int)strcspn(spec, ":"), spec);
    breadth_grid_spec_shape(spec, &shape, NULL);
    row_text(row, "kind", kind);
    row_count(row, "rows", shape.rows);
    row_count(row, "cols", shape.cols);
    row_count(row, "layers", shape.layers);
    row_number(row, "density", density_written(spec), 4);
}

/* An exploration seeks nothing. Scripts still get every key, but people are spared the columns. */
static void make_row(row *row, size_t index, const void *context) {
    const summary *summary = context;
    const totals *totals = &summary->totals[index];
    const request *request = summary->request;
    const bool explores = request->search.explore,
               for_scripts = row_format_of(&request->output) != ROWS_TABLE;
    const bool shows_finds = !explores || for_scripts,
               shows_depth = explores && !request->search.weighted;
    estimates figures = totals_estimate(totals);
    if (explores) figures.share = figures.share_low = figures.share_high = NAN;
    row_text(row, "input", summary->names[index]);
    row_count(row, "runs", totals->runs);
    if (shows_finds) row_count(row, "found", totals->found);
    row_count(row, "failed", totals->failed);
    if (shows_finds) {
        row_number(row, "share", figures.share, 4);
        row_number(row, "share_low", figures.share_low, 4);
        row_number(row, "share_high", figures.share_high, 4);
        row_number(row, "mean_steps", figures.steps.mean, 2);
        row_number(row, "sd_steps", figures.steps.sd, 2);
    }
    if (explores) row_number(row, "mean_states", figures.states.mean, 2);
    if (shows_depth) row_number(row, "mean_depth", figures.depth.mean, 2);
    if (explores) row_number(row, "sd_states", figures.states.sd, 2);
    if (shows_finds) row_number(row, "se_steps", figures.steps.se, 2);
    if (explores) row_number(row, "se_states", figures.states.se, 2);
    if (shows_depth) row_number(row, "se_depth", figures.depth.se, 2);
    if (request->search.weighted) add_measure(row, &request->search, figures.measure);
    if (request->command != MAZE) return;
    if (for_scripts || summary->any_blocked) row_count(row, "blocked", totals->blocked);
    if (for_scripts && request->input.specs.count) add_spec(row, summary->names[index]);
}

breadth_status summary_write(const inputs *inputs, const totals *totals, bool has_answer,
                             breadth_error *error) {
    const request *request = inputs->request;
    const output_request *output = &request->output;
    const word_list *specs = &request->input.specs;
    text files = {0}, rows = {0};
    if (!specs->count) summary_add_name(&files, inputs);
    const char *name = text_string(&files);
    rows.failed = files.failed;
    summary summary = {request, totals, specs->count ? specs->words : &name, false};
    for (size_t i = 0; i < inputs_group_count(inputs); i++)
        summary.any_blocked |= totals[i].blocked > 0;
    rows_add(&rows, row_format_of(output), true, inputs_group_count(inputs), make_row, &summary);
    const bool to_file =
        output->omit_answers && output->path && (has_answer || !holds_earlier_result(output->path));
    breadth_status status = save_text(to_file ? output->path : "-", &rows, error);
    text_free(&rows);
    text_free(&files);
    if (status || !output->plot || (!has_answer && holds_earlier_result(output->plot)))
        return status;
    return summary_plot(request, totals, error);
}
