#include "cli/output/answer.h"

#include "cli/support/status.h"

#include <math.h>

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

double answer_cost(const answer *answer) {
    const search_request *search = &answer->request->search;
    const bool has_cost = search->weighted && !answer->status &&
                          (search->explore ? answer_states(answer) : answer_is_found(answer));
    return has_cost ? breadth_grid_result_cost(answer->result) : (double)NAN;
}

verdict answer_verdict(const answer *answer) {
    verdict verdict = {.failed = answer->status,
                       .found = answer_is_found(answer),
                       .blocked = answer->is_blocked,
                       .measure = answer_cost(answer)};
    if (verdict.found) verdict.steps = breadth_result_steps(answer->result);
    if (verdict.failed || !answer->request->search.explore) return verdict;
    verdict.states = answer_states(answer);
    verdict.depth = answer_depth(answer);
    verdict.blocked |= verdict.states == 0;
    breadth_tortuosity figures;
    if (answer->request->search.tortuosity &&
        breadth_grid_result_tortuosity(answer->result, &figures))
        verdict.measure = figures.tortuosity;
    return verdict;
}

/* To the nanometre, which hides the rounding of a decimal resolution. */
static void add_metres(text *text, double metres) {
    text_add_real(text, round(metres * 1e9) / 1e9 + 0.0);
}

void answer_add_cell(const answer *answer, breadth_cell cell) {
    text *text = answer->text;
    if (answer->frame) {
        const breadth_position centre = breadth_frame_centre(answer->frame, cell);
        add_metres(text, centre.x);
        text_add(text, ",");
        add_metres(text, centre.y);
        return;
    }
    if (answer->shape.axes == 3) {
        text_add_number(text, cell.row / answer->shape.rows);
        text_add(text, ",");
        cell.row %= answer->shape.rows;
    }
    text_add_number(text, cell.row);
    text_add(text, ",");
    text_add_number(text, cell.col);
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

#define STEPS_WITHIN(layer)                                                                        \
    {                                                                                              \
        {layer "UL", layer "U", layer "UR"}, {layer "L", layer, layer "R"}, {                      \
            layer "DL", layer "D", layer "DR"                                                      \
        }                                                                                          \
    }

static const char *name_of_step(breadth_shape shape, breadth_cell one, breadth_cell next) {
    static const char *const NAMES[3][3][3] = {STEPS_WITHIN("F"), STEPS_WITHIN(""),
                                               STEPS_WITHIN("B")};
    if (shape.axes < 3) return NAMES[1][next.row + 1 - one.row][next.col + 1 - one.col];
    const breadth_voxel from = breadth_voxel_of(shape, one), to = breadth_voxel_of(shape, next);
    return NAMES[to.layer + 1 - from.layer][to.row + 1 - from.row][to.col + 1 - from.col];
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
        add(answer->text, in_grid ? name_of_step(answer->shape, from, at.cell) : names[step]);
    }
}
