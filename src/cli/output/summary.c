#include "cli/output/summary.h"

#include "cli/output/paths.h"
#include "cli/output/rows.h"
#include "cli/output/save.h"
#include "cli/output/summary_plot.h"

#include <inttypes.h>
#include <math.h>

typedef struct summary {
    const request *request;
    const totals *totals;
    const char *const *names;
} summary;

void summary_add_name(text *name, const inputs *inputs) {
    name_buffer buffer;
    text_add(name, inputs->count ? inputs_name(inputs, 0, &buffer) : "");
    if (inputs->count > 1) text_format(name, " and %" PRIu64 " more", inputs->count - 1);
}

/* An exploration seeks nothing. Scripts still get every key, but people are spared the columns. */
static void make_row(row *row, size_t index, const void *context) {
    const summary *summary = context;
    const totals *totals = &summary->totals[index];
    const bool explores = summary->request->search.explore;
    const bool shows_finds = !explores || row_format_of(&summary->request->output) != ROWS_TABLE;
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
        row_number(row, "mean_steps", figures.mean_steps, 2);
        row_number(row, "sd_steps", figures.sd_steps, 2);
    }
    if (explores) {
        row_number(row, "mean_states", figures.mean_states, 2);
        row_number(row, "mean_depth", figures.mean_depth, 2);
    }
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
    rows_add(&rows, row_format_of(output), true, inputs_group_count(inputs), make_row,
             &(summary){request, totals, specs->count ? specs->words : &name});
    const bool to_file =
        output->omit_answers && output->path && (has_answer || !holds_earlier_result(output->path));
    breadth_status status = save_text(to_file ? output->path : "-", &rows, error);
    text_free(&rows);
    text_free(&files);
    if (status || !output->plot || (!has_answer && holds_earlier_result(output->plot)))
        return status;
    return summary_plot(request, totals, error);
}
