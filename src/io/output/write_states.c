/* What a search of a space has reached: each state's distance, and the edges between them. */
#include "io/output/output.h"

#include <inttypes.h>
#include <stdio.h>

enum { LINES_BETWEEN_REPORTS = 4096 };

/* The output watches the clock and reports progress, so a visit need not. */
static breadth_options options_for_visiting(const breadth_output *output) {
    breadth_options options = output->run.options;
    options.on_progress = NULL;
    return options;
}

static breadth_status open_for(const breadth_result *result, breadth_content content,
                               const char *path, const breadth_options *options,
                               breadth_output **output, breadth_error *error) {
    breadth_status status = output_open_for(content, path, options, output, error);
    if (status != BREADTH_OK || !breadth_space_result_state_bytes(result)) return status;
    run_record_failure(&(*output)->run, BREADTH_INVALID,
                       "the states of a caller's own space are not text");
    return breadth_output_commit(*output, error);
}

static breadth_status commit_after(breadth_status visited, const breadth_error *cause,
                                   breadth_output *output, breadth_error *error) {
    if (visited != BREADTH_OK) run_record_failure(&output->run, visited, "%s", cause->message);
    return breadth_output_commit(output, error);
}

typedef struct listing {
    breadth_output *output;
    uint64_t written, total;
    uint64_t steps; /* of the line before, whose number most lines can reuse */
    char number[24];
    size_t number_length;
} listing;

static bool put_line(const char *state, uint64_t steps, void *context) {
    listing *list = context;
    if (steps != list->steps)
        list->number_length =
            (size_t)snprintf(list->number, sizeof list->number, "%" PRIu64 "\t", steps);
    list->steps = steps;
    if (++list->written % LINES_BETWEEN_REPORTS == 0)
        list->output->run.progress.share_done = (double)list->written / (double)list->total;
    return output_put(list->output, list->number, list->number_length) &&
           output_put(list->output, state, strlen(state)) && output_put(list->output, "\n", 1);
}

breadth_status breadth_write_space_distances(const char *path, const breadth_result *result,
                                             const breadth_options *options, breadth_error *error) {
    listing list = {.total = result ? breadth_result_states(result) : 0, .steps = UINT64_MAX};
    breadth_status status =
        open_for(result, BREADTH_CONTENT_LINES, path, options, &list.output, error);
    if (status != BREADTH_OK) return status;
    const breadth_options visiting = options_for_visiting(list.output);
    breadth_error cause;
    status = breadth_space_result_each_distance(result, put_line, &list, &visiting, &cause);
    return commit_after(status, &cause, list.output, error);
}

/* Writes each of the special characters as its replacement, and then the ending. */
static bool put_escaped(breadth_output *output, const char *text, const char *special,
                        const char *const *replacements, const char *ending) {
    for (;; text++) {
        const size_t length = strcspn(text, special);
        output_put(output, text, length);
        text += length;
        const char *next = *text ? replacements[strchr(special, *text) - special] : ending;
        if (!output_put(output, next, strlen(next))) return false;
        if (!*text) return true;
    }
}

static bool put_field(breadth_output *output, const char *state, const char *ending) {
    return put_escaped(output, state, "\t\n\r", (const char *[]){"\\t", "\\n", "\\r"}, ending);
}

static bool put_edge_line(const char *from, const char *to, void *output) {
    return put_field(output, from, "\t") && put_field(output, to, "\n");
}

/* A node's name is its label too, in which Graphviz reads backslashes and entities. */
static bool put_node(breadth_output *output, const char *state, const char *ending) {
    return put_escaped(output, state, "\"\\&\n\r",
                       (const char *[]){"\\\"", "\\\\", "&amp;", "\\n", "\\r"}, ending);
}

static bool put_graphviz_edge(const char *from, const char *to, void *output) {
    return output_put(output, "  \"", 3) && put_node(output, from, "\" -> \"") &&
           put_node(output, to, "\";\n");
}

breadth_status breadth_write_space_edges(const char *path, const breadth_result *result,
                                         const breadth_options *options, breadth_error *error) {
    breadth_output *output;
    breadth_status status = open_for(result, BREADTH_CONTENT_EDGES, path, options, &output, error);
    if (status != BREADTH_OK) return status;
    const bool is_graphviz = output_is_named(output, ".dot") || output_is_named(output, ".gv");
    const breadth_options visiting = options_for_visiting(output);
    breadth_error cause;
    if (is_graphviz) output_print(output, "digraph {\n");
    status = breadth_space_result_each_edge(result, is_graphviz ? put_graphviz_edge : put_edge_line,
                                            output, &visiting, &cause);
    if (is_graphviz) output_print(output, "}\n");
    return commit_after(status, &cause, output, error);
}
