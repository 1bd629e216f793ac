#include "cli/output/answer.h"

#include "cli/support/status.h"

bool answer_is_found(const answer *answer) {
    return !answer->status && breadth_result_outcome(answer->result) == BREADTH_FOUND;
}

const char *answer_status_name(const answer *answer) {
    static const char *const OUTCOMES[] = {[BREADTH_FOUND] = "found",
                                           [BREADTH_UNREACHABLE] = "unreachable",
                                           [BREADTH_LIMIT] = "limit",
                                           [BREADTH_EXPLORED] = "explored",
                                           [BREADTH_STOPPED] = "stopped"};
    if (!answer->status) return OUTCOMES[breadth_result_outcome(answer->result)];
    return is_stop(answer->status) ? "stopped" : "error";
}

bool answer_has_counts(const answer *answer) {
    return answer->status ? is_stop(answer->status) : answer->request->search.explore;
}

uint64_t answer_states(const answer *answer) {
    return answer->result ? breadth_result_states(answer->result) : 0;
}

uint64_t answer_depth(const answer *answer) {
    return answer->result ? breadth_result_depth(answer->result) : 0;
}

typedef struct path_listing {
    answer *answer;
    path_adder *add;
    uint64_t made;
} path_listing;

static bool visit_path(const char *const *states, uint64_t count, void *context) {
    path_listing *listing = context;
    answer *answer = listing->answer;
    listing->add(answer, states, count, listing->made++);
    return listing->made < answer->request->search.all_paths && !answer->text->failed;
}

void answer_each_path(answer *answer, path_adder *add) {
    answer->status =
        breadth_space_result_each_path(answer->result, visit_path, &(path_listing){answer, add, 0},
                                       answer->options, answer->error);
}

static const char *name_of_step(breadth_cell from, breadth_cell to) {
    static const char *const NAMES[3][3] = {{"UL", "U", "UR"}, {"L", "", "R"}, {"DL", "D", "DR"}};
    return NAMES[to.row + 1 - from.row][to.col + 1 - from.col];
}

void answer_add_moves(const answer *answer, void (*add)(text *, const char *),
                      const char *between) {
    const breadth_result *result = answer->result;
    breadth_grid_cursor at = {0};
    const bool in_grid = answer->request->command == MAZE && breadth_grid_result_next(result, &at);
    const char *const *names = in_grid ? NULL : breadth_space_result_moves(result);
    for (uint64_t step = 0; step < breadth_result_steps(result); step++) {
        const breadth_cell from = at.cell;
        if (in_grid) breadth_grid_result_next(result, &at);
        if (step) text_add(answer->text, between);
        add(answer->text, in_grid ? name_of_step(from, at.cell) : names[step]);
    }
}
