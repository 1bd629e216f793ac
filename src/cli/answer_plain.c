#include "cli/answer.h"
#include "cli/status.h"

static text *begin_line(const job *job) {
    text *answer = &job->worker->report->answer;
    if (request_is_batch(job->request)) {
        text_add_field(answer, job->problem->name);
        text_add(answer, "\t");
    }
    return answer;
}

static void add_pair(const job *job, uint64_t first, const char *between, uint64_t second) {
    text *answer = begin_line(job);
    text_add_number(answer, first);
    text_add(answer, between);
    text_add_number(answer, second);
    text_add(answer, "\n");
}

static void add_states(job *job, const char *const *states, uint64_t count, uint64_t number) {
    (void)number;
    text *answer = begin_line(job);
    for (uint64_t i = 0; i < count; i++) {
        text_add_field(answer, states[i]);
        text_add(answer, i + 1 < count ? "\t" : "\n");
    }
}

static void add_path(job *job) {
    if (job->problem->grid) {
        for (breadth_grid_cursor at = {0}; breadth_grid_result_next(job->result, &at);)
            add_pair(job, at.cell.row, ",", at.cell.col);
        return;
    }
    const char *const *states = breadth_space_result_path(job->result);
    for (uint64_t i = 0; i <= breadth_result_steps(job->result); i++)
        add_states(job, &states[i], 1, 0);
}

static void add_exploration(const job *job) {
    const breadth_result *result = job->result;
    if (!job->request->levels) {
        add_pair(job, breadth_result_states(result), " states, depth ",
                 breadth_result_depth(result));
        return;
    }
    uint64_t count;
    const uint64_t *levels = breadth_result_levels(result, &count);
    for (uint64_t level = 0; level < count; level++) add_pair(job, level, "\t", levels[level]);
    /* With every start on a wall, an input or a query among others still needs its line. */
    if (!count && (request_is_batch(job->request) || job->query)) add_pair(job, 0, "\t", 0);
}

static void add_answer(job *job) {
    const request *request = job->request;
    text *answer = begin_line(job);
    if (!answer_found(job)) {
        text_add(answer, request->command == MAZE      ? "-1\n"
                         : request->command == REWRITE ? "NO ANSWER!\n"
                                                       : "0\n");
        return;
    }
    text_add_number(answer, breadth_result_steps(job->result) + request->count_states);
    text_add(answer, "\n");
    if (request->path) add_path(job);
    if (request->all_paths) answer_each_path(job, add_states);
}

void answer_plainly(job *job) {
    if (!job->status && job->request->explore) add_exploration(job);
    if (!job->status && !job->request->explore) add_answer(job);
    if (job->status && (request_is_batch(job->request) || job->query))
        text_add(begin_line(job), is_stop(job->status) ? "stopped\n" : "error\n");
}
