#include "cli/output/summary.h"

#include "cli/output/save.h"

#include <inttypes.h>

void totals_count(totals *totals, const verdict *verdict) {
    totals->runs++;
    totals->found += verdict->found;
    totals->failed += verdict->failed;
}

breadth_status summary_write(const inputs *inputs, const totals *totals, breadth_error *error) {
    const request *request = inputs->request;
    text rows = {0};
    for (size_t i = 0; i < inputs_group_count(inputs); i++) {
        text_add(&rows, "{\"input\":");
        text_add_json(&rows, inputs->paths ? inputs->paths[0] : request->input.specs.words[i]);
        text_format(&rows, ",\"runs\":%" PRIu64 ",\"found\":%" PRIu64 ",\"failed\":%" PRIu64 "}\n",
                    totals[i].runs, totals[i].found, totals[i].failed);
    }
    const char *path = request->output.omit_answers ? request->output.path : NULL;
    breadth_status status = save_text(path ? path : "-", &rows, error);
    text_free(&rows);
    return status;
}
