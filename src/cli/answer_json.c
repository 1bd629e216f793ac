#include "cli/answer.h"
#include "cli/status.h"

static const char *const OUTCOMES[] = {[BREADTH_FOUND] = "found",
                                       [BREADTH_UNREACHABLE] = "unreachable",
                                       [BREADTH_LIMIT] = "limit",
                                       [BREADTH_EXPLORED] = "explored",
                                       [BREADTH_STOPPED] = "stopped"};

static text *add_key(text *json, const char *key) {
    text_add(json, ",\"");
    text_add(json, key);
    text_add(json, "\":");
    return json;
}

static void add_seconds(text *json, double seconds) {
    uint64_t microseconds = (uint64_t)(seconds * 1e6) + 1; /* up, so that rates stay finite */
    char fraction[] = ".000000";
    text_add_number(json, microseconds / 1000000);
    for (int i = 6; i > 0; i--, microseconds /= 10) fraction[i] = (char)('0' + microseconds % 10);
    text_add(json, fraction);
}

static void add_cell(text *json, breadth_cell cell) {
    text_add(json, "[");
    text_add_number(json, cell.row);
    text_add(json, ",");
    text_add_number(json, cell.col);
    text_add(json, "]");
}

static void add_strings(text *json, const char *const *strings, uint64_t count) {
    for (uint64_t i = 0; i < count; i++) {
        if (i) text_add(json, ",");
        text_add_json(json, strings[i]);
    }
}

static void add_one_of_paths(job *job, const char *const *states, uint64_t count, uint64_t number) {
    text *json = &job->worker->report->answer;
    text_add(json, number ? ",[" : "[");
    add_strings(json, states, count);
    text_add(json, "]");
}

static void add_ends(text *json, const job *job) {
    breadth_cell from_cell, to_cell;
    const char *from, *to;
    if (job->problem->grid && breadth_grid_result_ends(job->result, &from_cell, &to_cell)) {
        add_cell(add_key(json, "from"), from_cell);
        add_cell(add_key(json, "to"), to_cell);
    } else if (job->problem->space && breadth_space_result_ends(job->result, &from, &to)) {
        text_add_json(add_key(json, "from"), from);
        text_add_json(add_key(json, "to"), to);
    }
}

static void add_path(text *json, const job *job) {
    const breadth_result *result = job->result;
    text_add(add_key(json, "path"), "[");
    if (job->problem->grid) {
        const char *separator = "";
        for (breadth_grid_cursor at = {0}; breadth_grid_result_next(result, &at); separator = ",") {
            text_add_bytes(json, separator, *separator != '\0');
            add_cell(json, at.cell);
        }
    } else if (answer_found(job)) {
        add_strings(json, breadth_space_result_path(result), breadth_result_steps(result) + 1);
    }
    text_add(json, "]");
}

static void add_counts(text *json, const job *job) {
    const breadth_result *result = job->result;
    text_add_number(add_key(json, "states"), result ? breadth_result_states(result) : 0);
    text_add_number(add_key(json, "depth"), result ? breadth_result_depth(result) : 0);
    if (!job->request->explore) return;
    bool complete = !job->status && breadth_result_complete(result);
    text_add(add_key(json, "complete"), complete ? "true" : "false");
    if (!job->request->levels) return;
    uint64_t count = 0;
    const uint64_t *levels = result ? breadth_result_levels(result, &count) : NULL;
    text_add(add_key(json, "levels"), "[");
    for (uint64_t level = 0; level < count; level++) {
        if (level) text_add(json, ",");
        text_add_number(json, levels[level]);
    }
    text_add(json, "]");
}

static const char *status_of(const job *job) {
    if (!job->status) return OUTCOMES[breadth_result_outcome(job->result)];
    return is_stop(job->status) ? "stopped" : "error";
}

void answer_in_json(job *job) {
    const request *request = job->request;
    const problem *problem = job->problem;
    text *json = &job->worker->report->answer;
    text_add(json, "{\"input\":");
    text_add_json(json, problem->name);
    if (*problem->session->fingerprint)
        text_add_json(add_key(json, "job"), problem->session->fingerprint);
    if (job->query) text_add_number(add_key(json, "query"), job->query);
    /* Before the status, which must say so if the list is cut short. */
    if (request->all_paths && !job->status) {
        text_add(add_key(json, "paths"), "[");
        if (answer_found(job)) answer_each_path(job, add_one_of_paths);
        text_add(json, "]");
    }
    text_add_json(add_key(json, "status"), status_of(job));
    if (answer_found(job)) {
        text_add_number(add_key(json, "steps"), breadth_result_steps(job->result));
        add_ends(json, job);
    } else {
        text_add(add_key(json, "steps"), "null");
    }
    if (request->path && !job->status) add_path(json, job);
    if (job->status ? is_stop(job->status) : request->explore) add_counts(json, job);
    if (job->status) text_add_json(add_key(json, "error"), job->error.message);
    if (!request->omit_costs) {
        text_add_number(add_key(json, "threads"),
                        job->result ? breadth_result_threads(job->result) : 1);
        add_seconds(add_key(json, "load_seconds"), problem->load_seconds);
        add_seconds(add_key(json, "search_seconds"), job->search_seconds);
    }
    text_add(json, "}\n");
}
