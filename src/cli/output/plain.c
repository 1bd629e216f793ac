#include "cli/output/plain.h"

#include "cli/output/tortuosity.h"

#include <inttypes.h>

static text *begin_line(const answer *answer) {
    if (answer->request->output.is_batch) {
        text_add_field(answer->text, answer->input);
        text_add(answer->text, "\t");
    }
    return answer->text;
}

/* An input or a query among others needs a line whatever happens. */
static bool is_among_others(const answer *answer) {
    return answer->request->output.is_batch || answer->query;
}

static void add_reach(const answer *answer) {
    text *line = begin_line(answer);
    text_add_number(line, answer_states(answer));
    if (answer->request->search.weighted) {
        text_add(line, " states, cost ");
        text_add_real(line, breadth_grid_result_cost(answer->result));
    } else {
        text_add(line, " states, depth ");
        text_add_number(line, answer_depth(answer));
    }
    text_add(line, "\n");
}

static void add_states(answer *answer, const char *const *states, uint64_t count, uint64_t number) {
    (void)number;
    text *line = begin_line(answer);
    for (uint64_t i = 0; i < count; i++) {
        text_add_field(line, states[i]);
        text_add(line, i + 1 < count ? "\t" : "\n");
    }
}

static void add_path(answer *answer) {
    if (answer->request->command == MAZE) {
        for (breadth_grid_cursor at = {0}; breadth_grid_result_next(answer->result, &at);) {
            begin_line(answer);
            answer_add_cell(answer, at.cell);
            text_add(answer->text, "\n");
        }
        return;
    }
    const char *const *states = breadth_space_result_path(answer->result);
    for (uint64_t i = 0; i <= breadth_result_steps(answer->result); i++)
        add_states(answer, &states[i], 1, 0);
}

void plain_add_level(const answer *answer, uint64_t level, uint64_t states) {
    const uint64_t *classes = answer->result ? breadth_result_classes(answer->result) : NULL;
    text *line = begin_line(answer);
    text_add_number(line, level);
    text_add(line, "\t");
    text_add_number(line, states);
    if (classes && states) text_format(line, "\t%" PRIu64, classes[level]);
    text_add(line, "\n");
}

static void add_levels(const answer *answer) {
    uint64_t count = 0;
    const uint64_t *levels = answer->result ? breadth_result_levels(answer->result, &count) : NULL;
    for (uint64_t level = answer->levels_written; level < count; level++)
        plain_add_level(answer, level, levels[level]);
    if (!count && !answer->status && is_among_others(answer)) plain_add_level(answer, 0, 0);
}

static void add_solution(answer *answer) {
    const search_request *search = &answer->request->search;
    text *line = begin_line(answer);
    if (answer_is_found(answer) && search->weighted)
        text_add_real(line, answer_cost(answer));
    else if (answer_is_found(answer))
        text_add_number(line, breadth_result_steps(answer->result) +
                                  answer->request->output.count_states);
    else
        text_add(line, answer->no_path);
    text_add(line, "\n");
    if (!answer_is_found(answer)) return;
    if (search->path) add_path(answer);
    if (search->moves) {
        begin_line(answer);
        answer_add_moves(answer, text_add_field, " ");
        text_add(line, "\n");
    }
    if (search->all_paths) answer_each_path(answer, add_states);
}

void plain_add_answer(answer *answer) {
    const search_request *search = &answer->request->search;
    if (search->tortuosity) tortuosity_add_row(answer);
    if (search->tortuosity || search->check) return;
    if (search->levels && answer_has_counts(answer))
        add_levels(answer);
    else if (!answer->status && search->explore)
        add_reach(answer);
    else if (!answer->status)
        add_solution(answer);
    if (answer->status && is_among_others(answer)) {
        text_add(begin_line(answer), answer_status_name(answer));
        text_add(answer->text, "\n");
    }
}
